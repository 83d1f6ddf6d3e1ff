// The commands that move the shell to another folder, in Bash and in PowerShell.
import type { AnalysedCommand } from "@codex-kit/hooks/files";
import { argumentsOf, type ShellWord } from "@codex-kit/hooks/shell";
import { programOf, valuesOf } from "./commands.js";

/** Says how a command changes the folder, if it does. `push` saves the folder that `pop` returns to. */
function kindOfChange(command: AnalysedCommand): "set" | "push" | "pop" | undefined {
  const program = programOf(command);
  if (/^(cd|chdir|sl|set-location)$/.test(program)) return "set";
  if (/^(pushd|push-location)$/.test(program)) return "push";
  return /^(popd|pop-location)$/.test(program) ? "pop" : undefined;
}

export function changesFolder(command: AnalysedCommand): boolean {
  return kindOfChange(command) !== undefined;
}

/** The folder that such a command is given, if it names one. */
export function destinationOf(command: AnalysedCommand): ShellWord | undefined {
  const given = argumentsOf(command);
  if (!given) return undefined;
  const [named] = valuesOf(given, "-Path", "-LiteralPath");
  return named ?? given.operands[0];
}

/** The changes of folder among these commands that no later `popd` undoes. */
export function lastingChanges(commands: AnalysedCommand[]): AnalysedCommand[] {
  const changes: AnalysedCommand[] = [];
  const indexesOfPushes: number[] = [];
  for (const command of commands) {
    const kind = kindOfChange(command);
    if (kind === "push") indexesOfPushes.push(changes.length);
    if (kind === "push" || kind === "set") changes.push(command);
    if (kind === "pop") changes.splice(indexesOfPushes.pop() ?? changes.length);
  }
  return changes;
}
