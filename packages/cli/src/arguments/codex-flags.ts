import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Options } from "yargs";
import { textFlag } from "./flags.js";

/** What `doctor` and `trust` share. */
export const CODEX_FLAGS = {
  codex: textFlag("The Codex binary (default: codex on PATH)"),
  folder: { ...textFlag("Where Codex is started (default: here)"), alias: "C" },
} as const satisfies Record<string, Options>;

/** Moves `cwd` to the folder that `-C` names. A path to Codex still starts where it was typed. */
export function inFolder<Flags extends { cwd: string; folder?: string; codex?: string }>(
  flags: Flags,
): Flags {
  const cwd = realpathSync(resolve(flags.cwd, flags.folder ?? "."));
  const { codex } = flags;
  const isPath = codex !== undefined && /[\\/]/.test(codex);
  return { ...flags, cwd, codex: isPath ? resolve(flags.cwd, codex) : codex };
}
