import type { FileEffect } from "@codex-kit/hooks/files";
import { commandsAround, programOf, textsOf } from "../commands.js";

const NOT_A_TEST = /^-(not|o|or|(min|max)depth|print0?)$/;

/**
 * The tests with which the `find` behind an effect picks its files, if there is such a `find`.
 * A test that only spares some files, as `! -name keep` does, is left out.
 */
export function testsOfFind({ command }: FileEffect): string[] | undefined {
  if (!command) return undefined;
  const find = commandsAround(command).find((one) => programOf(one) === "find");
  if (!find) return undefined;

  const args = textsOf(find.args);
  const action = args.findLastIndex((text) => /^-(exec(dir)?|ok(dir)?|delete)$/.test(text));
  const expression = action === -1 ? args : args.slice(0, action);
  const types = expression.filter((_, index) => expression[index - 1] === "-type");
  // `find -delete` only removes a folder that is empty, but `rm` takes all that it holds.
  const takesAllFiles = types.includes("f") || (types.includes("d") && command.name === "rm");
  return expression.filter((text, index) => {
    if (!/^-[a-z]/.test(text) || NOT_A_TEST.test(text)) return false;
    const isNegated = /^(!|-not)$/.test(expression[index - 1] ?? "");
    if (isNegated) return !/(name|path)$/.test(text);
    return text !== "-type" || !takesAllFiles;
  });
}
