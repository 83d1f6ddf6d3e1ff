// The variables with which a command of the line starts.
import type { Analysis, Command, LineAssignment } from "@codex-kit/hooks/files";
import type { ShellWord } from "@codex-kit/hooks/shell";
import { remembered } from "./remembered.js";

/**
 * The values that a variable may have for a command. One that is not set has an empty value.
 *
 * @param inherited Its value when the line starts.
 */
export function valuesOfVariable(
  call: Analysis,
  command: Command,
  name: string,
  inherited?: string,
): ShellWord[] {
  const position = positionOf(call, command);
  const own = command.assignments.findLast((assignment) => assignment.name === name);
  // In `A=1 sh -c 'A=2; command'`, only what the line sets inside that shell comes after `own`.
  const carrier = own && command.wrappers.find(({ assignments }) => assignments.includes(own));
  const start = own ? positionOf(call, carrier ?? command) : -1;
  const isInEnvironment = own ? !own.isUnset : inherited !== undefined;

  const values: ShellWord[] = [];
  const assignments = assignmentsByName(call).get(name) ?? [];
  const last = assignments.findLastIndex(({ commandsBefore }) => commandsBefore <= position);
  for (let index = last; index >= 0; index--) {
    const { value, commandsBefore, sureUntil, isExported } = assignments[index] as LineAssignment;
    if (commandsBefore <= start) break;
    values.push(value);
    const isInForce = sureUntil === undefined || position < sureUntil;
    if (isInForce && (isExported || isInEnvironment)) return values;
  }
  return [...values, own?.value ?? { text: inherited ?? "", known: true }];
}

/** A suspected command is not listed, but the one among whose arguments it stands is. */
function positionOf(call: Analysis, command: Command): number {
  const positions = positionsOf(call);
  const listed = [...command.wrappers, command].findLast((one) => positions.has(one));
  return positions.get(listed ?? command) ?? call.commands.length;
}

const positionsOf = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  return new Map(commands.map((command, position) => [command, position]));
});

const assignmentsByName = /*@__PURE__*/ remembered(({ assignments }: Analysis) => {
  const byName = new Map<string, LineAssignment[]>();
  for (const assignment of assignments) {
    const earlier = byName.get(assignment.name);
    if (earlier) earlier.push(assignment);
    else byName.set(assignment.name, [assignment]);
  }
  return byName;
});
