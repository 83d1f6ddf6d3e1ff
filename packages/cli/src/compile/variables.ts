// Which environment variables a bundle reads. Codex gives a resident hook only those that are named.

const NAMED_VARIABLE = /\bprocess\.env\??(?:\.(\w+)|\.?\[["'](\w+)["']\])/g;
/** A pattern with a rest element or a computed key names only some of what it takes. */
const DESTRUCTURED_VARIABLES = /\{((?:(?!\.\.\.)[^{}[])*)\} = process\.env\b/g;
/** The ways to get hold of the whole environment, as esbuild prints them. */
const WHOLE_ENVIRONMENT = [
  /\bprocess\d*\??(?:\.env\b|\.?\[["']env["']\])/,
  /\benv\b[^{};]*\} (?:= process\d*\b|(?:from |= \w+\()["'](?:node:)?process["'])/,
];

/** The variables that the code reads by their names. */
export function variablesNamedIn(code: string): string[] {
  const names: string[] = [];
  for (const [, afterDot, inBrackets] of code.matchAll(NAMED_VARIABLE)) {
    names.push(afterDot ?? inBrackets ?? "");
  }
  for (const [, pattern = ""] of code.matchAll(DESTRUCTURED_VARIABLES)) {
    names.push(...(pattern.match(/(?<=^\s*|,\s*)\w+/g) ?? []));
  }
  return names;
}

/** Whether the code reaches the environment in any other way, as `process.env[name]` does. */
export function readsUnnamedVariables(code: string): boolean {
  const rest = code.replace(NAMED_VARIABLE, "").replace(DESTRUCTURED_VARIABLES, "");
  return WHOLE_ENVIRONMENT.some((pattern) => pattern.test(rest));
}
