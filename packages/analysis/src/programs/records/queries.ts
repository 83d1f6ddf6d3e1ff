// Programs and builtins that take their arguments as text or as names, and print no file's content.

import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { known, literal, wordFrom } from "../../model/words.js";
import type { CommandRecord, Invocation } from "../types.js";
import { possibleWrites, reading, writing } from "./effects.js";
import { type Family, helpersIn, withoutFiles } from "./family.js";
import { someText } from "./path-printers.js";
import { printsNamedVariables } from "./variables.js";

export const QUERIES: Family = {
  ls: () => ({
    options: `a|all A|almost-all d|directory F|classify h|human-readable i|inode L|dereference
      R|recursive r|reverse s|size color? sort= ignore= time-style=`,
    readOnly: "always",
  }),
  "stat df tr seq expr sleep yes": harmless,
  "which whereis type groups uname uptime nproc tty locale getconf": harmless,
  printenv: () => ({ ...harmless(), actions: printsNamedVariables }),
  "ps pgrep free sw_vers": harmless,
  "md5sum sha1sum sha256sum sha512sum shasum md5 cksum b2sum": harmless,
  // A list of names shows up in the error messages, so it counts as read.
  wc: () => readsList("l|lines w|words c|bytes m|chars files0-from=<"),
  du: () =>
    readsList("s|summarize h|human-readable d|max-depth= X|exclude-from=< exclude= files0-from=<"),
  file: () => ({
    options:
      "b|brief i|mime I mime-type mime-encoding L|dereference h k !f|files-from=< !m|magic-file= !C|compile e|exclude= F|separator=",
    effects: (call) => reading(call.values("--magic-file").flatMap(pathsInList)),
    readOnly: true,
  }),
  tree: () => ({
    options: `a d f i l x p s h u g D F C n r t v J L= P= I= dirsfirst noreport prune gitignore du
      charset= filelimit= !o= !R`,
    effects: (call) => [...writing(call.value("-o")), ...possibleWrites(call, [])],
    // tree goes on reading letters after one that takes a value.
    readOnly: ({ args }) => !args.some(({ text }) => /^-(?!-).*[oR]/.test(text)),
  }),
  date: () => ({
    options: "u|utc R|rfc-email I|iso-8601? rfc-3339= d|date= r|reference= v= j !f|file= !s|set=",
    effects: (call) => reading(call.values("--file")),
    prints: (call) => timeStamp(call) ?? someText("$(date)"),
    // Any other operand sets the clock, and so does the value of -d on an older BSD.
    readOnly: (call) =>
      call.operands.every(({ text }) => text.startsWith("+")) &&
      call.values("-d").every(({ text, known }) => known && !/^\d+$/.test(text)),
  }),
  hostname: () => ({
    ...withoutFiles("s|short f|fqdn i I"),
    prints: () => someText("$(hostname)"),
    readOnly: (call) => call.operands.length === 0,
  }),
  "test|[": () => ({
    parse: (args) => ({
      options: args.filter(isOperator).map(({ text }) => ({ names: [text] })),
      operands: args.filter((word) => !isOperator(word)),
      isUncertain: false,
    }),
    effects: () => [],
    readOnly: isPlainTest,
  }),
  "dirs unalias history disown whence help": takesText,
  man: () => ({ ...withoutFiles("P|pager="), runs: helpersIn("--pager") }),
  "info apropos whatis tldr lsof kill pkill killall pidof top clear tput logger": takesText,
  "ping dig nslookup host whois netstat ss systemctl journalctl service eza|exa lsblk": takesText,
  "apt|apt-get apt-cache dnf yum apk pacman gem winget choco": takesText,
  brew: () => ({
    subcommands: {
      "install reinstall uninstall|remove|rm upgrade list|ls info search": takesText(),
    },
  }),
};

/** No argument can make it change or run anything. */
function harmless(): CommandRecord {
  return { readOnly: "always" };
}

/** What `date +%s` and its like print: digits, which can be part of a name but not of a folder. */
function timeStamp({ args }: Invocation): ShellWord | undefined {
  const [format, extra] = args.filter(({ text }) => text !== "-u");
  if (!format?.known || extra || !/^\+(%[sYymdHMSFN][-_.TZ]?)+$/.test(format.text))
    return undefined;
  const parts = format.text.slice(1).split(/(%.)/);
  const pieces = parts.map((text, index): Piece => {
    const isConversion = index % 2 === 1;
    return isConversion
      ? { kind: "generated", text, standIn: text, glob: "[0-9]*" }
      : literal(text);
  });
  return wordFrom([...pieces, literal("\n")]);
}

/** It opens none of its arguments as a file, but is not known to be read-only. */
function takesText(): CommandRecord {
  return withoutFiles();
}

function readsList(options: string): CommandRecord {
  return { options, readOnly: "always" };
}

/** The paths in a list with colons between them. */
function pathsInList(list: ShellWord): ShellWord[] {
  return list.known ? list.text.split(":").map(known) : [list];
}

function isOperator({ text, known }: ShellWord): boolean {
  return known && /^-[a-zA-Z]+$/.test(text);
}

/** The shell evaluates the operand of `-v`, `-R` and `-t`, so no run-time word may become one. */
function isPlainTest({ args }: Invocation): boolean {
  return args.every((word, index) => {
    if (/^-[vRt]$|\w\[/.test(word.text)) return false;
    return word.known || (!word.splits && args[index + 1]?.known !== false);
  });
}
