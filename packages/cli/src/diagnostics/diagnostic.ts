import { UserError } from "../errors.js";
import { oneLine } from "../terminal.js";
import { MESSAGES } from "./messages.js";
import type { Wording } from "./wording.js";

export type Code = keyof typeof MESSAGES;

/** A fault, as data. `doctor --json` prints these. */
export interface Diagnostic extends Wording {
  code: Code;
  place: string;
}

export function diagnostic<Name extends Code>(
  code: Name,
  place: string,
  facts: Parameters<(typeof MESSAGES)[Name]>[0],
): Diagnostic {
  return { code, place, ...MESSAGES[code](facts as never) };
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

export function asWarning(found: Diagnostic): Diagnostic {
  return { ...found, severity: "warning" };
}

export function formatDiagnostic({
  severity,
  code,
  place,
  message,
  consequence,
  fix,
}: Diagnostic): string {
  return [`${severity} ${code}: ${place}`, `  ${message} ${consequence}`, `  Fix: ${fix}`]
    .map(oneLine)
    .join("\n");
}

/** Returns them if all are warnings. */
export function throwOnErrors(found: Diagnostic[]): Diagnostic[] {
  if (found.some(isError))
    throw new UserError(found.filter(isError).map(formatDiagnostic).join("\n"));
  return found;
}
