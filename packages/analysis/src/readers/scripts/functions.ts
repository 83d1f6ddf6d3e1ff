// What the functions of scripts do. languages.ts gives each its names.
import type { ShellWord } from "../../model/types.js";
import { concatenate, hasUnknownPiece, joinWords, known, wordFrom } from "../../model/words.js";
import { HERE, SOME_INSIDE } from "../../programs/records/effects.js";
import type { ProgramEffect } from "../../programs/types.js";
import { Connection } from "./databases.js";
import { moduleNamed } from "./imports.js";
import type { Script } from "./script.js";
import {
  type Arguments,
  add,
  asPath,
  choicesOf,
  deletedBy,
  filledIn,
  joinPaths,
  knownText,
  listingOf,
  mapText,
  only,
  originOf,
  textValue,
  UNKNOWN,
  type Value,
  withHomeExpanded,
} from "./values.js";

/** One call. For a method of a path, the path is the first argument. */
export interface Call extends Arguments {
  name: string;
  script: Script;
  /** Reads more code of the same script. */
  read: (code: string) => Value;
}

/** It returns the call's value, if anything is known of that. */
export type ScriptFunction = (call: Call) => Value | undefined;

const NO_WORD: ShellWord = { text: "", known: true };

type Use = Omit<ProgramEffect, "file">;

/** An option that is given by name, or in a table of options. */
function optionOf({ positional, named }: Call, name: string): Value | undefined {
  const table = positional.findLast((value) => value.kind === "table");
  return named.get(name) ?? table?.entries.get(name);
}

function isOn(option: Value | undefined): boolean {
  if (option?.kind !== "reference") return option !== undefined;
  return !/^(false|none|null|nil|undefined)$/i.test(option.name);
}

function firstArgument({ positional, named }: Call): Value | undefined {
  return positional[0] ?? named.get("path") ?? named.get("file") ?? named.get("args");
}

function useFile(call: Call, use: Use, path = firstArgument(call)): undefined {
  const values = path?.kind === "list" ? path.items : [path];
  const filesOf = use.kind === "delete" && use.how !== "move" ? deletedBy : choicesOf;
  call.script.addEffects(values.flatMap(filesOf).map((file) => ({ ...use, file })));
}

function uses(use: Use): ScriptFunction {
  return (call) => useFile(call, use);
}

export const writes = uses({ kind: "write" });
export const appends = uses({ kind: "write", how: "append" });
export const removes = uses({ kind: "delete" });
export const removesTree = uses({ kind: "delete", recursive: true });
export const empties = uses({ kind: "delete", recursive: true, covers: "contents" });

export const reads: ScriptFunction = (call) => {
  const path = firstArgument(call);
  const text = knownText(path) ?? "";
  if (/^https?:\/\//.test(text)) return downloads(call);
  const isStdin = text === "/dev/stdin" || originOf(path) === "stdin" || isStdinNumber(path);
  return isStdin ? { kind: "unknown", origin: "stdin" } : useFile(call, { kind: "read" });
};

function isStdinNumber(value: Value | undefined): boolean {
  return value?.kind === "reference" && value.name === "0";
}

/** Node's `rm` and `rmdir` go down through a folder only when an option says so. */
export const removesAsTold: ScriptFunction = (call) => {
  const options = call.positional[1];
  const mayHideOption = options !== undefined && options.kind !== "table";
  const recursive = isOn(optionOf(call, "recursive")) || mayHideOption;
  return useFile(call, { kind: "delete", recursive });
};

/** Python's `archive.extractall(folder)` and `unpack_archive(archive, folder)`. */
export const extracts: ScriptFunction = (call) => {
  const { positional, named } = call;
  const folder = positional[1] ?? named.get("path") ?? named.get("extract_dir") ?? textValue(HERE);
  return useFile(call, { kind: "write", ...SOME_INSIDE }, folder);
};

/** Python's `fileinput.input`, which with `inplace` replaces each file by what is printed. */
export const readsOrEdits: ScriptFunction = (call) => {
  const files = call.positional[0] ?? call.named.get("files");
  const edits = isOn(call.named.get("inplace") ?? call.positional[1]);
  if (edits) return useFile(call, { kind: "write", how: "edit" }, files);
  return files && useFile(call, { kind: "read" }, files);
};

export const listsFolder: ScriptFunction = (call) => {
  const [folder, other] = choicesOf(firstArgument(call) ?? textValue(HERE));
  return folder && !other && !hasUnknownPiece(folder) ? listingOf(folder) : undefined;
};

/** As in `glob("logs/*.txt")`, or `folder.glob("*.txt")`. */
export const listsMatches: ScriptFunction = ({ positional }) => {
  const parts = positional.filter(({ kind }) => kind !== "table");
  const [pattern, other] = choicesOf(joinPaths(parts, true));
  if (!pattern?.known || other) return undefined;
  const { text } = pattern;
  const name = text.slice(text.lastIndexOf("/") + 1);
  const folderLength = text.lastIndexOf("/", text.search(/[*?[]|$/)) + 1;
  return listingOf(known(text.slice(0, folderLength) || "."), [name]);
};

function useInMode(mode: string): Use {
  if (/^>>|^[bt]?a/.test(mode)) return { kind: "write", how: "append" };
  if (/^>|^[bt]?[wx]/.test(mode)) return { kind: "write" };
  return mode.includes("+") ? { kind: "write", how: "edit" } : { kind: "read" };
}

export const opens: ScriptFunction = (call) => {
  const use = useInMode(knownText(call.named.get("mode") ?? call.positional[1]) ?? "");
  return use.kind === "read" ? reads(call) : useFile(call, use);
};

/** Perl's `open(HANDLE, ">", path)`, or `open(HANDLE, ">path")`. */
export const opensHandle: ScriptFunction = (call) => {
  const [, second, third] = call.positional;
  const [, mode, path] = /^\s*(\+?[<>]{0,2})\s*([^|]*)$/.exec(knownText(second) ?? "|") ?? [];
  if (mode === undefined) return undefined;
  return useFile(call, useInMode(mode), third ?? textValue(known(path ?? "")));
};

function transfers(how: "move" | undefined, placement?: "onto"): ScriptFunction {
  return (call) => {
    const [from, to] = call.positional;
    if (!to) return undefined;
    const taken: Use = how ? { kind: "delete", how } : { kind: "read", recursive: true };
    useFile(call, taken, from);
    for (const source of choicesOf(from)) {
      useFile(call, { kind: "write", how, recursive: true, sources: [source], placement }, to);
    }
    return undefined;
  };
}

export const copies = transfers(undefined);
export const copiesOnto = transfers(undefined, "onto");
export const moves = transfers("move");
export const renames = transfers("move", "onto");

/** One string is a line for the shell. A list, or several strings, are a program and its arguments. */
export const runs: ScriptFunction = (call) => {
  const first = optionOf(call, "cmd") ?? firstArgument(call);
  const args = call.positional[1]?.kind === "table" ? optionOf(call, "args") : undefined;
  const rest = (args ? [args] : call.positional.slice(1)).filter(
    ({ kind }) => kind === "text" || kind === "list",
  );
  if (!first) return undefined;
  const values = [first, ...rest].flatMap((value) => (value.kind === "list" ? value.items : value));
  const isLine = first.kind !== "list" && rest.length === 0;

  const cwd = optionOf(call, "cwd") ?? optionOf(call, "chdir");
  const isFed =
    isOn(optionOf(call, "input") ?? optionOf(call, "stdin")) ||
    optionOf(call, "stdio")?.kind === "list";
  for (const words of commandsOf(values)) {
    const [folder] = isOn(cwd) ? choicesOf(cwd) : [];
    if (folder && hasUnknownPiece(folder)) {
      // Such a folder is usually a throwaway copy, so the command is not held against the project.
      call.script.cannotTell(joinWords(words).text, "the folder that it runs in comes at run time");
    } else if (isLine || isOn(optionOf(call, "shell"))) {
      call.script.runShell(joinWords(words), { folder, isFed });
    } else {
      call.script.runWords(words, { folder, isFed });
    }
  }
  return undefined;
};

/** Python's `os.execvp` is given the program, and then a list that starts with its name again. */
export const runsInPlace: ScriptFunction = (call) =>
  runs({ ...call, positional: call.positional.slice(1) });

/** Django's `call_command`, which runs a command of `manage.py`. */
export const runsDjangoCommand: ScriptFunction = ({ positional, named, script }) => {
  const database = named.get("database");
  const options = database ? [textValue(known("--database")), database] : [];
  for (const words of commandsOf([...positional, ...options])) {
    script.runWords([known("django-admin"), ...words], { folder: undefined, isFed: true });
  }
  return undefined;
};

/** The command for each round of a loop whose variable is among these values. */
function commandsOf(values: Value[]): ShellWord[][] {
  const choices = values.map(choicesOf);
  const rounds = choices.reduce((most, { length }) => Math.max(most, length), 0);
  return Array.from({ length: rounds }, (_, round) =>
    choices
      .map((words) => (words[round] ?? words[0]) as ShellWord)
      .filter((word) => word !== NO_WORD),
  );
}

export const evaluates: ScriptFunction = ({ positional, script, read }) => {
  const origin = originOf(positional[0]);
  if (origin) script.evaluate(origin);
  const code = knownText(positional[0]);
  return code === undefined ? undefined : read(code);
};

export const downloads: ScriptFunction = (call) => {
  const address = choicesOf(firstArgument(call))[0] as ShellWord;
  return { kind: "unknown", origin: { downloader: call.name, address } };
};

/** Opens a database. That of an embedded driver such as SQLite is a file, or else lies in memory. */
export function connects(driver: "embedded" | "server"): ScriptFunction {
  return (call) => {
    const given = ["database", "dbname", "db", "connectionString"].map((key) =>
      optionOf(call, key),
    );
    const name = [...given, call.positional[0]].find((one) => one && one.kind !== "table");
    // In `client.connect()`, the client has already been told where to.
    if (!name && driver === "server") return undefined;
    call.script.connections.push(new Connection(name && choicesOf(name)[0], driver === "embedded"));
    return undefined;
  };
}

/** A method such as `cursor.execute`, which sends SQL. */
export const sendsSql: ScriptFunction = ({ positional: [, sql], script }) => {
  if (sql?.kind !== "text") return undefined;
  for (const { text } of sql.choices) script.connection.send(text);
  return undefined;
};

/** A method such as `exec`, whose name is too common to mean SQL until a database has been opened. */
export const maySendSql: ScriptFunction = (call) =>
  call.script.connections.length > 1 ? sendsSql(call) : undefined;

export const commits: ScriptFunction = ({ script }) => {
  script.connection.commit();
  return undefined;
};

export const rollsBack: ScriptFunction = ({ script }) => {
  script.connection.rollBack();
  return undefined;
};

export function emptiesDatabase(loses: string): ScriptFunction {
  return ({ positional: [, name], script }) => {
    if (name?.kind === "text") script.connections.push(new Connection(name.choices[0]));
    script.connection.loses = loses;
    return undefined;
  };
}

export const changesFolder: ScriptFunction = (call) => {
  const [folder, other] = choicesOf(firstArgument(call));
  call.script.changeFolder(folder && !other ? folder : "unknown");
  return undefined;
};

export const imports: ScriptFunction = (call) => {
  const specifier = knownText(firstArgument(call));
  return specifier === undefined ? undefined : moduleNamed(specifier);
};

export function givesFolder(folder: "home" | "current" | "temporary"): ScriptFunction {
  return ({ script }) => textValue(script.folder(folder), true);
}

/** Node's `process.argv` has the program, and then its operands. */
export const givesOperands: ScriptFunction = ({ script }) => ({
  kind: "list",
  items: [UNKNOWN, ...script.interpreter.operands.map((word) => textValue(word))],
});

/** Python's `sys.argv` starts with the script's name, or with `-c`. */
export const givesArguments: ScriptFunction = ({ script }) => {
  const { options, operands } = script.interpreter;
  const items = operands.map((word) => textValue(word));
  const isInline = options.some(({ names }) => names.includes("-c"));
  return { kind: "list", items: isInline ? [UNKNOWN, ...items] : items };
};

export function givesText(text: string): ScriptFunction {
  return () => textValue(known(text));
}

/** As in `items.forEach(item => …)`. */
export const callsForEach: ScriptFunction = ({ positional: [list, callback] }) => {
  if (list?.kind !== "list" || callback?.kind !== "function") return undefined;
  for (const item of list.items) callback.call(only(item));
  return undefined;
};

export const makesTemporary: ScriptFunction = (call) => {
  const letters = wordFrom([{ kind: "generated", text: "XXXXXXXX", standIn: "XXXXXXXX" }]);
  const start = concatenate([call.script.folder("temporary"), "/tmp"]);
  return textValue(concatenate([start, letters]));
};

/** Python's `NamedTemporaryFile`, whose path is its `name`. */
export const makesTemporaryFile: ScriptFunction = (call) => ({
  kind: "table",
  entries: new Map([["name", makesTemporary(call) ?? UNKNOWN]]),
});

/** As in `words.append("--force")`. The list itself grows, so each of its names sees that. */
export const extendsList: ScriptFunction = ({ name, positional: [list, ...added] }) => {
  if (list?.kind !== "list") return undefined;
  const [first = UNKNOWN] = added;
  const longer = add(list, name === "extend" ? first : { kind: "list", items: added });
  if (longer.kind === "list") list.items = longer.items;
  return undefined;
};

export const givesVariable: ScriptFunction = (call) => {
  const name = knownText(firstArgument(call));
  return name === undefined ? undefined : textValue(call.script.environmentVariable(name));
};

export const makesPath: ScriptFunction = ({ positional }) => asPath(joinPaths(positional, true));

export const joins: ScriptFunction = ({ positional }) => joinPaths(positional, false);
export const joinsFromRoot: ScriptFunction = ({ positional }) => joinPaths(positional, true);
export const keeps: ScriptFunction = firstArgument;
export const expandsHome: ScriptFunction = (call) => mapText(firstArgument(call), withHomeExpanded);

export const givesParent: ScriptFunction = (call) =>
  mapText(firstArgument(call), (path) => concatenate([path, "/.."]));

/** As in `"git status".split()`, which makes the list of a command's words. */
export const splits: ScriptFunction = ({ positional: [line, separator] }) => {
  const lines = choicesOf(line);
  if (lines.some((one) => !one.known) || (separator && knownText(separator) !== " "))
    return undefined;
  // A loop's variable is several lines. Each item then has a word of each, or `NO_WORD`.
  const rounds = lines.map(({ text }) => text.match(/\S+/g)?.map(known) ?? []);
  const length = Math.max(...rounds.map((words) => words.length));
  const items = Array.from({ length }, (_, index): Value => {
    return { kind: "text", choices: rounds.map((words) => words[index] ?? NO_WORD) };
  });
  return { kind: "list", items };
};

/** As in `" ".join(words)`, or JavaScript's `words.join(" ")`. */
export const joinsItems: ScriptFunction = ({ positional }) => {
  const list = positional.find((value) => value.kind === "list");
  const separator = positional.find((value) => value.kind === "text");
  if (!list || !separator || list.items.length === 0) return undefined;
  return list.items.reduce((text, item) => add(add(text, separator), item));
};

/** Python's `"…".format(a)`. */
export const formats: ScriptFunction = ({ positional: [template, ...values] }) =>
  filledIn(template, /\{\}/, values);

/** The string that is taken out of a text does not end up in a file. */
export const replaces: ScriptFunction = (call) => {
  const [owner, taken] = call.positional;
  if (owner?.kind === "text" && owner.isPath && call.positional.length === 2) return renames(call);
  call.script.strings.delete(knownText(taken) ?? "");
  return undefined;
};
