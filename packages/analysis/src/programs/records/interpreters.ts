// Interpreters. Their code is listed with where it comes from, and readers/scripts finds its calls.
import type { ShellWord } from "../../model/types.js";
import { isPipe, known } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand, ProgramEffect } from "../types.js";
import { editing, mentioning, possibleWrites, reading } from "./effects.js";
import { codeFromStdin, DIGITS, type Family, insertsReplacements } from "./family.js";
import { STDIN_PATH } from "./shells.js";

/** How many of the strings in a piece of code are taken as possible paths. */
const MAX_STRINGS = 200;

export const INTERPRETERS: Family = {
  "python|python3|python2|pythonw|py pypy|pypy3": python,
  "node|nodejs tsx ts-node": () =>
    interpreter(
      "javascript",
      `e|eval= p|print|-pe= r|require= import= loader|experimental-loader= input-type= env-file=
        env-file-if-exists= C|conditions= c|check test v|version h|help`,
      ["--eval", "--print"],
    ),
  perl: () =>
    lineEditor("perl", `i? e|E= I= M? m? F? x? C? d? D? V? n p a l w ${DIGITS} v|version`),
  ruby: () => lineEditor("ruby", "i? e= I= r= C= E= F? x? W? n p a l w v|version"),
  php: () => interpreter("php", "r|run= d|define= c= S|server= t= l v|version", ["--run"]),
  "lua luajit": () => interpreter("lua", "e= l= v|version", ["-e"]),
  "rscript osascript julia": () => interpreter("other", "e= l= version", ["-e"]),
};

type Language = NestedCommand["language"];

function interpreter(language: Language, options: string, codeOptions: string[]): CommandRecord {
  return {
    options,
    optionsComeFirst: true,
    runs: (call) => runCode(call, language, call.values(...codeOptions)),
    effects: (call) => codeEffects(call, call.values(...codeOptions)),
    readOnly: onlyAsksVersion,
  };
}

export function onlyAsksVersion(call: Invocation): boolean {
  return call.args.length === 1 && call.has("--version");
}

function runCode(call: Invocation, language: Language, code: ShellWord[]): NestedCommand[] {
  const { operands } = call;
  const [file] = operands;
  if (code.length > 0) return code.map((script) => ({ script, language }));
  if (readsCodeFromStdin(call)) return codeFromStdin(language);
  if (file && isPipe(file)) return [{ script: file, language }];
  if (!file || call.has("--check")) return [];
  return [{ file, language }, { suspects: operands }];
}

function readsCodeFromStdin({ operands: [file], has }: Invocation): boolean {
  if (!file) return !has("--version", "--help", "--test");
  return file.text === "-" || STDIN_PATH.test(file.text);
}

function codeEffects(call: Invocation, code: ShellWord[]): ProgramEffect[] {
  const { operands, stdin } = call;
  const values = call.options.flatMap(({ value }) => (value && !code.includes(value) ? value : []));
  if (code.length > 0) return mentioning([...values, ...operands, ...code.flatMap(pathsIn)]);
  const piped = stdin.text && readsCodeFromStdin(call) ? pathsIn(stdin.text) : [];
  return [...reading(operands[0]), ...mentioning([...values, ...operands.slice(1), ...piped])];
}

/** The quoted strings of some code that look like paths, as in `open(".env")`. */
function pathsIn({ text }: ShellWord): ShellWord[] {
  const paths = new Set<string>();
  for (const [, , path = ""] of text.matchAll(/(["'`])([\w./@-]{2,200})\1/g)) {
    if (/[./]/.test(path) && /\w/.test(path)) paths.add(path);
    if (paths.size === MAX_STRINGS) break;
  }
  return [...paths].map(known);
}

function python(): CommandRecord {
  return {
    options: "c= m= W= X= b B d E i I O P q s S u v x V|version h|help",
    optionsComeFirst: true,
    runs: (call) => {
      const words = moduleCommand(call);
      return words ? [{ words }] : runCode(call, "python", call.values("-c"));
    },
    effects: (call) => (moduleCommand(call) ? [] : codeEffects(call, call.values("-c"))),
    readOnly: onlyAsksVersion,
  };
}

/** `python -m pip install` runs `pip install`. All that follows the module's name is its own. */
function moduleCommand({ args, options }: Invocation): ShellWord[] | undefined {
  const first = options.find(({ names }) => names.includes("-m") || names.includes("-c"));
  const name = first?.names.includes("-m") ? first.value : undefined;
  if (!name?.known) return undefined;
  const index = args.findIndex((word) => word === name || /^-[a-zA-Z]*?m./.test(word.text));
  return [name, ...args.slice(index + 1)];
}

/** Perl and Ruby, which can loop over the lines of files and edit them in place. */
function lineEditor(language: Language, options: string): CommandRecord {
  return {
    options,
    runs: (call) => runCode(call, language, call.values("-e")),
    actions: insertsReplacements,
    effects: (call) => {
      const code = call.values("-e");
      const operands = call.operands.filter(({ text }) => text !== "");
      const files = code.length > 0 ? operands : operands.slice(1);
      if (call.has("-i")) return editing(files, call.value("-i"));
      if (!call.has("-n", "-p") || code.length === 0) return codeEffects(call, code);
      // A word that comes at run time may be -i. Alone, it is far more often the file to read.
      const named = files.filter((file) => file.known);
      const edits = possibleWrites(call, named).filter(({ isImplied }) => !isImplied);
      return [...reading(files), ...edits];
    },
    readOnly: onlyAsksVersion,
  };
}
