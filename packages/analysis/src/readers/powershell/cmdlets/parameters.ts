// Binds a cmdlet's arguments to its parameters, as PowerShell does.

import type { ShellWord, WordRole } from "../../../model/types.js";
import type { ShellArguments, ShellOption } from "../../../programs/types.js";
import type { CmdletRecord } from "./types.js";

interface Parameter {
  /** With their dashes. The first is its own name. */
  names: string[];
  takesValue: boolean;
}

const COMMON = `Verbose|vb Debug|db ErrorAction|ea= WarningAction|wa= InformationAction|infa=
  ProgressAction|proga= ErrorVariable|ev= WarningVariable|wv= InformationVariable|iv=
  OutVariable|ov= OutBuffer|ob= PipelineVariable|pv=`;

/** So that a question about `rm --recursive --force` is also one about `Remove-Item`. */
const UNIX_SPELLINGS: Record<string, string[]> = {
  "-Recurse": ["-r", "-R", "--recursive"],
  "-Force": ["-f", "--force"],
};

const PARAMETERS = /*@__PURE__*/ new Map<string, Parameter[]>();

function roleOf(word: ShellWord | undefined): WordRole | undefined {
  return word && (word.role ?? "value");
}

export function parametersIn(notation: string): Parameter[] {
  let parameters = PARAMETERS.get(notation);
  if (!parameters) {
    const entries = notation.match(/\S+/g) ?? [];
    parameters = entries.map((entry) => {
      const spellings = entry.replace("=", "").split("|");
      return { names: spellings.map((name) => `-${name}`), takesValue: entry.endsWith("=") };
    });
    PARAMETERS.set(notation, parameters);
  }
  return parameters;
}

/** A whole name wins over an abbreviation, and a cmdlet's own parameters over the common ones. */
function findParameter(written: string, notation = ""): Parameter | undefined {
  const start = written.toLowerCase();
  const own = parametersIn(notation);
  const common = parametersIn(COMMON);
  const exact = [...own, ...common].find(({ names }) =>
    names.some((name) => name.toLowerCase() === start),
  );
  if (exact) return exact;

  const fits = ({ names }: Parameter): boolean =>
    names.some((name) => name.toLowerCase().startsWith(start));
  const candidates = own.some(fits) ? own.filter(fits) : common.filter(fits);
  return candidates.length === 1 ? candidates[0] : undefined;
}

function spellingsOf(names: string[]): string[] {
  const unix = UNIX_SPELLINGS[names[0] as string] ?? [];
  return [...new Set([...names, ...names.map((name) => name.toLowerCase()), ...unix])];
}

/** Each value is an option under its parameter's name. One with no name is an operand as well. */
export function bindArguments(
  record: CmdletRecord,
  args: ShellWord[],
): ShellArguments & { hasUnlistedOption: boolean } {
  const options: ShellOption[] = [];
  const positional: ShellWord[][] = [];
  let isUncertain = false;
  let hasUnlistedOption = false;
  let next = 0;
  const takeList = (): ShellWord[] => {
    const start = next++;
    while (roleOf(args[next]) === "next-item") next++;
    return args.slice(start, next);
  };

  while (next < args.length) {
    const role = roleOf(args[next]);
    const list = takeList();
    if (role === "splat") isUncertain = true;
    if (role === "value") positional.push(list);
    if (role !== "parameter") continue;

    const written = (list[0] as ShellWord).text;
    const parameter = findParameter(written, record.parameters);
    if (!parameter && record.parameters !== undefined) hasUnlistedOption = true;
    const names = spellingsOf([...(parameter?.names ?? []), written]);
    const following = roleOf(args[next]);
    const hasValue = following === "attached" || (following === "value" && parameter?.takesValue);
    if (!hasValue) options.push({ names });
    else for (const value of takeList()) options.push({ names, value });
  }

  const byPosition = bindPositions(record, options, positional);
  return {
    options: [...options, ...byPosition],
    operands: positional.flat(),
    isUncertain,
    hasUnlistedOption,
  };
}

/** Values beyond the last position make the cmdlet fail, or go to it. They count as going to it. */
function bindPositions(
  record: CmdletRecord,
  named: ShellOption[],
  lists: ShellWord[][],
): ShellOption[] {
  const taken = new Set(named.map(({ names }) => names[0]));
  if (taken.has("-LiteralPath")) taken.add("-Path").add("-FilePath");
  const free = parametersIn(record.positions ?? "").filter(({ names }) => !taken.has(names[0]));
  return lists.flatMap((list, index) => {
    const position = (free[index] ?? free.at(-1))?.names[0];
    if (!position) return [];
    const names = spellingsOf(findParameter(position, record.parameters)?.names ?? [position]);
    return list.map((value) => ({ names, value }));
  });
}
