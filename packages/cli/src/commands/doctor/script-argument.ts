import type { ShellCommand, ShellWord } from "@codex-kit/hooks/shell";

/** How an interpreter's arguments name its script. */
interface Interpreter {
  name: RegExp;
  /** The options after which no script follows, as the code is inline, a module or on stdin. */
  noScript?: RegExp;
  /** The options whose value is the next argument. */
  takesValue?: RegExp;
  /** It also takes subcommands or the names of tasks, so only a file's name counts as a script. */
  needsExtension?: boolean;
}

const SCRIPT_EXTENSION = /\.([cm]?[jt]sx?|py|rb|pl|php|lua|ps1|(ba|z)?sh)$/;

const NODE_LIKE = /^(node|nodejs|tsx|ts-node)$/;
const PRELOAD_OPTION = /^(-r|--require|--import)$/;

const INTERPRETERS: Interpreter[] = [
  {
    name: NODE_LIKE,
    noScript: /^(-[ep]+|--(eval|print|run|test)(=.*)?)$/s,
    takesValue: /^(-[rC]|--(require|import|(experimental-)?loader|env-file|conditions|tsconfig))$/,
  },
  { name: /^python[\d.]*$/, noScript: /^-[A-Za-z]*[cm]/, takesValue: /^-[WX]$/ },
  { name: /^(ba|z|da|k)?sh$/, noScript: /^-[a-z]*[cs]/, takesValue: /^[-+][a-z]*[oO]$/ },
  { name: /^(source|\.)$/ },
  { name: /^(ruby|perl|lua)$/, noScript: /^-[a-z]*[eE]/, takesValue: /^-[Ir]$/ },
  { name: /^php$/, noScript: /^-r/, takesValue: /^-[cd]$/ },
  { name: /^(pwsh|powershell)$/, noScript: /^-c(ommand)?$/i, needsExtension: true },
  { name: /^(bun|deno)$/, noScript: /^(-[ep]|--eval|eval|x|task)$/, needsExtension: true },
  { name: /^(uv|poetry|pipenv)$/, noScript: /^(-m|tool|python[\d.]*)$/, needsExtension: true },
];

/** The argument that names the script which this command runs, if it is an interpreter. */
export function scriptArgument({ name, args }: ShellCommand): ShellWord | undefined {
  const interpreter = INTERPRETERS.find((candidate) => candidate.name.test(name));
  if (!interpreter) return undefined;

  let previous = "";
  for (const word of args) {
    if (word.text === "-" || interpreter.noScript?.test(word.text)) return undefined;
    if (isScript(word.text, previous, interpreter)) return word;
    previous = word.text;
  }
  return undefined;
}

/** The modules that Node loads before its script. `options` are the arguments before the script. */
export function preloadedFiles(name: string, options: ShellWord[]): ShellWord[] {
  if (!NODE_LIKE.test(name)) return [];
  return options.filter(({ known }, index) => {
    const option = options[index - 1]?.text ?? "";
    return known && PRELOAD_OPTION.test(option);
  });
}

function isScript(word: string, previous: string, interpreter: Interpreter): boolean {
  if (word.startsWith("-") || interpreter.takesValue?.test(previous)) return false;
  if (SCRIPT_EXTENSION.test(word)) return true;
  if (interpreter.needsExtension) return false;
  // After a long option that we do not know, a bare word may be that option's value.
  return !/^--[\w-]+$/.test(previous) || word.includes("/");
}
