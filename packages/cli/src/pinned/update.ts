// What the user is shown before they approve a pinned hook's new code.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { guardChanges, type HookCode, replaceCopy } from "@codex-kit/hooks/internal";
import { runGit } from "@codex-kit/protocol/internal";
import { partsOf, RUNTIME_VARIABLE } from "../compile/header.js";
import { isSystemError } from "../errors.js";
import { makeTemporaryFolder, plainText } from "../files.js";
import { print } from "../terminal.js";
import { indented } from "../text/layout.js";
import { count } from "../text/phrases.js";
import { oneLine } from "../text/printable.js";
import type { Pin } from "./pin.js";

/** A line that only takes one name from the library. It stands for an import of the source. */
const STUB_LINE = new RegExp(
  String.raw`^(// library:[\w@./-]+|var [\w$]+ = /\* @__PURE__ \*/ ${RUNTIME_VARIABLE}\.take\("[\w@./-]+", "[\w$]+"\);)\n`,
  "gm",
);

/** The banner and the description. Code in their place, or after a line end inside them, stays. */
const OPENING_COMMENTS = /^\/\/.*\n\/\/.*\n/;

/** A copy that the checkout's code would replace, or make for the first time. */
export type Update = Pin & { waiting: HookCode };

export function isUpdate(pin: Pin | undefined): pin is Update {
  return pin?.waiting !== undefined && pin.state !== "current";
}

export function describeUpdate({ state, running, waiting }: Update): string[] {
  const source = oneLine(waiting.description.source);
  if (running) {
    const changes = guardChanges(running, waiting).map(oneLine);
    return [
      `${source} has changed.`,
      ...[...changes, ...codeChanges(running, waiting)].map(indent),
    ];
  }
  const heading =
    state === "missing"
      ? `${source} has no pinned copy yet, and gets one.`
      : `The pinned copy of ${source} is damaged, and is made again from the checkout.`;
  return [heading, ...describeGuard(waiting).map(indent)];
}

/** The mode and the rules, if this is a guard. */
export function describeGuard({ description: { guard } }: HookCode): string[] {
  if (!guard) return [];
  const rules = `${count(guard.rules.length, "rule")}: ${guard.rules.join(", ")}`;
  return [oneLine(`Its mode is ${guard.mode}, with ${rules}.`)];
}

/** Pins exactly the code that was shown, whatever the checkout holds by now. */
export function approve({ state, folder, waiting }: Update): void {
  const source = oneLine(waiting.description.source);
  try {
    replaceCopy(folder, waiting);
  } catch (error) {
    if (state !== "missing" || !isSystemError(error)) throw error;
    print(`${source} could not be pinned, so the checkout's bundle runs. ${error.message}`);
    return;
  }
  print(`Pinned ${source}. Codex runs this code from its next call on.`);
}

/**
 * The diff is taken from the bundles. They are what runs, and a branch can hold a source that is
 * not the one that its bundle was built from.
 */
function codeChanges(running: HookCode, waiting: HookCode): string[] {
  const [before, after] = [running, waiting].map(({ bundles }) => {
    const parts = bundles.map(({ text }) => partsOf(plainText(text)));
    const ownCode = parts.map(({ body }) => body.replace(STUB_LINE, "")).join("");
    const library = parts.map(({ header }) => header.replace(OPENING_COMMENTS, "")).join("");
    return { ownCode, library };
  });
  const lines: string[] = [];
  const diff = diffOf(before?.ownCode ?? "", after?.ownCode ?? "");
  if (diff !== "") lines.push("Its code, as it was built:", indent(diff));
  if (before?.library !== after?.library) {
    lines.push(
      "What it holds of codex-kit has changed. `codex-kit build --check` compares that with the installed packages.",
    );
  }
  return lines;
}

/** The hunks of a unified diff, with no header. */
function diffOf(before: string, after: string): string {
  const folder = makeTemporaryFolder("diff");
  try {
    writeFileSync(join(folder, "before"), before);
    writeFileSync(join(folder, "after"), after);
    const plainly = ["--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text"];
    const { stdout } = runGit(["diff", ...plainly, "before", "after"], { cwd: folder });
    return /^@@.*/ms.exec(stdout ?? "")?.[0].trimEnd() ?? "";
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function indent(text: string): string {
  return indented(text);
}
