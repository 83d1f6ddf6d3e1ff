// find and fd, which walk folders and may act on what they come upon.
import type { FoundPiece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  anyWord,
  concatenate,
  known,
  mayStartWithAnything,
  startOf,
  wordFrom,
} from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand, ProgramEffect } from "../types.js";
import { deleting, mayBeOption, orHere, reading, writing } from "./effects.js";
import { filledIn } from "./xargs.js";

/** The parts of an expression that take one value and do no harm. */
const WITH_VALUE =
  /^-(i?(name|path|wholename|regex|lname)|x?type|[acmB](min|time|newer)|newer([aBcm][aBcmt])?|size|perm|user|group|[ug]id|links|inum|samefile|fstype|used|flags|(max|min)depth|regextype|printf)$/;
const WITHOUT_VALUE =
  /^([()!,]|-(a|and|o|or|not|true|false|empty|readable|writable|executable|nouser|nogroup|prune|quit|print0?|ls|depth|xdev|mount|follow|daystart|noleaf|(no)?warn|-?help|-?version))$/;
/** The parts that leave every file in, or all but the folders. */
const PICKS_ALL = /^-(mindepth|maxdepth|depth|xdev|mount|follow|noleaf|print0?|true|a|and|delete)$/;

/** Programs that `-exec` runs for their exit code, so that they act as a test. */
const TESTS_A_FILE = /^(test|\[|e?grep|rg|cmp)$/;

interface Search {
  folders: ShellWord[];
  /** Whether a test picks only some of the files, before the first action. */
  isFiltered: boolean;
  /** Globs, one of which the name of each file matches. */
  names?: string[];
  /** Whether every file with one of `names` is picked. */
  isPickedByName?: boolean;
  picks?: FoundPiece["picks"];
  commands: { words: ShellWord[]; isInFolder: boolean; takesMany: boolean }[];
  outputs: ShellWord[];
  deletes: boolean;
  /** Whether it prints anything but the paths. */
  hasFormat: boolean;
  /** The words that are neither a folder nor a part of the expression that we know. */
  others: ShellWord[];
}

export function find(): CommandRecord {
  return {
    // The expression is read below. This only keeps its words from being taken for letters.
    parse: (args) => ({
      options: args.filter(isPrimary).map(({ text }) => ({ names: [text] })),
      operands: args.filter((word) => !isPrimary(word)),
      isUncertain: runTimeWords(readSearch(args)).length > 0,
    }),
    runs: runFind,
    effects: findEffects,
    prints: ({ args }) => {
      const search = readSearch(args);
      const printsPaths = !search.hasFormat && search.commands.length + search.others.length === 0;
      return printsPaths
        ? concatenate([foundPath(search, "(what find prints)", true), "\n"])
        : undefined;
    },
    readOnly: ({ args }) => {
      const { folders, commands, outputs, deletes, others } = readSearch(args);
      if (deletes || outputs.length > 0 || others.length > 0) return false;
      // Even a glob may match a file that is called `-delete`.
      const splitting = args.filter((word) => word.splits);
      if ([...folders, ...splitting].some(mayStartWithAnything)) return false;
      // The commands are judged on their own, but a run-time word could end one early.
      return commands.every(
        ({ words, isInFolder }) => !isInFolder && words.every((word) => word.known),
      );
    },
  };
}

function isPrimary(word: ShellWord): boolean {
  return word.known && /^-[-a-zA-Z]/.test(word.text);
}

function readSearch(args: ShellWord[]): Search {
  // find's own options come first, then the folders, and then the expression.
  let next = 0;
  while (/^-([HLPEXdsx]+|O\d|-|f)$/.test(args[next]?.text ?? "")) next++;
  const start = next;
  while (next < args.length && !/^(-|[(!]$)/.test(startOf(args[next] as ShellWord))) next++;

  const search: Search = {
    folders: orHere(args.slice(start, next)),
    isFiltered: false,
    commands: [],
    outputs: [],
    deletes: false,
    hasFormat: false,
    others: [],
  };
  const tests: ShellWord[] = [];
  while (next < args.length) {
    const word = args[next++] as ShellWord;
    const { text } = word;
    const hasActed = search.deletes || search.commands.length > 0;
    if (/^-(exec|ok)(dir)?$/.test(text)) {
      const end = endOfCommand(args, next);
      search.commands.push({
        words: args.slice(next, end),
        isInFolder: text.endsWith("dir"),
        takesMany: args[end]?.text === "+",
      });
      next = end + 1;
    } else if (/^-f(print[0f]?|ls)$/.test(text)) {
      search.outputs.push(...args.slice(next, next + 1));
      next += text === "-fprintf" ? 2 : 1;
    } else if (text === "-delete") {
      search.deletes = true;
      // A command that answers a question picks the files that are deleted after it.
      if (search.commands.some(({ words }) => TESTS_A_FILE.test(words[0]?.text ?? "")))
        search.isFiltered = true;
    } else {
      const value = WITH_VALUE.test(text) ? args[next++] : undefined;
      if (!value && !WITHOUT_VALUE.test(text)) search.others.push(word);
      if (value?.splits && mayBeOption(value)) search.others.push(value);
      if (text === "-printf" || text === "-ls") search.hasFormat = true;
      if (picksAll(text, value)) continue;
      // What follows -o applies to all the files that the tests before it left.
      if (!hasActed) search.isFiltered = text !== "-o" && text !== "-or";
      // A test after an action does not limit that action. A comma makes `namesIn` give up.
      tests.push(hasActed ? known(",") : word, ...(value ? [value] : []));
    }
  }
  search.names = namesIn(tests);
  search.picks = breadthOf(args, search.deletes);
  const limitsDepth = args.some(({ text }) => /^-(min|max)depth$/.test(text));
  // An earlier command picks the files for a later action, as `-exec grep -q` does.
  const actions = search.commands.length + (search.deletes ? 1 : 0);
  search.isPickedByName = testsOnlyNames(tests) && !limitsDepth && actions <= 1;
  return search;
}

/** A test that only spares some files, as `! -name keep` does, does not narrow a search. */
function breadthOf(args: ShellWord[], deletes: boolean): Search["picks"] {
  const texts = args.map(({ text }) => text);
  const action = texts.findLastIndex((text) => /^-(exec(dir)?|ok(dir)?|delete)$/.test(text));
  const expression = action === -1 ? texts : texts.slice(0, action);
  const types = expression.filter((_, index) => expression[index - 1] === "-type");
  // `-delete` only removes a folder that is empty, but `rm` takes all that it holds.
  const takesAllFiles = types.includes("f") || (types.includes("d") && !deletes);
  const tests = expression.filter((text, index) => {
    if (!/^-[a-z]/.test(text) || /^-(not|o|or)$/.test(text) || PICKS_ALL.test(text)) return false;
    const isNegated = /^(!|-not)$/.test(expression[index - 1] ?? "");
    if (isNegated) return !/(name|path)$/.test(text);
    return text !== "-type" || !takesAllFiles;
  });
  if (tests.length === 0) return "nearly-all";
  return tests.every((test) => /^-[acm](time|min)$/.test(test)) ? "by-age" : undefined;
}

function picksAll(text: string, value: ShellWord | undefined): boolean {
  if (text === "-type") return value?.text === "f";
  if (text === "-name" || text === "-iname") return value?.text === "*";
  return PICKS_ALL.test(text);
}

function endOfCommand(args: ShellWord[], start: number): number {
  for (let index = start; index < args.length; index++) {
    const text = args[index]?.text;
    if (text === ";" || (text === "+" && args[index - 1]?.text === "{}")) return index;
  }
  return args.length;
}

/** The globs of `-name`, if every alternative of the expression has one that is not negated. */
function namesIn(tests: ShellWord[]): string[] | undefined {
  const names: string[] = [];
  let hasName = false;
  for (const [index, { text }] of tests.entries()) {
    const isNegated = /^(!|-not)$/.test(tests[index - 1]?.text ?? "");
    const glob = tests[index + 1];
    if (text === "," || (text === "(" && isNegated)) return undefined;
    if (text === "-o" || text === "-or") {
      if (!hasName) return undefined;
      hasName = false;
    } else if (/^-i?name$/.test(text) && !isNegated && glob?.known) {
      names.push(glob.text);
      hasName = true;
    }
  }
  return hasName ? names : undefined;
}

/** Whether the tests are one `-name`, or a choice of several in brackets. */
function testsOnlyNames(tests: ShellWord[]): boolean {
  const withoutGlobs = tests.filter((_, index) => tests[index - 1]?.text !== "-name");
  const shape = withoutGlobs.map(({ text }) => text).join(" ");
  return /^(-name|\( -name( -or? -name)* \))$/.test(shape);
}

function foundPath(
  search: Pick<Search, "folders" | "isFiltered" | "names" | "isPickedByName" | "picks">,
  text: string,
  splits: boolean,
): ShellWord {
  const { folders, isFiltered, names, isPickedByName, picks } = search;
  return wordFrom([
    { kind: "found", text, folders, isFiltered, names, isPickedByName, picks, splits },
  ]);
}

/** The run-time words that could be an action, such as `-exec`. The first is taken as a folder. */
function runTimeWords({ folders, others }: Search): ShellWord[] {
  return [...folders.slice(1), ...others].filter(mayBeOption);
}

function runFind({ args }: Invocation): NestedCommand[] {
  const search = readSearch(args);
  const nested = search.commands.map(({ words, isInFolder, takesMany }): NestedCommand => {
    const path = foundPath(search, "{}", takesMany);
    const filled = words.map((word) => filledIn(word, "{}", path));
    // With -execdir, only the paths that find fills in can be placed.
    const staysPut = !isInFolder || words.slice(1).every(({ text }) => /^(\{\}$|-)/.test(text));
    return { words: filled, folder: staysPut ? undefined : "unknown" };
  });
  const hidden = args.findIndex(mayBeOption);
  const hasLooseEnd = [...search.folders, ...search.others].some(({ text }) => /^[;+]$/.test(text));
  if (hidden !== -1 && hasLooseEnd) nested.push({ opaque: "a run-time value may be find's -exec" });
  return nested;
}

function findEffects({ args }: Invocation): ProgramEffect[] {
  const search = readSearch(args);
  const effects = writing(search.outputs);
  const found = foundPath(search, "find -delete", true);
  if (search.deletes) {
    const reach = picksEmptyFolders(args) ? "empty-folder" : undefined;
    return [...effects, ...deleting(found, { reach })];
  }
  if (runTimeWords(search).length === 0) return effects;
  return [...effects, ...deleting(found, { doubt: "option", isImplied: true })];
}

function picksEmptyFolders(args: ShellWord[]): boolean {
  const texts = args.map(({ text }) => text);
  const tests = texts.slice(0, texts.indexOf("-delete"));
  const hasChoice = args.some(({ known, text }) => !known || /^(-or?|[(,])$/.test(text));
  const requires = (test: string): boolean =>
    tests.includes(test) && !/^(!|-not)$/.test(tests[tests.indexOf(test) - 1] ?? "");
  const picksFolders = requires("-type") && tests[tests.indexOf("-type") + 1] === "d";
  return !hasChoice && picksFolders && requires("-empty");
}

export function fd(): CommandRecord {
  return {
    options: `H|hidden I|no-ignore no-ignore-vcs u|unrestricted s|case-sensitive i|ignore-case g|glob
      regex F|fixed-strings a|absolute-path L|follow p|full-path 0|print0 1 q|quiet prune and=
      d|max-depth= min-depth= exact-depth= E|exclude= t|type= e|extension= S|size= c|color=
      changed-within= changed-before= o|owner= j|threads= max-results= search-path= ignore-file=
      strip-cwd-prefix? !base-directory= !l|list-details !x|exec !X|exec-batch V|version h|help`,
    runs: runFd,
    effects: (call) => reading(call.values("--ignore-file")),
    readOnly: true,
  };
}

function runFd(call: Invocation): NestedCommand[] {
  const { args } = call;
  const start = args.findIndex(({ text }) => /^(-[HIuigsaL]*[xX]|--exec(-batch)?)$/.test(text));
  if (start === -1) return call.has("-x", "-X") ? [{ suspects: args }] : [];

  const before = new Set(args.slice(0, start));
  const [pattern, ...paths] = call.operands.filter((word) => before.has(word));
  const picksAllNames = !pattern || /^(|\.|\.\*)$/.test(pattern.text);
  const picksByType = call.values("--type").some(({ text }) => text !== "f" && text !== "file");
  const hasOtherTest = call.has(
    "-e",
    "-S",
    "--changed-before",
    "--changed-within",
    "--owner",
    "--and",
  );
  const isFiltered = !picksAllNames || picksByType || hasOtherTest;
  const folders = orHere([...paths, ...call.values("--search-path")]);
  const path = foundPath({ folders, isFiltered }, "{}", false);

  const end = args.findIndex(({ text }, index) => index > start && text === ";");
  const command = args.slice(start + 1, end === -1 ? undefined : end);
  const words = command.map((word) =>
    /\{[/.]+\}/.test(word.text) ? anyWord(word.text) : filledIn(word, "{}", path),
  );
  const hasMarker = command.some(({ text }) => /\{[/.]*\}/.test(text));
  return [{ words: hasMarker ? words : [...words, path], folder: call.value("--base-directory") }];
}
