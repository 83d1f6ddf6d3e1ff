// `apply_patch` calls Codex, on Windows through a batch file, and models also call either directly.
import type { ShellWord } from "../model/types.js";
import { anyWord } from "../model/words.js";
import type { CommandRecord, Program } from "./types.js";

/** The record for a command that applies a patch under one of those names. */
export function patcherOf(name: string, args: ShellWord[]): Program | undefined {
  const callsCodex = args[0]?.text === "--codex-run-as-apply-patch";
  if (!callsCodex && !/^apply_?patch\.bat$/i.test(name)) return undefined;
  if (callsCodex) return { ...appliesPatch(1), names: ["codex"] };
  return { ...appliesPatch(0), names: ["apply_patch"] };
}

/** A program that applies the patch in its argument at `index`, or else the one on its stdin. */
export function appliesPatch(index: number): CommandRecord {
  return {
    effects: () => [],
    patch: (call) => call.args[index] ?? call.stdin.text ?? anyWord(""),
  };
}
