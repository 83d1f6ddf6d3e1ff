// Programs that build commands from their input, or start them later or somewhere else.
import type { ShellWord } from "../../model/types.js";
import { joinWords, known } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";
import { valuesAfter } from "./effects.js";
import { doing, type Family } from "./family.js";
import { fd, find } from "./find.js";
import { xargs } from "./xargs.js";

const RUNS_LATER: NestedCommand = { opaque: "it runs commands that it builds or reads later" };

/** The commands of tmux that only show, select or close something. */
const QUIET_TMUX_COMMAND =
  /^(ls|ls[wpcbk]|list-\w+|has(-session)?|show(-\w+)?|capture-?p(ane)?|display(-message)?|info|kill-\w+|select-\w+|rename-\w+|resize-\w+|clear-history)$/;

export const LAUNCHERS: Family = {
  xargs,
  find,
  "fd|fdfind": fd,
  tmux,
  screen: () => runsLaterUnless(/^(-ls|-list|-wipe|-v|--version)$/),
  "at batch": () => runsLaterUnless(/^-[lrdcV]$/),
  parallel: () => runsLaterUnless(/^--(version|help)$/),
  concurrently: () => ({
    options: "n|names= c|prefix-colors= p|prefix= s|success= m|max-processes=",
    runs: ({ operands }) => operands.map((script) => ({ script })),
  }),
  ssh: () => ({
    options: "B= b= c= D= E= e= F= I= i= J= L= l= m= O= o= P= p= Q= R= S= W= w=",
    optionsComeFirst: true,
    actions: doing({ kind: "sends" }),
    runs: ({ operands, values }) => {
      const command = operands.slice(1);
      const helpers = valuesAfter(/^\w+command[= ]/i, values("-o"));
      return [{ suspects: [...command, joinWords(command), ...helpers], folder: "remote" }];
    },
    runsElsewhere: ({ operands: [host, ...command] }) => ({
      script: command.length > 0 ? joinWords(command) : "stdin",
      scope: host ? [host] : [],
    }),
  }),
};

/** The command may stand among the words, or be quoted as one of them. */
function runsLater(words: ShellWord[]): NestedCommand[] {
  const quoted = words.find(({ text }) => /\s/.test(text));
  const suspects = quoted ? [known("-c"), quoted] : words;
  return [RUNS_LATER, { suspects, folder: "unknown" }];
}

function runsLaterUnless(idle: RegExp): CommandRecord {
  return {
    runs: ({ args }) => (idle.test(args[0]?.text ?? "") ? [] : runsLater(args)),
    effects: () => [],
  };
}

function tmux(): CommandRecord {
  return {
    options: "2 u v V|version !C !D !l !N !c= !f= L= S= T=",
    // Its commands have no records, but the options after one are still tmux's own.
    subcommands: {},
    runs: (call) => (isQuietTmux(call) ? [] : runsLater(call.operands)),
    effects: () => [],
  };
}

function isQuietTmux({ operands, has }: Invocation): boolean {
  const [command] = operands;
  if (has("-c", "-f", "-C")) return false;
  if (!command) return has("-V");
  // A semicolon starts another command, and a format runs what stands in `#(…)`.
  const hidesCommand = operands.some(({ text, splits }) => splits || /;$|#\(/.test(text));
  return QUIET_TMUX_COMMAND.test(command.text) && !hidesCommand;
}
