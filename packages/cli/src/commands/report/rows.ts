import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { deciderText, explanations, plainLines } from "../../text/calls.js";
import { oneLine } from "../../text/printable.js";

const LABEL_WIDTH = 9;

/** One line for a terminal: a label, and then a text. */
export function row(label: string, text: string): string {
  return `${oneLine(label).padEnd(LABEL_WIDTH)} ${oneLine(text)}`;
}

/** A row, and one more under it for each detail. */
export function rows(label: string, text: string, details: string[] = []): string[] {
  return [row(label, text), ...details.map((detail) => row("", `| ${detail}`))];
}

export function decisionRows(record: DecisionRecord): string[] {
  const headline = `${deciderText(record)}: ${record.subject || record.event}`;
  return rows(record.outcome, headline, explanations(record).flatMap(plainLines));
}
