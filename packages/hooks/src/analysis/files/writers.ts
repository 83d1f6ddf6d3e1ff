import { findOption, type Reading, readOptions } from "../shell/options.js";
import { SYNTAXES } from "../shell/syntaxes.js";
import type { ShellCommand, ShellWord } from "../shell/types.js";
import { anyWords, startOf, withoutStart } from "../shell/words.js";
import { programKey } from "../shell/wrappers.js";
import type { TouchedFile } from "./types.js";

/** A word that names a file which a command changes. */
export interface Target extends Omit<TouchedFile, "path"> {
  word: ShellWord;
  /** If `word` is a folder, these go into it under their own names. */
  receives?: ShellWord[];
  isFolder?: boolean;
  /** They keep their whole paths there, as with `cp --parents`. */
  keepsPaths?: boolean;
  /** Folders to pass through first, as with `git -C`. */
  via?: ShellWord[];
}

type Writer = (reading: Reading, args: ShellWord[]) => Target[];

const deep = (reading: Reading): Pick<Target, "recursive"> =>
  findOption(reading, "-r", "-a") ? { recursive: true } : {};
const each =
  (change: Target["change"]): Writer =>
  ({ operands }) =>
    operands.map((word) => ({ word, change }));

const remove: Writer = (reading) =>
  reading.operands.map((word) => ({ word, change: "delete", ...deep(reading) }));

function sourcesAndTarget(reading: Reading): { sources: ShellWord[]; targets: Target[] } {
  const folder = findOption(reading, "-t")?.value;
  const sources = folder ? reading.operands : reading.operands.slice(0, -1);
  const word = folder ?? reading.operands.at(-1);
  if (!word || (sources.length === 0 && word.known)) return { sources, targets: [] };
  const isFolder = folder !== undefined || sources.length > 1 || word.text.endsWith("/");
  const into = findOption(reading, "-T")
    ? {}
    : { receives: sources, isFolder, keepsPaths: Boolean(findOption(reading, "--parents")) };
  return { sources, targets: [{ word, change: "write", ...into, ...deep(reading) }] };
}

const copy: Writer = (reading) => sourcesAndTarget(reading).targets;

const move: Writer = (reading) => {
  const { sources, targets } = sourcesAndTarget(reading);
  return [...sources.map((word): Target => ({ word, change: "delete" })), ...targets];
};

const link: Writer = (reading, args) => {
  const linksHere = reading.operands.length === 1 && !findOption(reading, "-t");
  return copy(
    linksHere
      ? { ...reading, operands: [...reading.operands, { text: "./", known: true }] }
      : reading,
    args,
  );
};

const editInPlace: Writer = (reading) => {
  const inPlace = findOption(reading, "-i");
  if (!inPlace) return [];
  // On macOS, the word after -i is the backup's suffix, and is usually empty.
  const operands = reading.operands.filter(({ text }) => text !== "");
  const files = findOption(reading, "-e", "-f") ? operands : operands.slice(1);
  const suffix = inPlace.value;
  return files.flatMap((word): Target[] => [
    { word, change: "update" },
    ...(suffix?.text ? [{ word: backupOf(word, suffix), change: "write" } as const] : []),
  ]);
};

function backupOf(file: ShellWord, suffix: ShellWord): ShellWord {
  const text = file.text + suffix.text;
  return file.known && suffix.known && !/[*/]/.test(suffix.text)
    ? { text, known: true }
    : anyWords(text);
}

const output: Writer = (reading) => {
  const word = findOption(reading, "-o")?.value;
  return word && word.text !== "-" ? [{ word, change: "write" }] : [];
};

const dd: Writer = (_, args) =>
  args
    .filter((word) => word.text.startsWith("of="))
    .map((word) => ({ word: startOf(word) ? withoutStart(word, 3) : word, change: "write" }));

const find: Writer = (_, args) =>
  args.some(({ text }) => text === "-delete")
    ? [{ word: anyWords("find -delete"), change: "delete" }]
    : [];

const git: Writer = (_, args) => {
  const { options, operands } = readOptions(args, SYNTAXES.get("git") ?? "", "operand");
  const [subcommand, ...rest] = operands;
  if (subcommand?.text !== "rm" && subcommand?.text !== "mv") return [];
  const reading = readOptions(rest, SYNTAXES.get(`git ${subcommand.text}`) ?? "");
  if (findOption(reading, "--cached", "-n")) return [];
  const via = options.flatMap(({ names, value }) => (names.includes("-C") && value ? value : []));
  // git expands a quoted glob itself.
  const paths = reading.operands.map((word) =>
    /[*?[]|^:/.test(word.text) ? anyWords(word.text) : word,
  );
  return (subcommand.text === "rm" ? remove : move)({ ...reading, operands: paths }, rest).map(
    (target) => ({
      ...target,
      via,
    }),
  );
};

const WRITERS: Record<string, Writer> = {
  tee: each("write"),
  touch: each("write"),
  truncate: each("write"),
  shred: each("write"),
  unlink: each("delete"),
  rmdir: each("delete"),
  rm: remove,
  cp: copy,
  install: (reading, args) => (findOption(reading, "-d") ? [] : copy(reading, args)),
  ln: link,
  mv: move,
  sed: editInPlace,
  perl: editInPlace,
  sort: output,
  dd,
  find,
  git,
};

export function targetsOf({ name, args }: ShellCommand): Target[] {
  const key = programKey(name);
  return Object.hasOwn(WRITERS, key)
    ? (WRITERS[key] as Writer)(readOptions(args, SYNTAXES.get(key) ?? ""), args)
    : [];
}
