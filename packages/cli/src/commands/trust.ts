import { createInterface } from "node:readline/promises";
import type { ListedHook } from "@codex-kit/protocol/node";
import { diagnostic, formatDiagnostic } from "../diagnostics/diagnostic.js";
import { type CodexOptions, withCodex } from "../doctor/ask-codex.js";
import { positionIn } from "../doctor/examine.js";
import { UserError } from "../errors.js";
import { findUp } from "../files.js";
import { withoutFallback } from "../install/handler.js";
import { PLACEHOLDER_COMMAND, positionOf } from "../install/hooks-document.js";
import { readManifest } from "../install/manifest.js";
import { ANCHORS } from "../install/target.js";
import { count, oneLine, print, shortPath } from "../terminal.js";

export interface TrustOptions extends CodexOptions {
  all?: boolean;
  yes?: boolean;
}

/** The only code that grants trust in a user's Codex home. */
export function trust(options: TrustOptions): Promise<number> {
  const { cwd, all, yes } = options;
  return withCodex(options, async ({ hooks, untrustedFolders, hooksAreOff }, server) => {
    const waiting = hooks.filter(
      ({ trustStatus, command }) =>
        /^(untrusted|modified)$/.test(trustStatus) && command !== PLACEHOLDER_COMMAND,
    );
    const chosen = all ? waiting : waiting.filter(isOurs);
    const obstacles = [
      ...(hooksAreOff ? [diagnostic("hooks-off", "config.toml", {})] : []),
      ...untrustedFolders.map((folder) =>
        diagnostic("project-untrusted", shortPath(folder, cwd), {}),
      ),
    ];
    print(...obstacles.map(formatDiagnostic));
    if (chosen.length < waiting.length)
      print(
        `Left out: ${count(waiting.length - chosen.length, "hook")} of other tools. --all adds them.`,
      );
    if (chosen.length === 0) {
      print(`No hook ${all ? "" : "of ours "}that Codex loads here awaits review.`);
      return obstacles.length > 0 ? 1 : 0;
    }

    print("A trusted hook runs outside Codex's sandbox, with your rights. These await review:");
    for (const hook of chosen) {
      const heading = `${shortPath(hook.sourcePath, cwd)} ${positionOf(positionIn(hook))}, matcher ${hook.matcher || "*"}`;
      print(`  ${oneLine(heading)}`, `    ${oneLine(hook.command ?? "(not a command)")}`);
    }
    if (!yes && !(await confirm(`Trust ${count(chosen.length, "hook")}? [y/N] `)))
      throw new UserError("Nothing was trusted.");
    // Trust is for the hashes that were shown, so a change meanwhile stays untrusted.
    await server.trust(chosen);
    print(`Trusted ${count(chosen.length, "hook")}.`);
    return obstacles.length > 0 ? 1 : 0;
  });
}

function isOurs({ sourcePath, command }: ListedHook): boolean {
  // Codex lists a plugin's commands with its folder filled in.
  const plugin = findUp(sourcePath, ".codex-plugin") ?? "";
  const records = sourcePath.endsWith(".json") ? (readManifest(sourcePath)?.hooks ?? []) : [];
  const asListed = (text: string): string =>
    process.platform === "win32" ? withoutFallback(text) : text;
  return records.some((record) =>
    [record.command, record.command.replaceAll(ANCHORS.plugin, () => plugin)]
      .map(asListed)
      .includes(command ?? ""),
  );
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw new UserError("Nothing was trusted: there is no terminal to ask on. In CI, pass --yes.");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(question).catch(() => ""), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
