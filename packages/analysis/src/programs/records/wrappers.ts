// The system's programs that run a command as another user, or with other limits or variables.
import type { ShellAssignment, ShellWord } from "../../model/types.js";
import { anyWords, known } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";
import { writing } from "./effects.js";
import { DIGITS, type Family, loadsOperand } from "./family.js";
import { tokensOf, withoutQuotes } from "./tokens.js";
import {
  always,
  splitAssignments,
  UNSURE_START,
  unknownFolder,
  unwrap,
  wrapper,
} from "./wrapper.js";

export const WRAPPERS: Family = {
  builtin: () => wrapper({ isBuiltin: true, readOnly: true }),
  command: () =>
    wrapper({ options: "p v V", idleWith: ["-v", "-V"], isBuiltin: true, readOnly: true }),
  exec: () => wrapper({ options: "c l a=" }),
  "noglob nocorrect": () => wrapper({ isBuiltin: true }),
  repeat: () => wrapper({ skips: 1 }),
  env,
  sudo,
  sudoedit: () => ({ options: "u|user= g|group=", effects: (call) => writing(call.operands) }),
  doas: () => wrapper({ options: "n s L u= C= a=", startsShell: (call) => call.has("-s") }),
  pkexec: () => wrapper({ options: "u|user= keep-cwd", hasMoreOptions: true }),
  "gosu su-exec": () => wrapper({ skips: 1, hasMoreOptions: true }),
  "su runuser": switchUser,
  script,
  nice: () => wrapper({ options: `n|adjustment= ${DIGITS}`, readOnly: true }),
  ionice: () => wrapper({ options: "c|class= n|classdata= t|ignore p|pid=", idleWith: ["-p"] }),
  time: () =>
    wrapper({
      options: "p|portability v|verbose !a|append q|quiet l h f|format= !o|output=",
      effects: (call) => writing(call.value("-o")),
      readOnly: true,
    }),
  timeout: () =>
    wrapper({
      options: "s|signal= k|kill-after= v|verbose p|preserve-status f|foreground",
      skips: 1,
      readOnly: true,
    }),
  stdbuf: () => wrapper({ options: "i|input= o|output= e|error=" }),
  setsid: () => wrapper({ options: "c|ctty f|fork w|wait" }),
  taskset: () => wrapper({ options: "a|all-tasks c|cpu-list p|pid", skips: 1, idleWith: ["-p"] }),
  chrt: () =>
    wrapper({ options: "b|batch f|fifo i|idle o|other r|rr p|pid", skips: 1, idleWith: ["-p"] }),
  chroot: () =>
    wrapper({
      options: "userspec= groups= skip-chdir",
      skips: 1,
      startsShell: always,
      folder: unknownFolder,
    }),
  unshare: () =>
    wrapper({
      options: "m|mount? n|net? p|pid? U|user? u|uts? i|ipc? f|fork r|map-root-user mount-proc?",
      startsShell: always,
    }),
  nsenter: () =>
    wrapper({ options: "t|target= a|all m n p u i U", startsShell: always, folder: unknownFolder }),
  flock,
  strace: () =>
    wrapper({
      options: "f c C r t T v x y q e= o= s= p= P=",
      effects: (call) => writing(call.value("-o")),
    }),
  watch: () =>
    wrapper({
      options: `n|interval= d|differences? t|no-title b|beep e|errexit g|chgexit c|color x|exec
        p|precise w|no-wrap`,
      joins: (call) => !call.has("--exec"),
    }),
  caffeinate: () => wrapper({ options: "d i m s u t= w=" }),
  "xvfb-run": () => wrapper({ options: "a|auto-servernum s|server-args= n|server-num=" }),
  "nohup unbuffer busybox": () => wrapper(),
  "chronic fakeroot eatmydata torsocks proxychains proxychains4 rlwrap valgrind ltrace toybox":
    () => wrapper({ hasMoreOptions: true }),
  arch: () =>
    wrapper({
      options: "-arm64 -arm64e -x86_64 -i386 -arch= c d= e=",
      hasMoreOptions: true,
      readOnly: (call) => call.args.length === 0,
    }),
  xcrun: () =>
    wrapper({
      options: "sdk|-sdk= toolchain= f|find r|run l|log v|verbose n|no-cache show-sdk-path",
      idleWith: ["--find"],
      hasMoreOptions: true,
    }),
};

function sudo(): CommandRecord {
  return wrapper({
    options: `A|askpass b|background B|bell E preserve-env? e|edit H|set-home i|login K k l|list
      n|non-interactive N|no-update P|preserve-groups S|stdin s|shell V v|validate C|close-from=
      D|chdir= g|group= h|host= p|prompt= R|chroot= r|role= t|type= T|command-timeout=
      U|other-user= u|user=`,
    idleWith: ["--list", "--validate", "-V", "--edit"],
    startsShell: (call) => call.has("--shell", "--login"),
    folder: (call) => call.value("--chdir") ?? (call.has("--login", "-R") ? "unknown" : undefined),
    takesAssignments: true,
    effects: (call) => (call.has("--edit") ? writing(call.operands, { how: "edit" }) : []),
  });
}

function env(): CommandRecord {
  return {
    options: `i|ignore-environment 0|null v|debug u|unset= C|chdir= S|split-string= a|argv0= P=
      default-signal? ignore-signal? block-signal? help version`,
    optionsComeFirst: true,
    runs: runWithEnv,
    actions: (call) => {
      // With no program to run, it prints the variables.
      const { words } = splitAssignments(call.operands.slice(1));
      return words.length > 0 ? loadsOperand(call) : [];
    },
  };
}

function runWithEnv(call: Invocation): NestedCommand[] {
  const split = call.values("--split-string")[0];
  if (split) return [{ words: [known("env"), ...withSplitString(call, split)] }];

  const rest = call.operands[0]?.text === "-" ? call.operands.slice(1) : call.operands;
  const { words, assignments: set = [] } = splitAssignments(rest);
  const assignments = [...call.values("--unset").map(unsetting), ...set];
  const isUnsure = call.hasUnlistedOption || (call.isUncertain && rest[0]?.known);
  const nested: NestedCommand[] = isUnsure ? [UNSURE_START] : [];
  if (words.length > 0) nested.push({ words, assignments, folder: call.value("--chdir") });
  return nested;
}

function unsetting({ text }: ShellWord): ShellAssignment {
  return { name: text, value: known(""), isUnset: true };
}

/** The arguments of `env`, with the words of the first `-S` string in its place. */
function withSplitString(call: Invocation, split: ShellWord): ShellWord[] {
  const isHolder = (word: ShellWord): boolean =>
    word === split || (/^(-[a-z0]*S|--s)./.test(word.text) && word.text.endsWith(split.text));
  const after = call.args.slice(call.args.findIndex(isHolder) + 1);
  const folder = call.value("--chdir");
  const before = folder ? [known("-C"), folder] : [];
  return [...before, ...splitLikeEnv(split), ...after];
}

function splitLikeEnv(word: ShellWord): ShellWord[] {
  if (!word.known) return [anyWords(word.text)];
  const words: ShellWord[] = [];
  for (const token of tokensOf(word.text)) {
    if (token.startsWith("#")) break;
    const isExpanded = /[\\$]/.test(token);
    words.push(isExpanded ? anyWords(token) : known(withoutQuotes(token)));
  }
  return words;
}

function switchUser(): CommandRecord {
  return {
    options: `c|command|session-command= s|shell= g|group= G|supp-group= u|user= l|login
      m|p|preserve-environment w|whitelist-environment=`,
    runs: (call) => {
      if (call.has("--user")) return [{ words: call.operands }];
      return [{ script: call.value("--command") ?? "stdin", folder: "unknown" }];
    },
  };
}

function script(): CommandRecord {
  return {
    options: "c|command= a|append e|return f|flush q|quiet T|log-timing= O|log-out= I|log-in= B=",
    runs: (call) => {
      const [file, name] = call.operands;
      // On BSD, the command follows the file.
      if (file && name && !call.has("--command")) {
        return [{ words: call.args.slice(call.args.indexOf(name)) }];
      }
      return [{ script: call.value("--command") ?? "stdin" }];
    },
    effects: (call) =>
      writing([...call.operands.slice(0, 1), ...call.values("-T", "-O", "-I", "-B")]),
  };
}

function flock(): CommandRecord {
  return {
    options: `s|shared x|e|exclusive n|nb|nonblock o|close u|unlock F|no-fork w|wait|timeout=
      E|conflict-exit-code= c|command= help version`,
    optionsComeFirst: true,
    runs: (call) => {
      // The option comes after the file.
      const [, option, code] = call.operands;
      if (code && /^(-c|--command)$/.test(option?.text ?? "")) return [{ script: code }];
      return unwrap(call, { skips: 1, scriptOption: "--command" });
    },
  };
}
