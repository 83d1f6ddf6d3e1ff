// The reader of scripts in other languages than the shell's. It finds the calls that plainly run a
// command or use a file. It does not see all that a script does, so a script is never read-only.

import type { Command } from "../../model/command.js";
import type { ShellWord } from "../../model/types.js";
import { isLiteral } from "../../model/words.js";
import type { ScriptLanguage } from "../../programs/types.js";
import type { Context, Trace } from "../trace.js";
import { Evaluator } from "./evaluator.js";
import { LANGUAGES } from "./languages.js";
import { Script } from "./script.js";

export function isScriptLanguage(language: string | undefined): language is ScriptLanguage {
  return language !== undefined && Object.hasOwn(LANGUAGES, language);
}

/** Reads a script. `context` is that inside `interpreter`. */
export function readScript(
  trace: Trace,
  interpreter: Command,
  text: ShellWord,
  language: ScriptLanguage,
  context: Context,
): void {
  trace.enter(text.text.length, context.depth);
  // Conditions are not followed, so any call may be skipped.
  trace.inBranch((branch) => {
    const script = new Script(trace, interpreter, { ...context, branch });
    const code = trace.marks.hide(text, (piece) => !isLiteral(piece));
    new Evaluator(LANGUAGES[language], script).read(code);
    script.finish();
  });
}
