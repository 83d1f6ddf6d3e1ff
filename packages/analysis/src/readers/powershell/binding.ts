// Gives the arguments of a call to the parameters of a function, a block or a script.

import { evaluate } from "./evaluate.js";
import { listValue } from "./lists.js";
import type { Scope } from "./scope.js";
import type { Node } from "./syntax/tree.js";
import type { Argument } from "./values.js";
import { derivedValue, textValue, type Value } from "./values.js";

/** With no `args`, the parameters are not known. */
export function bindParameters(body: Node[], args: Argument[] | undefined, scope: Scope): void {
  const { variables } = scope.session;
  const parameters = body.find((statement) => statement.type === "parameters")?.parameters ?? [];
  const given = args ?? [];
  // After a name, only the parameter's type would tell a switch from one that takes the next value.
  const firstNamed = given.findIndex(({ parameter, isSplat }) => parameter || isSplat);
  const isPositional = args !== undefined && firstNamed === -1;
  const leading = isPositional ? given : given.slice(0, firstNamed);

  let position = 0;
  for (const { name, initial } of parameters) {
    scope.trace.countWords(isPositional ? 1 : given.length);
    const initialValue = initial && evaluate(initial, scope);
    // The default is sure to apply only if no name or splat could have set the parameter.
    const fallback = isPositional ? initialValue : undefined;
    const index = isPositional ? -1 : indexOfName(given, name);
    const value = index === -1 ? leading[position++]?.value : namedValue(given, index);
    variables.set(name, value ?? fallback ?? "unknown");
  }
}

/** Where a parameter's name, or an abbreviation of it, stands among the arguments. */
function indexOfName(args: Argument[], name: string): number {
  const fullName = `-${name.toLowerCase()}`;
  return args.findIndex(
    ({ parameter }) => parameter && fullName.startsWith(parameter.toLowerCase()),
  );
}

function namedValue(args: Argument[], index: number): Value | undefined {
  const next = args[index + 1];
  return args[index]?.value ?? (next?.parameter ? undefined : next?.value);
}

/** The value of `$args`. It is known only in a block that declares no parameters. */
export function argumentsValue(body: Node[], args: Argument[] | undefined, scope: Scope): Value {
  const takesAll = args !== undefined && body[0]?.type !== "parameters";
  if (!takesAll || args.some(({ isSplat }) => isSplat)) return derivedValue("$args");
  scope.trace.countWords(args.length);
  const elements = args.flatMap(({ parameter, value }) => [
    ...(parameter ? [textValue(parameter)] : []),
    ...(value ? [value] : []),
  ]);
  return { ...listValue(elements, scope), arguments: args };
}
