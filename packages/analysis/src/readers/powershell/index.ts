// The reader of PowerShell. syntax/ makes a tree of the text, the files beside this one walk it,
// and cmdlets/ holds the records. Paths stay as they are written, and files/ resolves them.

import { type Outcome, stayIn } from "../../model/directory.js";
import { anyWord } from "../../model/words.js";
import { readBash } from "../bash/index.js";
import { LimitError } from "../limits.js";
import type { Context, Trace } from "../trace.js";
import { bindParameters } from "./binding.js";
import { readRemainingBlocks } from "./blocks.js";
import { evaluateAll } from "./evaluate.js";
import type { Scope, Session } from "./scope.js";
import { parsePowerShell } from "./syntax/statements.js";
import { Variables } from "./variables.js";
import { readNode } from "./walk.js";

export { readCmd } from "./cmd.js";

const MAX_LENGTH = 1024 * 1024;

/** A heredoc is no PowerShell, but Codex applies a patch in this form itself, in any shell. */
const PATCH_HEREDOC = /^\s*(cd [^\n&]{1,500}&& ?)?apply_?patch\s*<</;

/** Reads PowerShell code. */
export function readPowerShell(
  trace: Trace,
  code: string,
  context: Context & Partial<Pick<Scope, "session" | "rounds">>,
): Outcome {
  if (PATCH_HEREDOC.test(code)) return readBash(trace, code, { ...context, shell: "bash" }, {});

  checkLength(code);
  const shared = isEvaluated(context) ? context.session : undefined;
  const session = shared ?? newSession(context);
  const scope: Scope = {
    ...context,
    trace,
    readNode,
    session,
    source: code,
    rounds: context.rounds ?? 1,
    stdout: undefined,
  };
  const { body, error } = parsePowerShell(code);
  if (error) trace.cannotTell(code, `a syntax error, or syntax that is not read: ${error}`);
  // `#requires -Modules` loads modules, which may do anything.
  if (/#requires\s/i.test(code)) trace.hasHarmlessSyntax = false;
  bindParameters(body, [], scope);
  evaluateAll(body, scope);
  if (!shared) readRemainingBlocks(scope);
  context.stdout?.push(anyWord(""));
  return session.location;
}

function checkLength(code: string): void {
  if (code.length > MAX_LENGTH) throw new LimitError("it is over the limit of 1 MiB");
}

/** Whether `Invoke-Expression` runs the code, in the shell that called it. */
function isEvaluated({ wrappers }: Context): boolean {
  return wrappers.at(-1)?.canonicalName === "Invoke-Expression";
}

function newSession({ directory }: Context): Session {
  return {
    variables: new Variables(),
    location: stayIn(directory),
    stack: undefined,
    processDirectory: directory,
    functions: new Map(),
    unread: new Map(),
    running: new Set(),
    tables: new Map(),
    lists: new Map(),
  };
}
