import { stripVTControlCharacters } from "node:util";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { maskSecrets } from "@codex-kit/hooks/secrets";
import { type CommandExecution, commandSucceeded, type ThreadItem } from "@codex-kit/protocol";
import { oneLine } from "../../text/printable.js";
import { changedPathText, commandEnding, deciderText, explanations } from "./wording.js";

const LABEL_WIDTH = 9;
const SHOWN_OUTPUT_LINES = 5;
const SHOWN_OUTPUT_WIDTH = 300;

/** One line for a terminal: a label, and then a text with its secrets masked. */
export function row(label: string, text: string): string {
  return `${oneLine(label).padEnd(LABEL_WIDTH)} ${oneLine(maskSecrets(text))}`;
}

function detailRow(text: string): string {
  return row("", `| ${text}`);
}

/** The rows for a completed item. Messages and reasoning have none. */
export function itemRows(item: ThreadItem): string[] {
  switch (item.type) {
    case "command_execution":
      return [row(commandEnding(item), item.command), ...failedOutputRows(item)];
    case "file_change":
      return item.changes.map(({ kind, path }) => row(kind, changedPathText(path, item.status)));
    case "mcp_tool_call":
      return [row("mcp", `${item.server}.${item.tool} (${item.error?.message ?? item.status})`)];
    case "collab_tool_call":
      return [row("agent", `${item.tool} (${item.status})`)];
    case "web_search":
      return [row("search", item.query)];
    default:
      return [];
  }
}

function failedOutputRows(command: CommandExecution): string[] {
  if (commandSucceeded(command)) return [];
  // Colours go first, because one in the middle of a secret would keep it from being masked.
  return maskedLines(stripVTControlCharacters(command.aggregated_output))
    .slice(-SHOWN_OUTPUT_LINES)
    .map((line) => detailRow(line.slice(0, SHOWN_OUTPUT_WIDTH)));
}

/** Masks before it splits, because the last lines of a private key do not show what they are. */
function maskedLines(text: string): string[] {
  const lines = maskSecrets(text).split(/\r?\n/);
  return lines.filter((line) => line.trim() !== "");
}

export function decisionRows(record: DecisionRecord): string[] {
  const headline = `${deciderText(record)}: ${record.subject || record.event}`;
  const details = explanations(record).flatMap(maskedLines);
  return [row(record.outcome, headline), ...details.map(detailRow)];
}
