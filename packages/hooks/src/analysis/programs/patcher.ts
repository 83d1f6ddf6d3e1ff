// `apply_patch` calls Codex, on Windows through a batch file, and models also call either directly.
import type { ShellWord } from "../types.js";
import { anyWord } from "../words.js";
import type { Program } from "./types.js";

/** The record for a command that applies a patch under one of those names. */
export function patcherOf(name: ShellWord, args: ShellWord[]): Program | undefined {
  const callsCodex = args[0]?.text === "--codex-run-as-apply-patch";
  if (!callsCodex && !/(^|[\\/])apply_?patch\.bat$/i.test(name.text)) return undefined;
  return {
    names: [callsCodex ? "codex" : "apply_patch"],
    effects: () => [],
    patch: (call) => call.args[callsCodex ? 1 : 0] ?? call.stdin.text ?? anyWord(""),
  };
}
