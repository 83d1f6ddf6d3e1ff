// Finds the parameters and the body of a function or a loop, so that the body can be read again
// with the values that it is given.
import { CLOSING, type Cursor, type Token } from "./tokens.js";
import { type Arguments, UNKNOWN, type Value } from "./values.js";

/** A longer body is only read where it stands. That keeps time linear. */
const MAX_BODY_TOKENS = 300;

export interface Parameter {
  name: string;
  /** The arguments that it collects: `*args` and `...args` take the further ones, and `**kwargs` the named. */
  takes?: "further" | "named";
  /** The tokens of its default value. */
  fallback: Token[];
}

/** The parameters between a pair of brackets, given without the brackets. */
export function parametersIn(tokens: Token[]): Parameter[] {
  const groups: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += nestingOf(token);
    if (depth === 0 && isSign(token, ",")) groups.push([]);
    else if (token.kind !== "newline") groups.at(-1)?.push(token);
  }
  return groups.map((group) => {
    const [first, second] = group;
    const isRest = isSign(first, "*") || isSign(first, "...");
    if (isRest && isSign(second, "*"))
      return { name: group[2]?.text ?? "", takes: "named", fallback: [] };
    if (isRest) return { name: second?.text ?? "", takes: "further", fallback: [] };
    const equals = group.findIndex((token) => isSign(token, "="));
    return { name: first?.text ?? "", fallback: equals === -1 ? [] : group.slice(equals + 1) };
  });
}

/** The value of each parameter in one call. `evaluate` gives that of a default. */
export function bind(
  parameters: Parameter[],
  { positional, named }: Arguments,
  evaluate: (tokens: Token[]) => Value,
): [string, Value][] {
  let isPastRest = false;
  return parameters.map(({ name, takes, fallback }, index) => {
    if (takes === "named") return [name, { kind: "table", entries: named }];
    if (takes === "further") {
      isPastRest = true;
      return [name, { kind: "list", items: positional.slice(index) }];
    }
    const given = named.get(name) ?? (isPastRest ? undefined : positional[index]);
    return [name, given ?? (fallback.length > 0 ? evaluate(fallback) : UNKNOWN)];
  });
}

/**
 * The body that starts at `position`: an indented block, a block in braces, or one expression.
 * @param start The position of the statement's first token.
 */
export function bodyAt(tokens: Token[], position: number, start: number): Token[] | undefined {
  const rest = tokens.slice(position, position + MAX_BODY_TOKENS);
  const isBlock = isSign(rest[0], ":");
  const indent = tokens[start - 1]?.indent ?? 0;
  let depth = 0;
  for (const [index, token] of rest.entries()) {
    depth += nestingOf(token);
    if (depth > 0) continue;
    if (depth < 0) return rest.slice(isBlock ? 1 : 0, index);
    if (isBlock) {
      const isBlank = rest[index + 1]?.kind === "newline";
      if ((token.indent ?? indent + 1) <= indent && !isBlank) return rest.slice(1, index);
    } else if (isSign(rest[0], "{")) {
      return rest.slice(1, index);
    } else if (token.kind === "newline" || isSign(token, ";") || isSign(token, ",")) {
      return rest.slice(0, index);
    }
  }
  return rest.length < MAX_BODY_TOKENS ? rest.slice(isBlock ? 1 : 0) : undefined;
}

/** The tokens of the parameters that start at the cursor with `(`. The cursor moves past them. */
export function takeParameters(cursor: Cursor): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  do {
    const token = cursor.next();
    if (!token) break;
    depth += nestingOf(token);
    tokens.push(token);
  } while (depth > 0 && tokens.length < MAX_BODY_TOKENS);
  return tokens.slice(1, -1);
}

function isSign(token: Token | undefined, text: string): boolean {
  return token?.kind === "sign" && token.text === text;
}

function nestingOf({ kind, text }: Token): number {
  if (kind !== "sign") return 0;
  if (text in CLOSING) return 1;
  return ")]}".includes(text) ? -1 : 0;
}
