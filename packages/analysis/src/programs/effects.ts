// Collects what a command's records say that it does to files.
import type { ShellWord } from "../model/types.js";
import { type Interpretation, RecordedCall } from "./interpret.js";
import { optionTable } from "./options.js";
import type { ProgramEffect } from "./types.js";

/** The effects that the record gives. If it gives none, any argument may be a file that is used. */
export function effectsOf({ calls, unrecorded, nested }: Interpretation): ProgramEffect[] {
  const last = calls.at(-1);
  const ofOptions = calls.flatMap(effectsOfOptions);
  if (unrecorded || !last) return [...ofOptions, ...(unrecorded ?? []).map(mention)];
  if (last.record.effects) {
    const effects = last.record.effects(last);
    return [...effects, ...ofOptions, ...effectsIfMisread(last, effects)];
  }
  if (!last.record.runs)
    return last.record.readOnly ? ofOptions : [...ofOptions, ...last.args.map(mention)];
  const local = nested.filter(({ folder }) => folder !== "remote");
  return [...ofOptions, ...local.flatMap(({ suspects = [] }) => suspects.map(mention))];
}

function mention(file: ShellWord): ProgramEffect {
  return { kind: "mention", file };
}

/** The files of the options that the record marks with `<` or `>`. */
function effectsOfOptions({ record, options }: RecordedCall): ProgramEffect[] {
  const table = optionTable(record.options);
  return options.flatMap(({ names: [name = ""], value }) => {
    const kind = table.get(name)?.file;
    return kind && value && value.text !== "-" ? [{ kind, file: value }] : [];
  });
}

/**
 * No list of options is complete. One that is missing may take the next word as its value, or may be
 * a switch that we took for an abbreviation. What the command does to other files then is in doubt.
 */
function effectsIfMisread(call: RecordedCall, effects: ProgramEffect[]): ProgramEffect[] {
  if (call.ambiguous.length === 0) return [];
  const ambiguous = new Set(call.ambiguous);
  const args = call.args.filter((word) => !ambiguous.has(word));
  const other = new RecordedCall(call.record, call.name, args, call.parent ?? call);

  const written = new Set(args);
  const keyOf = ({ kind, file }: ProgramEffect): string => `${kind} ${file.text}`;
  const listed = new Set(effects.map(keyOf));
  const others = call.record.effects?.(other) ?? [];
  const added = others.filter((effect) => written.has(effect.file) && !listed.has(keyOf(effect)));
  return added.map((effect) => ({ ...effect, doubt: "option" }));
}
