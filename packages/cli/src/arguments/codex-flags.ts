import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Options } from "yargs";
import { textFlag } from "./flags.js";

/** What `doctor` and `trust` share. */
export const CODEX_FLAGS = {
  codex: textFlag("The Codex binary (default: codex on PATH)"),
  folder: { ...textFlag("Where Codex is started (default: here)"), alias: "C" },
} as const satisfies Record<string, Options>;

export function inFolder<Flags extends { cwd: string; folder?: string; codex?: string }>(
  flags: Flags,
): Flags {
  const { cwd, folder = ".", codex } = flags;
  return {
    ...flags,
    cwd: realpathSync(resolve(cwd, folder)),
    codex: codex && /[\\/]/.test(codex) ? resolve(cwd, codex) : codex,
  };
}
