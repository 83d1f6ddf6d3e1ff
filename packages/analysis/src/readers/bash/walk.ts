import type { SyntaxNode } from "unbash";
import { either, type Outcome, stayIn } from "../../model/directory.js";
import { anyWord } from "../../model/words.js";
import { LimitError, whyUnreadable } from "../limits.js";
import { opaque } from "../trace.js";
import { type Scope, sourceOf } from "./scope.js";

/** Reads a part of the code. If that is past a limit, it becomes opaque, and reading goes on. */
export function walk(node: SyntaxNode, scope: Scope): Outcome {
  const { trace, variables, directory } = scope;
  const isOutermost = scope.depth === 0 && scope.repetitions === 1;
  if (isOutermost) trace.usage.startCommand();
  try {
    return scope.readNode(node, scope);
  } catch (error) {
    const reach = error instanceof LimitError ? error.reach : "innermost";
    if (reach === "line" || (reach === "outermost" && !isOutermost)) throw error;
    const text = sourceOf(node, scope);
    // `cannotTell` would count against the limit that has just been passed.
    trace.opaque.push(opaque(text, whyUnreadable(error)));
    variables.forgetNamedIn(text);
    scope.stdout?.push(anyWord(""));
    return stayIn(either(directory, "unknown"));
  }
}
