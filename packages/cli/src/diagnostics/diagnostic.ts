import { UserError } from "../errors.js";
import { oneLine } from "../text/printable.js";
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

export function asError(found: Diagnostic): Diagnostic {
  return { ...found, severity: "error" };
}

export function formatDiagnostic(found: Diagnostic): string {
  const lines = [
    `${found.severity} ${found.code}: ${found.place}`,
    `  ${found.message} ${found.consequence}`,
    `  Fix: ${found.fix}`,
  ];
  return lines.map(oneLine).join("\n");
}

/** Throws the errors among these diagnostics. If all of them are warnings, it returns them. */
export function throwOnErrors(found: Diagnostic[]): Diagnostic[] {
  const errors = found.filter(isError);
  if (errors.length > 0) throw new UserError(errors.map(formatDiagnostic).join("\n"));
  return found;
}

/** The entries of one source, or of one server, all find the same fault in it. */
export function withoutRepeats(findings: Diagnostic[]): Diagnostic[] {
  const byText = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return [...byText.values()];
}
