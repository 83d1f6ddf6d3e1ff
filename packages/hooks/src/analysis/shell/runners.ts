// Commands that run other commands, each in a way of its own. The regular ones are in wrappers.ts.
import { findOption, readOptions } from "./options.js";
import { SYNTAXES } from "./syntaxes.js";
import type { ShellWord } from "./types.js";
import { anyWords, joinWords, known, startOf } from "./words.js";
import { afterVariables, type Inner, programKey, UNSURE_START, unwrap } from "./wrappers.js";

type Runner = (args: ShellWord[]) => Inner[];

const STDIN_PATH = /^(\/dev\/(stdin|fd\/0)|\/proc\/self\/fd\/0)$/;

/** A script in a file is a program like any other, which we don't look into. */
function scriptFile(file: ShellWord): Inner[] {
  if (STDIN_PATH.test(file.text)) return [{ readsScript: true }];
  const isNamed = file.known
    ? !/^\/(dev|proc)\//.test(file.text)
    : !file.splits && file.suffix?.includes("/");
  return isNamed ? [] : [{ why: "a shell runs code that comes at run time" }];
}

const shell: Runner = (args) => {
  let letters = "";
  let next = 0;
  for (; args[next]?.known && /^[-+]/.test(args[next]?.text ?? ""); next++) {
    const { text } = args[next] as ShellWord;
    if (text === "--version" || text === "--help") return [];
    if (text === "--" || text === "-") {
      next++;
      break;
    }
    if (text.startsWith("--")) next += Number(text === "--rcfile" || text === "--init-file");
    else {
      letters += text;
      next += text.replace(/[^oO]/g, "").length;
    }
  }
  const operand = args[next];
  const unsure = args.slice(0, next).some((word) => word.splits) ? [UNSURE_START] : [];
  if (letters.includes("c")) return [...unsure, ...(operand ? [{ script: operand }] : [])];
  return [
    ...unsure,
    ...(operand && !letters.includes("s") ? scriptFile(operand) : [{ readsScript: true }]),
  ];
};

const otherShell: Runner = (args) =>
  args.length === 1 && /^--?(version|help)$/i.test(args[0]?.text ?? "")
    ? []
    : [{ why: "that shell's language is not Bash" }];

const source: Runner = (args) => {
  const [file] = readOptions(args, "p=", "operand").operands;
  return file ? scriptFile(file).map((inner) => ({ ...inner, inPlace: true })) : [];
};

const ENV =
  "i|ignore-environment 0|null v|debug u|unset= C|chdir= S|split-string= a|argv0= P= help version";

const env: Runner = (args) => {
  const reading = readOptions(args, ENV, "-S");
  const folder = findOption(reading, "-C")?.value;
  const split = findOption(reading, "-S")?.value;
  const rest = reading.operands[0]?.text === "-" ? reading.operands.slice(1) : reading.operands;
  const inners = split
    ? [{ words: [known("env"), ...splitLikeEnv(split), ...reading.operands] }]
    : afterVariables(rest);
  const isUnsure = reading.unlisted || (reading.isUncertain && rest[0]?.known);
  return [...(isUnsure ? [UNSURE_START] : []), ...inners.map((inner) => ({ ...inner, folder }))];
};

function splitLikeEnv({ text, known: isKnown }: ShellWord): ShellWord[] {
  if (!isKnown) return [anyWords(text)];
  const tokens = text.match(/(?:'[^']*'?|"[^"]*"?|[^\s'"])+/g) ?? [];
  const comment = tokens.findIndex((token) => token.startsWith("#"));
  return tokens
    .slice(0, comment === -1 ? undefined : comment)
    .map((token) =>
      /[\\$]/.test(token) ? anyWords(token) : known(token.replace(/'([^']*)'|"([^"]*)"/g, "$1$2")),
    );
}

/** The word with a marker such as `{}` in it, which stands for a value that starts with `valueStart`. */
function filledIn(word: ShellWord, marker: string, valueStart = ""): ShellWord {
  if (!word.text.includes(marker)) return word;
  const [before = "", ...after] = startOf(word).split(marker);
  const prefix = after.length > 0 ? before + valueStart : before;
  return { text: word.text, known: false, prefix, suffix: "", splits: word.splits ?? false };
}

const XARGS = `0|null a|arg-file= d|delimiter= E= e|eof? I= i|replace? J= L= l|max-lines? n|max-args= o|open-tty
  P|max-procs= p|interactive R= r|no-run-if-empty S= s|max-chars= t|verbose x|exit process-slot-var= help version`;

const xargs: Runner = (args) => {
  const reading = readOptions(args, XARGS, "operand");
  const replace = findOption(reading, "-I", "-i", "-J");
  const marker = replace?.value?.text || "{}";
  const given = reading.operands.length > 0 ? reading.operands : [known("echo")];
  const words = replace ? given.map((word) => filledIn(word, marker)) : [...given, anyWords("")];
  const isUnsure =
    reading.unlisted || replace?.value?.known === false || (reading.isUncertain && given[0]?.known);
  return [...(isUnsure ? [UNSURE_START] : []), { words }];
};

const find: Runner = (args) => {
  const inners: Inner[] = [];
  const [start, second] = args;
  const hasOneStart = start && !startOf(start).startsWith("-") && /^[-(!]/.test(second?.text ?? "");
  for (let index = 0; index < args.length; index++) {
    const action = /^-(?:exec|ok)(dir)?$/.exec(args[index]?.text ?? "");
    if (!action) continue;
    const words: ShellWord[] = [];
    const pathStart = action[1] ? "./" : hasOneStart ? startOf(start) : "";
    for (index++; index < args.length; index++) {
      const word = args[index] as ShellWord;
      if (word.text === ";" || (word.text === "+" && words.at(-1)?.text === "{}")) break;
      words.push(filledIn(word, "{}", pathStart));
    }
    inners.push({ words, ...(action[1] && { folder: "unknown" }) });
  }
  return inners;
};

const su: Runner = (args) => {
  const reading = readOptions(
    args,
    "c|command|session-command= s|shell= g|group= G|supp-group= u|user= w= T= O= I= B=",
  );
  const script = findOption(reading, "-c")?.value;
  if (findOption(reading, "-u")) return [{ words: reading.operands }];
  return [{ ...(script ? { script } : { readsScript: true }), folder: "unknown" }];
};

const git: Runner = (args) => {
  const { options, operands } = readOptions(args, SYNTAXES.get("git") ?? "", "operand");
  const settings = options.filter(
    ({ names }) => names.includes("-c") || names.includes("--config-env"),
  );
  const redefines = ({ value }: (typeof options)[number]): boolean =>
    value !== undefined &&
    (!startOf(value).includes("=")
      ? !value.known
      : /^(alias\.|remote\..*\.(push|mirror)=)/i.test(value.text));
  if (settings.some(redefines))
    return [{ why: "a setting on the command line changes what git's subcommands do" }];
  const [subcommand, ...rest] = operands;
  const after = (word: string): ShellWord[] => {
    const index = rest.findIndex(({ text }) => text === word);
    return index === -1 ? [] : readOptions(rest.slice(index + 1), "", "operand").operands;
  };
  if (subcommand?.text === "bisect") return [{ words: after("run"), folder: "unknown" }];
  if (subcommand?.text === "submodule")
    return [{ script: joinWords(after("foreach")), folder: "unknown" }];
  if (subcommand?.text !== "rebase") return [];
  const execs = readOptions(rest, SYNTAXES.get("git rebase") ?? "").options.filter(({ names }) =>
    names.includes("-x"),
  );
  return execs.map(({ value }) => ({ script: value, folder: "unknown" }));
};

const evaluate: Runner = (args) => [
  { script: joinWords(args[0]?.text === "--" ? args.slice(1) : args), inPlace: true },
];

const trap: Runner = (args) => {
  const [script, signal] = readOptions(args, "l p", "operand").operands;
  return script && script.text !== "-" && (signal || script.splits)
    ? [{ script, folder: "unknown" }]
    : [];
};

const opaqueWith =
  (pattern: RegExp, why: string): Runner =>
  (args) =>
    args.some((word) => !word.known || pattern.test(word.text)) ? [{ why }] : [];

const RUNNERS: [names: RegExp, runner: Runner][] = [
  [/^(sh|r?bash|dash|ash|zsh|m?ksh)$/, shell],
  [/^(fish|t?csh|pwsh|powershell|cmd|nu)$/, otherShell],
  [/^(source|\.)$/, source],
  [/^eval$/, evaluate],
  [/^trap$/, trap],
  [/^env$/, env],
  [/^xargs$/, xargs],
  [/^find$/, find],
  [/^(su|runuser|script)$/, su],
  [/^git$/, git],
  [/^alias$/, opaqueWith(/=/, "an alias changes what a name runs")],
  [/^hash$/, opaqueWith(/^-\w*p/, "hash -p changes what a name runs")],
  [
    /^(parallel|tmux|screen|at|batch)$/,
    () => [{ why: "it runs commands that it builds or reads later" }],
  ],
];

/** What a command runs in turn. */
export function innerCommands(name: string, args: ShellWord[]): Inner[] {
  const key = programKey(name);
  const [, runner] = RUNNERS.find(([names]) => names.test(key)) ?? [];
  if (runner) return runner(args);
  if (!/^(npm|pnpm|yarn|bundle|poetry|uv)$/.test(key)) return unwrap(key, args);
  const { options, operands } = readOptions(args, SYNTAXES.get(key) ?? "", "operand");
  const inners = unwrap(`${key} ${operands[0]?.text}`, operands.slice(1));
  // Most of a package manager's own options pick another folder.
  return options.length > 0 ? inners.map((inner) => ({ ...inner, folder: "unknown" })) : inners;
}
