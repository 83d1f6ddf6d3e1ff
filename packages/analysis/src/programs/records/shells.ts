// Shells, and the builtins that run code.
import type { ShellWord } from "../../model/types.js";
import { hasUnknownPiece, isPipe, joinWords } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand, ProgramEffect } from "../types.js";
import { mentioning, reading } from "./effects.js";
import { type Family, loadsOperand, opensShell } from "./family.js";
import { UNSURE_START } from "./wrapper.js";

export const STDIN_PATH = /^(\/dev\/(stdin|fd\/0)|\/proc\/self\/fd\/0)$/;

/** Bash takes its long options with one dash too. */
const LONG_OPTION =
  /^(--.+|-(login|noprofile|norc|posix|noediting|restricted|verbose|rcfile|init-file|debugger))$/;

export const SHELLS: Family = {
  "bash rbash zsh": () => shell("bash"),
  // These evaluate text in more places than Bash does, such as the operands of `test -eq`.
  "ksh mksh": () => ({ ...shell("bash"), readOnly: false }),
  "sh dash ash": () => shell("sh"),
  "fish csh tcsh nu xonsh elvish": otherShell,
  "source|.": () => ({
    options: "p=",
    optionsComeFirst: true,
    runs: ({ operands: [file, ...parameters] }) => {
      const nested = file ? runFile(file, parameters) : [];
      return nested.map((one) => ({ ...one, language: "bash", inShell: "now" }));
    },
    effects: ({ operands }) => [...reading(operands[0]), ...mentioning(operands.slice(1))],
    actions: loadsOperand,
  }),
  eval: () => ({
    optionsComeFirst: true,
    actions: loadsOperand,
    runs: ({ args }) => {
      const words = args[0]?.text === "--" ? args.slice(1) : args;
      return words.length > 0 ? [{ script: joinWords(words), inShell: "now" }] : [];
    },
  }),
  trap: () => ({
    options: "l p",
    optionsComeFirst: true,
    runs: ({ operands: [script, signal] }) => {
      if (!script || script.text === "-" || !(signal || script.splits)) return [];
      return [{ script, folder: "unknown", inShell: "later" }];
    },
  }),
  alias: () => opaqueWith(/=/, "an alias changes what a name runs"),
  hash: () => opaqueWith(/^-\w*p|=/, "hash -p changes what a name runs"),
  enable: () => opaqueWith(/^-\w*f/, "enable -f changes what a name runs"),
  emulate: () => opaqueWith(/^-\w*c/, "it runs code under another shell's rules"),
  "compgen complete": () => opaqueWith(/^-\w*[CF]|\$\(|`/, "it runs code to complete a word"),
  fc: () => ({
    runs: (call) => (call.has("-l") ? [] : [{ opaque: "it runs commands from the history" }]),
  }),
  jobs: () => ({
    options: "l n p r s !x",
    optionsComeFirst: true,
    runs: (call) => (call.has("-x") ? [{ words: call.operands }] : []),
    readOnly: true,
  }),
  "mapfile|readarray": () => ({
    options: "d= n= O= s= t u= C= c=",
    runs: (call) => (call.has("-C") ? [{ opaque: "it runs code on the lines that it reads" }] : []),
  }),
};

interface ShellUse {
  /** The letters of its short options. */
  letters: string;
  operands: ShellWord[];
  startupFiles: ShellWord[];
  onlyPrintsHelp: boolean;
  isUnsure: boolean;
}

/** A shell does not follow getopt: `+e` is an option, and `-o` never has its value attached. */
function readShellArguments(args: ShellWord[]): ShellUse {
  let letters = "";
  let next = 0;
  let onlyPrintsHelp = false;
  const startupFiles: ShellWord[] = [];
  while (args[next]?.known && /^[-+]/.test(args[next]?.text ?? "")) {
    const { text } = args[next++] as ShellWord;
    if (text === "--" || text === "-") break;
    if (text === "--version" || text === "--help") {
      onlyPrintsHelp = true;
    } else if (/^--?(rcfile|init-file)$/.test(text)) {
      startupFiles.push(...args.slice(next, next + 1));
      next++;
    } else if (text === "--emulate") {
      next++;
    } else if (!LONG_OPTION.test(text)) {
      letters += text;
      // Each `o` or `O` takes the next word as its value.
      next += text.replace(/[^oO]/g, "").length;
    }
  }
  const isUnsure = args.slice(0, next).some((word) => word.splits);
  return { letters, operands: args.slice(next), startupFiles, onlyPrintsHelp, isUnsure };
}

function shell(language: "bash" | "sh"): CommandRecord {
  return {
    options: "c l|login e u x v !i !s !n !o= !O= noprofile norc version help",
    optionsComeFirst: true,
    runs: (call) => runShell(call).map((nested) => ({ ...nested, language })),
    effects: shellEffects,
    readOnly: ({ args }) => {
      const { letters, onlyPrintsHelp } = readShellArguments(args);
      return onlyPrintsHelp || (letters.includes("c") && !letters.includes("+"));
    },
  };
}

function runShell({ args }: Invocation): NestedCommand[] {
  const { letters, operands, startupFiles, onlyPrintsHelp, isUnsure } = readShellArguments(args);
  if (onlyPrintsHelp) return [];

  const nested = startupFiles.flatMap((file) => runFile(file));
  if (isUnsure) nested.push(UNSURE_START);
  const [first, ...parameters] = operands;
  if (letters.includes("c")) return first ? [...nested, { script: first, parameters }] : nested;
  // With `-n`, the shell only checks the syntax.
  if (/-[^-+]*n/.test(letters)) return nested;
  if (!first || letters.includes("s")) return [...nested, { script: "stdin" }];
  return [...nested, ...runFile(first, parameters), { suspects: parameters }];
}

function shellEffects({ args }: Invocation): ProgramEffect[] {
  const { letters, operands, startupFiles } = readShellArguments(args);
  if (/[cs]/.test(letters)) return reading(startupFiles);
  return [...reading([...startupFiles, ...operands.slice(0, 1)]), ...mentioning(operands.slice(1))];
}

function runFile(file: ShellWord, parameters: ShellWord[] = []): NestedCommand[] {
  if (STDIN_PATH.test(file.text)) return [{ script: "stdin" }];
  if (isPipe(file)) return [{ script: file }];
  const isDevice = /^\/(dev|proc)\//.test(file.text);
  const isNamed = !hasUnknownPiece(file) || (!file.splits && file.suffix?.includes("/"));
  return isNamed && !isDevice
    ? [{ file, parameters }]
    : [{ opaque: "a shell runs code that comes at run time" }];
}

function otherShell(): CommandRecord {
  return {
    options: "c|command= version help",
    actions: (call) => {
      const runsCode = call.has("--command") || call.operands.length > 0;
      return runsCode ? [] : opensShell(call);
    },
    optionsComeFirst: true,
    runs: (call) => {
      if (call.args.length === 1 && call.has("--version", "--help")) return [];
      const script = call.value("--command") ?? call.operands[0] ?? "stdin";
      return [
        { opaque: "that shell's language is not Bash" },
        { script, language: "other" },
        // A simple command is written alike in all of them.
        { suspects: call.has("--command") ? call.args : [] },
      ];
    },
  };
}

function opaqueWith(pattern: RegExp, why: string): CommandRecord {
  const isOpaque = (word: ShellWord): boolean => !word.known || pattern.test(word.text);
  return { runs: ({ args }) => (args.some(isOpaque) ? [{ opaque: why }] : []) };
}
