import { readOptions } from "./options.js";
import { after, at, NOWHERE, type Outcome } from "./place.js";
import { innerCommands } from "./runners.js";
import type { Context, Trace } from "./trace.js";
import type { ShellWord } from "./types.js";
import { joinWords, startOf } from "./words.js";
import type { Inner } from "./wrappers.js";

export type ScriptReader = (trace: Trace, code: string, context: Context) => Outcome;

const HOME: ShellWord = { text: "~", known: false, prefix: "", suffix: "", splits: false };

/** Records a command, given as words, and all that it runs in turn. */
export function invoke(
  trace: Trace,
  words: ShellWord[],
  context: Context,
  readScript: ScriptReader,
): Outcome {
  const [first, ...args] = words;
  if (!first) return at(context.place);
  const shown = (): string => joinWords(words.slice(0, 50)).text;
  // "$BIN/rm" is rm wherever it lies.
  if (!first.known && (first.splits || !first.suffix?.includes("/"))) {
    trace.cannotTell(shown(), "the command's name comes at run time");
    return at(context.place);
  }
  const name = first.text.slice(first.text.lastIndexOf("/") + 1);
  trace.add({ ...context, command: { name, program: first.text, args } });
  if (first.text === "exit") return at(NOWHERE);
  if (/^(cd|pushd|popd)$/.test(first.text)) return changeFolder(trace, name, args, context);

  function follow(inner: Inner): Outcome {
    const { folder, why } = inner;
    const place =
      typeof folder === "object"
        ? { from: context.place, to: folder, failed: false }
        : (folder ?? context.place);
    const inside = { ...context, place, depth: context.depth + 1 };
    if (inner.words) {
      trace.enter(inner.words.length, inside.depth);
      return invoke(trace, inner.words, inside, readScript);
    }
    const script = inner.readsScript ? context.stdin : inner.script;
    if (why) trace.cannotTell(shown(), why);
    if (script === "terminal")
      trace.cannotTell(shown(), "an interactive shell: what is typed into it later fires no hook");
    if (script === "stream") trace.cannotTell(shown(), "a shell runs code from a pipe or a file");
    if (typeof script !== "object") return at(place);
    if (!script.known) trace.cannotTell(shown(), "part of the code that it runs comes at run time");
    // The part that is written out still says what may run.
    if (!script.known && startOf(script) === "") return at("unknown");
    return readScript(
      trace,
      script.text,
      inner.readsScript ? { ...inside, stdin: "stream" } : inside,
    );
  }

  let outcome = at(context.place);
  for (const inner of innerCommands(name, args)) {
    const result = follow(inner);
    if (inner.inPlace) outcome = result;
  }
  return after(outcome) === NOWHERE ? at(context.place) : outcome;
}

function changeFolder(
  trace: Trace,
  name: string,
  args: ShellWord[],
  { place: from }: Context,
): Outcome {
  if (trace.hasFunction) trace.callSites.either = ["unknown"];
  const { options, operands } = readOptions(args, "L P e", "operand");
  const [to = HOME, extra] = operands;
  const usesStack =
    name === "popd" ||
    (name === "pushd" && (options.length > 0 || to === HOME || to.text.startsWith("+")));
  if (usesStack || extra || to.text === "-") return at("unknown");
  return { ok: { from, to, failed: false }, failed: { from, to, failed: true } };
}
