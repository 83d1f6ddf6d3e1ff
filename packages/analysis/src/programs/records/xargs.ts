import type { ShellWord } from "../../model/types.js";
import {
  concatenate,
  foundPathsIn,
  isLiteral,
  known,
  onlyItemIn,
  piecesOf,
  wordFrom,
} from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";
import { reading } from "./effects.js";
import { filesListedBy } from "./listed-files.js";
import { UNSURE_START } from "./wrapper.js";

/** Past this many items, input that the line spells out is treated as if it came at run time. */
const MAX_ITEMS = 20;

const HARMLESS_WITH_ANY_WORDS = /^(echo|cat|wc|grep|head|tail|nl|ls|stat|du|basename|dirname)$/;

export function xargs(): CommandRecord {
  return {
    options: `0|null a|arg-file= d|delimiter= E= e|eof? I= !i|replace? !J= !L= !l|max-lines? n|max-args=
      !o|open-tty P|max-procs= !p|interactive R= r|no-run-if-empty S= s|max-chars= t|verbose x|exit
      !process-slot-var= help version`,
    optionsComeFirst: true,
    runs: runWithInput,
    effects: (call) => reading(call.value("--arg-file")),
    readOnly: passesItemsPlainly,
  };
}

/** Whether the command gets the words that we list for it, or can do no harm with any others. */
function passesItemsPlainly({ has, operands: [program] }: Invocation): boolean {
  if (HARMLESS_WITH_ANY_WORDS.test(program?.text ?? "echo")) return true;
  // A space or a newline in the name of a file would start another word, which could be an option.
  if (!has("--null") || has("--delimiter")) return false;
  // GNU drops -I when -n follows it.
  return !(has("-I") && has("--max-args"));
}

function runWithInput(call: Invocation): NestedCommand[] {
  const command = call.operands.length > 0 ? call.operands : [known("echo")];
  const marker = call.value("-I", "-i", "-J");
  const isUnsure =
    call.hasUnlistedOption || marker?.known === false || (call.isUncertain && command[0]?.known);
  const commands = commandsFor(call, command, marker?.text || "{}").map((words) => ({ words }));
  return isUnsure ? [UNSURE_START, ...commands] : commands;
}

function commandsFor(call: Invocation, command: ShellWord[], marker: string): ShellWord[][] {
  const items = literalItems(call);
  const listing = listingOnStdin(call);
  if (call.has("-I", "-i", "-J")) {
    // Not every xargs fills in the name of the command, so such a name is left unknown.
    const spelled = command[0]?.text.includes(marker) ? undefined : items;
    const values = spelled ?? [listing ?? runTimeInput(call, marker, call.has("-J"))];
    return values.map((value) => command.map((word) => filledIn(word, marker, value)));
  }
  if (!items) {
    // A name with a space in it breaks into other words, so a listing does not say everything.
    const input = runTimeInput(call, "(the input of xargs)", true);
    return [listing ? [...command, listing, input] : [...command, input]];
  }
  if (call.has("--max-args")) return items.map((item) => [...command, item]);
  return [[...command, ...items]];
}

/** The items of input that the line spells out, if they are split and grouped in a plain way. */
function literalItems(call: Invocation): ShellWord[] | undefined {
  const input = call.stdin.text;
  if (call.has("-0", "-a", "-d", "-E", "-e", "-J", "-L", "-l", "-s")) return undefined;
  if ((call.value("--max-args")?.text ?? "1") !== "1") return undefined;
  const only = onlyItemIn(input);
  if (only) return [only];
  if (!input?.known || /["'\\]/.test(input.text)) return undefined;
  const items = input.text.match(call.has("-I", "-i") ? /\S.*/g : /\S+/g) ?? [];
  return items.length > 0 && items.length <= MAX_ITEMS ? items.map(known) : undefined;
}

/** A word for the input, which keeps what is known of the paths that `find` prints. */
function runTimeInput({ stdin, has }: Invocation, text: string, splits: boolean): ShellWord {
  const found = has("--arg-file") ? undefined : foundPathsIn(stdin.text);
  if (found) return wordFrom([{ ...found, text, splits }]);
  return wordFrom([{ kind: "unknown", text, splits, from: stdin.from }]);
}

/** A word for the files that the command before `xargs` lists, if it lists them in a plain way. */
function listingOnStdin({ stdin, has }: Invocation): ShellWord | undefined {
  const [source, other] = stdin.from;
  return !source || other || has("--arg-file") ? undefined : filesListedBy(source);
}

/** The word with `value` in the place of each `marker`, such as `{}`. */
export function filledIn(word: ShellWord, marker: string, value: ShellWord): ShellWord {
  if (!word.text.includes(marker)) return word;
  const parts = piecesOf(word).flatMap((piece) => {
    if (!isLiteral(piece)) return [wordFrom([piece])];
    return piece.text
      .split(marker)
      .flatMap((text, index) => (index === 0 ? [text] : [value, text]));
  });
  return concatenate(parts);
}
