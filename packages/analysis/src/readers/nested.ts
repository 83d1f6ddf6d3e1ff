// Follows what a command runs in turn: the command behind a wrapper, or a script.
import { moveTo, type Outcome, stayIn } from "../model/directory.js";
import type { AnalysedCommand, ShellWord } from "../model/types.js";
import { piecesOf, sourcesOf } from "../model/words.js";
import type { NestedCommand } from "../programs/types.js";
import { type Invoked, invoke, withAssignments } from "./invoke.js";
import { readCode } from "./languages.js";
import { followSuspects } from "./suspects.js";
import { type Context, excerptOf, type Trace } from "./trace.js";

/** How many commands are listed as the sources of one piece of code. */
const MAX_SOURCES = 100;

export function followNested(
  trace: Trace,
  command: AnalysedCommand,
  nested: NestedCommand,
  outer: Context,
): Invoked {
  const { folder } = nested;
  const context: Context = {
    ...outer,
    depth: outer.depth + 1,
    wrappers: [...outer.wrappers, command],
  };
  if (folder) context.directory = moveTo(outer.directory, folder === "remote" ? "unknown" : folder);

  if (nested.opaque) reportOpaque(trace, command, nested.opaque);
  if (nested.suspects && trace.followsSuspects && folder !== "remote") {
    followSuspects(trace, nested.suspects, context);
  }
  if (nested.words) {
    trace.enter(nested.words.length, context.depth);
    return invoke(trace, nested.words, context, { assignments: nested.assignments });
  }
  if (!nested.script) return stayIn(context.directory);
  return followScript(trace, command, nested, withAssignments(trace, context, nested.assignments));
}

function reportOpaque(trace: Trace, command: AnalysedCommand, why: string): void {
  trace.cannotTell(excerptOf([{ text: command.program }, ...command.args.slice(0, 50)]), why);
}

function followScript(
  trace: Trace,
  command: AnalysedCommand,
  nested: NestedCommand,
  context: Context,
): Outcome {
  const { stdin } = context;
  const readsStdin = nested.script === "stdin";
  const script = nested.script === "stdin" ? stdin.text : nested.script;
  const sources = script ? sourcesOf(script) : [];
  addCode(trace, command, script, readsStdin ? [...stdin.from, ...sources] : sources);
  if (nested.language === "other") return stayIn(context.directory);

  if (!script || (!script.known && script.text === "")) {
    const isInteractive = readsStdin && stdin.kind === "terminal";
    const why = isInteractive
      ? "an interactive shell: what is typed into it later fires no hook"
      : "a shell runs code from a pipe or a file";
    reportOpaque(trace, command, why);
    return stayIn(context.directory);
  }

  const pieces = piecesOf(script);
  if (pieces.some(({ kind }) => kind === "unknown" || kind === "found" || kind === "glob")) {
    reportOpaque(trace, command, "part of the code that it runs comes at run time");
    if (nested.inShell) context.variables?.forgetAll();
    // The part that is written out still says what may run.
    if (!pieces.some(({ kind }) => kind === "literal")) return stayIn("unknown");
  }
  const inside = { ...context, offset: offsetOf(trace, script) };
  if (readsStdin) inside.stdin = { kind: "pipe", from: [] };
  return readCode(trace, script.text, inside, nested);
}

/** Where a script starts in the line, if quoting has not changed its text. */
function offsetOf(trace: Trace, script: ShellWord): number | undefined {
  const position = trace.positionOf(script);
  if (!position) return undefined;
  // It starts either with the word or after an opening quote.
  const offsets = [position.start, position.start + 1];
  return offsets.find((offset) => trace.line.startsWith(script.text, offset));
}

/** Lists code that is run, with every command whose output reaches it through `directSources`. */
export function addCode(
  trace: Trace,
  command: AnalysedCommand | undefined,
  text: ShellWord | undefined,
  directSources: AnalysedCommand[],
): void {
  if (!command && directSources.length === 0) return;
  // A Set also visits what is added to it during the loop.
  const from = new Set(directSources.slice(0, MAX_SOURCES));
  for (const source of from) {
    if (from.size >= MAX_SOURCES) break;
    const words = source.args.slice(0, MAX_SOURCES);
    const earlier = [...source.stdin.from.slice(0, MAX_SOURCES), ...words.flatMap(sourcesOf)];
    for (const one of earlier) from.add(one);
  }
  trace.code.push({ command, text, from: [...from] });
}
