import { excerpt } from "../jsonl/line-splitter.js";

const SHELL_WRAPPER = /^\S+ (?:-\w+ )*-(?:l?c|Command) /;

/** A short text that is the same for a command and for Codex's form of it, `bash -lc 'COMMAND'`. */
export function commandKey(command: unknown): string {
  let key = String(command).replace(/['"\\]/g, "");
  while (SHELL_WRAPPER.test(key)) key = key.replace(SHELL_WRAPPER, "");
  return excerpt(key);
}
