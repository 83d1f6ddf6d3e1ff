import type { Program } from "./types.js";

/**
 * Describes a program: its names, options and subcommands, what it runs, and what it does to files.
 * Pass the result in `programs` to `parseShell`, `analyse` or `guard`.
 *
 * @example
 * const scrub = defineProgram({
 *   names: ["scrub"],
 *   options: "n|dry-run c|config=",
 *   effects: (call) => call.operands.map((file) => ({ kind: "write", file })),
 * });
 */
export function defineProgram(program: Program): Program {
  const { names, options } = program;
  const isName = (name: unknown): boolean => typeof name === "string" && /^[^\s/]+$/.test(name);
  if (!Array.isArray(names) || names.length === 0 || !names.every(isName)) {
    throw new TypeError(
      `Expected names such as ["terraform", "tofu"], but got ${JSON.stringify(names)}.`,
    );
  }
  if (options !== undefined && typeof options !== "string") {
    throw new TypeError(
      `Expected options such as "f|force o|output=", but got ${JSON.stringify(options)}.`,
    );
  }
  return program;
}
