import type { AppServer } from "@codex-kit/protocol/internal";
import { confirm } from "../../confirm.js";
import { type Diagnostic, diagnostic, formatDiagnostic } from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { print } from "../../terminal.js";
import { count, shortPath } from "../../text/phrases.js";
import { oneLine } from "../../text/printable.js";
import { type CodexOptions, type CodexView, withCodex } from "../doctor/ask-codex.js";
import { isTrusted } from "../doctor/check-trust.js";
import { type ConfiguredHook, configuredHooks } from "../doctor/configured-hooks.js";
import { describeHandler } from "../doctor/describe-handler.js";
import { type HookFile, readHookFiles } from "../doctor/hook-files.js";
import { checkResidentVersion } from "../doctor/resident/check-version.js";

export interface TrustOptions extends CodexOptions {
  all?: boolean;
  yes?: boolean;
}

/** This is the only code that grants trust in a user's Codex home. */
export function trust(options: TrustOptions): Promise<number> {
  return withCodex(options, async (view, server) => {
    const listedPaths = view.hooks.map(({ sourcePath }) => sourcePath);
    const files = readHookFiles(options.cwd, listedPaths);
    const obstacles = obstaclesIn(view, files, options.cwd);
    print(...obstacles.map(formatDiagnostic));

    const waiting = hooksAwaitingReview(view, files, options.cwd);
    const chosen = options.all ? waiting : waiting.filter(({ record }) => record !== undefined);
    const leftOut = waiting.length - chosen.length;
    if (leftOut > 0) print(`Left out: ${count(leftOut, "hook")} of other tools. --all adds them.`);

    if (chosen.length > 0) {
      await review(chosen, server, options);
    } else if (obstacles.length > 0) {
      print("Nothing was trusted. Put that right, and run this command again.");
    } else {
      print(`No ${options.all ? "hook" : "hook of ours"} that Codex loads here awaits review.`);
    }
    return obstacles.length > 0 ? 1 : 0;
  });
}

/** Finds what would keep a hook from running even once it is trusted. */
function obstaclesIn(view: CodexView, files: HookFile[], cwd: string): Diagnostic[] {
  const obstacles: Diagnostic[] = [];
  if (view.hooksOff) obstacles.push(view.hooksOff);
  if (view.managedOnly) obstacles.push(diagnostic("managed-hooks-only", "requirements.toml", {}));
  for (const folder of view.untrustedFolders) {
    obstacles.push(diagnostic("project-untrusted", shortPath(folder, cwd), {}));
  }
  for (const file of files) {
    const tooOld = checkResidentVersion(file, view.version, cwd);
    if (tooOld) obstacles.push(tooOld);
  }
  return obstacles;
}

function hooksAwaitingReview(view: CodexView, files: HookFile[], cwd: string): ConfiguredHook[] {
  const hooks = configuredHooks(files, view.hooks, cwd);
  return hooks.filter(({ listing }) => listing !== undefined && !isTrusted(listing));
}

async function review(
  hooks: ConfiguredHook[],
  server: AppServer,
  { yes }: TrustOptions,
): Promise<void> {
  print("A trusted hook runs outside Codex's sandbox, with your rights. These await review:");
  for (const hook of hooks) {
    const { place, listing } = hook;
    print(oneLine(`  ${place}, matcher ${listing?.matcher || "*"}`));
    print(oneLine(`    ${listing?.command ?? describeHandler(hook)}`));
  }

  const howMany = count(hooks.length, "hook");
  const isConfirmed = yes || (await askUser(`Trust ${howMany}? [y/N] `));
  if (!isConfirmed) throw new UserError("Nothing was trusted.");
  // Trust is for the hashes that were shown, so a hook that changed meanwhile stays untrusted.
  await server.trust(hooks.flatMap(({ listing }) => listing ?? []));
  print(`Trusted ${howMany}.`);
}

function askUser(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new UserError("Nothing was trusted: there is no terminal to ask on. In CI, pass --yes.");
  }
  return confirm(question);
}
