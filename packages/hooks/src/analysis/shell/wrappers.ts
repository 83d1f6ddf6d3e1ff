import { findOption, readOptions } from "./options.js";
import type { ShellWord } from "./types.js";
import { joinWords, startOf } from "./words.js";

/** Something that a command runs in turn. */
export interface Inner {
  words?: ShellWord[];
  /** Shell code. */
  script?: ShellWord;
  /** It runs whatever shell code comes on stdin. */
  readsScript?: boolean;
  /** Why we cannot tell what it runs. */
  why?: string;
  /** Where it runs, if not here. */
  folder?: ShellWord | "unknown";
  /** It runs in the calling shell, so its `cd` lasts. */
  inPlace?: boolean;
}

/** A program that runs the command in its arguments. Lists of options are space-separated. */
interface Wrapper {
  /** All its options: after one that is not here, we cannot be sure where the command starts. */
  syntax: string;
  /** How many operands come before the command. */
  operands?: number;
  /** Options with which it runs nothing. */
  idle?: string;
  /** The option whose value is shell code. */
  script?: string;
  /** With no command it starts a shell: always, or with one of these options. */
  shell?: true | string;
  /** The option whose value is the command's folder, or `true` if that is always elsewhere. */
  folder?: true | string;
  takesVariables?: boolean;
  /** Its operands are joined and given to a shell. */
  joins?: boolean;
  inPlace?: boolean;
}

const NPX: Wrapper = {
  syntax: "y|yes no no-install q|quiet p|package= c|call= w|workspace= bun",
  script: "-c",
};
const PLAIN: Wrapper = { syntax: "" };

const WRAPPERS: Record<string, Wrapper> = {
  builtin: { syntax: "", inPlace: true },
  command: { syntax: "p v V", idle: "-v -V", inPlace: true },
  exec: { syntax: "c l a=" },
  sudo: {
    syntax: `A|askpass b|background B|bell E preserve-env? e|edit H|set-home i|login K k l|list n|non-interactive
      P|preserve-groups S|stdin s|shell V v|validate C|close-from= D|chdir= g|group= h|host= p|prompt= R|chroot=
      r|role= t|type= T|command-timeout= U|other-user= u|user=`,
    idle: "-l -v -V -e",
    shell: "-s -i",
    folder: "-D",
    takesVariables: true,
  },
  doas: { syntax: "n s L u= C= a=", shell: "-s" },
  nice: { syntax: "n|adjustment= 0 1 2 3 4 5 6 7 8 9" },
  ionice: { syntax: "c|class= n|classdata= t|ignore p|pid=", idle: "-p" },
  time: { syntax: "p|portability v|verbose a|append q|quiet l f|format= o|output=" },
  timeout: {
    syntax: "s|signal= k|kill-after= v|verbose p|preserve-status f|foreground",
    operands: 1,
  },
  stdbuf: { syntax: "i|input= o|output= e|error=" },
  setsid: { syntax: "c|ctty f|fork w|wait" },
  taskset: { syntax: "a|all-tasks c|cpu-list p|pid", operands: 1, idle: "-p" },
  chrt: { syntax: "b|batch f|fifo i|idle o|other r|rr p|pid", operands: 1, idle: "-p" },
  chroot: { syntax: "userspec= groups= skip-chdir", operands: 1, shell: true, folder: true },
  unshare: { syntax: "m|mount? n|net? p|pid? U|user? f|fork r|map-root-user", shell: true },
  nsenter: { syntax: "t|target= a|all m n p u i U", shell: true, folder: true },
  flock: {
    syntax: "s|shared x|e|exclusive n|nonblock o|close u|unlock w|timeout= E= c|command=",
    operands: 1,
    script: "-c",
  },
  strace: { syntax: "f c t T y q e= o= s= p= P=" },
  watch: {
    syntax: "n|interval= d|differences? t|no-title b|beep e|errexit g|chgexit c|color x|exec p",
    joins: true,
  },
  caffeinate: { syntax: "d i m s u t= w=" },
  "xvfb-run": { syntax: "a|auto-servernum s|server-args= n|server-num=" },
  nohup: PLAIN,
  unbuffer: PLAIN,
  busybox: PLAIN,
  npx: NPX,
  bunx: NPX,
  "npm exec": NPX,
  "npm x": NPX,
  "pnpm exec": PLAIN,
  "pnpm dlx": PLAIN,
  "yarn exec": { syntax: "", joins: true },
  "yarn dlx": NPX,
  "bundle exec": PLAIN,
  "poetry run": PLAIN,
  "uv run": {
    syntax:
      "with= p|python= extra= group= package= project= directory= frozen locked no-sync q|quiet m|module",
    folder: "--directory",
  },
};

/** Some file systems ignore case, and Windows adds an extension. */
export function programKey(name: string): string {
  return name.toLowerCase().replace(/\.exe$/, "");
}

/** The command after any `NAME=value` words. */
export function afterVariables(words: ShellWord[]): Inner[] {
  const first = words.findIndex((word) => !startOf(word).includes("="));
  return first === -1 ? [] : [{ words: words.slice(first) }];
}

export const UNSURE_START: Inner = {
  why: "an option or a run-time value hides where the wrapped command starts",
};

export function unwrap(key: string, args: ShellWord[]): Inner[] {
  if (!Object.hasOwn(WRAPPERS, key)) return [];
  const wrapper = WRAPPERS[key] as Wrapper;
  const syntax = `${wrapper.syntax} help version`;
  const reading = readOptions(args, syntax, "operand");
  const given = (names: unknown): ShellWord | boolean => {
    const option = typeof names === "string" ? findOption(reading, ...names.split(" ")) : undefined;
    return option?.value ?? (option !== undefined || names === true);
  };
  if (given(wrapper.idle) || given("--help --version")) return [];

  const rest = reading.operands.slice(wrapper.operands ?? 0);
  // flock takes its -c after the file.
  const script =
    given(wrapper.script) ||
    (wrapper.script && /^(-c|--command)$/.test(rest[0]?.text ?? "") && rest[1]);
  let inners: Inner[] = wrapper.takesVariables
    ? afterVariables(rest)
    : rest.length > 0
      ? [{ words: rest }]
      : [];
  if (typeof script === "object") inners = [{ script }];
  else if (inners.length === 0 && given(wrapper.shell)) inners = [{ readsScript: true }];
  else if (inners.length > 0 && wrapper.joins && !given("-x"))
    inners = [{ script: joinWords(rest) }];

  const moved = given(wrapper.folder) || (key === "sudo" && given("-i"));
  const folder = moved === true ? "unknown" : moved || undefined;
  // An unknown name is reported when that command is read.
  const isUnsure = reading.unlisted || (reading.isUncertain && rest[0]?.known !== false);
  return [
    ...(isUnsure ? [UNSURE_START] : []),
    ...inners.map((inner): Inner => ({ ...inner, folder, inPlace: wrapper.inPlace })),
  ];
}
