// Masks a command line by its parsed words. Only this file of the masker loads the analysis.
import { type Analysis, analyse, type Command } from "@codex-kit/analysis";
import { LEFT_OUT, withoutFileText } from "./file-text.js";
import { Masker } from "./masker.js";
import { isSecretName } from "./names.js";
import { replaceSpans, type Span, spansOf } from "./spans.js";
import { isStandIn, SHORTEST_SECRET } from "./values.js";

/** What a shell may add to a word or take from it, however often the word is quoted. */
const QUOTING = /["'\\$\s]/g;
const NO_QUOTING = /[^"'\\$\s]/g;

/** A line with more secrets than this is searched only for the first ones, and masked as text. */
const MAX_SEARCHES = 500;

/** A part of a word. The rest of the word tells a short secret from the same letters elsewhere. */
interface Excerpt {
  before: string;
  text: string;
}

/**
 * Masks the secrets of a command line, also of one that is quoted again inside `bash -lc '…'`.
 * @param command The line, or its analysis if there already is one.
 */
export function maskCommand(command: string | Analysis, masker: Masker): string {
  const call = analysisOf(command);
  return maskWords(call.line, call, masker);
}

/** Masks a command line, and leaves out the text that it puts into files. This is what a log keeps. */
export function commandSubject(command: string | Analysis, masker: Masker = new Masker()): string {
  const call = analysisOf(command);
  const line = withoutFileText(call.line);
  const excerpts = textsForFiles(call).map((text) => ({ before: "", text }));
  return maskWords(replaceSpans(line, [...locate(line, excerpts)], LEFT_OUT), call, masker);
}

/** The texts that the analysis saw go into files, less those that are too short to hide a secret. */
function textsForFiles({ texts, actions, code }: Analysis): string[] {
  // Of a script that writes a file, the analysis gives every string, one on each line.
  const written = texts.flatMap(({ text }) =>
    code.length > 0 ? [text, ...text.split("\n")] : text,
  );
  const inserted = actions.flatMap((action) => {
    if (action.kind !== "inserts") return [];
    const editsFile = action.command.effects.some(({ kind }) => kind === "write");
    if (!editsFile) return [];
    return typeof action.text === "string" ? action.text : action.text.text;
  });
  return [...written, ...inserted].filter((text) => text.trim().length >= SHORTEST_SECRET);
}

function analysisOf(command: string | Analysis): Analysis {
  if (typeof command !== "string") return command;
  // A line may come from any machine, so its files are looked for where there are none.
  return analyse({ tool_name: "Bash", tool_input: { command }, cwd: "/nonexistent" });
}

function maskWords(line: string, call: Analysis, masker: Masker): string {
  const excerpts = [...textsOf(call)].flatMap((text) =>
    masker.find(text).map(({ start, end }) => ({
      before: text.slice(Math.max(0, start - 8), start),
      text: text.slice(start, end),
    })),
  );
  const given = call.commands.flatMap(secretsGivenTo);
  return replaceSpans(line, [...masker.find(line), ...locate(line, [...given, ...excerpts])]);
}

/** The secrets that a command's record knows of, each with what stands before it in the line. */
function secretsGivenTo({ secrets, options, args }: Command): Excerpt[] {
  // The record gives every spelling of an option, so `-p` is known to be `--password`.
  const labelled = options.flatMap(({ names, value }) =>
    value && names.some(isSecretName) ? [value] : [],
  );
  return [...secrets, ...labelled].flatMap((secret) => {
    const text = secret.text.trim();
    if (isStandIn(text)) return [];
    const holder = args.includes(secret) ? secret : args.find((word) => word.text.endsWith(text));
    if (text.length >= SHORTEST_SECRET || !holder) return [{ before: "", text }];
    const upToSecret = `${args[args.indexOf(holder) - 1]?.text ?? ""}${holder.text}`;
    return [{ before: upToSecret.slice(0, -text.length).slice(-4), text }];
  });
}

/** The words of the line that it does not spell out as they are, since they are quoted in parts. */
function textsOf({ line, commands }: Analysis): Set<string> {
  const texts = commands.flatMap(({ args, assignments, stdin }) => [
    ...args.map(({ text }) => text),
    ...assignments.map(({ name, value }) => `${name}=${value.text}`),
    stdin.text?.text ?? "",
  ]);
  return new Set(/["'\\]/.test(line) ? texts : []);
}

/** Finds parts of words in the line, whatever quotes and escapes stand between their characters. */
function* locate(line: string, excerpts: Excerpt[]): Generator<Span> {
  if (excerpts.length === 0) return;
  const bareLine = line.replace(QUOTING, "");
  const positions = Array.from(line.matchAll(NO_QUOTING), ({ index }) => index);
  for (const excerpt of excerpts.slice(0, MAX_SEARCHES)) {
    const before = excerpt.before.replace(QUOTING, "");
    const text = excerpt.text.replace(QUOTING, "");
    if (text === "") continue;
    for (const { start, end } of spansOf(bareLine, [before + text])) {
      const first = positions[start + before.length] ?? 0;
      const last = positions[end - 1] ?? 0;
      yield { start: first, end: last + 1, isSure: true };
    }
  }
}
