import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import {
  commandSucceeded,
  type JsonLineEvent,
  type QueryResult,
  type RunStatus,
  readRun,
  StreamFormatError,
  type ThreadItem,
  type TokenUsage,
  totalTokens,
} from "@codex-kit/protocol";
import { EXIT_USAGE, isSystemError, UserError } from "../errors.js";
import { indented, oneLine, print, printable, printError, printJson } from "../terminal.js";

const EXIT_CODES: Record<RunStatus | "unreadable", number> = {
  completed: 0,
  failed: 1,
  incomplete: 2,
  unreadable: 3,
};
const SHOWN_PROBLEMS = 20;

export interface ReportOptions {
  cwd: string;
  file?: string;
  json?: boolean;
  answer?: boolean;
}

export async function report({ cwd, file = "-", json, answer }: ReportOptions): Promise<number> {
  // yargs reads a lone "-" as empty.
  const isStdin = file === "-" || file === "";
  if (isStdin && process.stdin.isTTY) {
    throw new UserError(
      "Give a file, or pipe a run in: codex exec --json PROMPT | codex-kit report",
      EXIT_USAGE,
    );
  }
  const onEvent =
    json || answer ? undefined : (event: JsonLineEvent): void => print(...linesFor(event));
  const run = await readRun(isStdin ? process.stdin : createReadStream(resolve(cwd, file)), {
    onEvent,
  }).catch((error) => {
    throw error instanceof StreamFormatError || isSystemError(error)
      ? new UserError(error.message, EXIT_CODES.unreadable)
      : error;
  });
  if (json) printJson({ ...run, events: undefined, totalTokens: totalTokens(run.usage) });
  else if (answer) printAnswer(run);
  else print(...problemLines(run), ...summaryLines(run));
  const mayHaveLostAnswer =
    answer && run.status === "completed" && !run.result && run.problems.length > 0;
  return EXIT_CODES[mayHaveLostAnswer ? "unreadable" : run.status];
}

function printAnswer(run: QueryResult): void {
  printError(...problemLines(run));
  // An unfinished turn's last message is no answer, and Codex's own -o leaves it out too.
  if (run.status !== "completed") printError(statusLine(run));
  // In a file or a pipe the answer is data, and stays exact.
  else if (run.result)
    process.stdout.write(`${process.stdout.isTTY ? printable(run.result) : run.result}\n`);
}

const row = (label: string, text: string): string => `${label.padEnd(9)} ${oneLine(text)}`;

function linesFor(event: JsonLineEvent): string[] {
  if (event.type === "error") return [row("notice", event.message)];
  if (event.type === "item.started" && event.item.type === "command_execution")
    return [row("running", event.item.command)];
  return event.type === "item.completed" ? itemLines(event.item) : [];
}

function itemLines(item: ThreadItem): string[] {
  switch (item.type) {
    case "command_execution": {
      const ending =
        item.exit_code == null
          ? item.status === "completed"
            ? "no exit"
            : item.status
          : `exit ${item.exit_code}`;
      const lastOutput = commandSucceeded(item)
        ? []
        : item.aggregated_output.trimEnd().split(/\r?\n/).slice(-5);
      return [
        row(ending, item.command),
        ...lastOutput.filter(Boolean).map((line) => row("", `| ${line.slice(0, 300)}`)),
      ];
    }
    case "file_change":
      return item.changes.map(({ kind, path }) =>
        row(kind, item.status === "completed" ? path : `${path} (${item.status})`),
      );
    case "mcp_tool_call":
      return [row("mcp", `${item.server}.${item.tool} (${item.error?.message ?? item.status})`)];
    case "collab_tool_call":
      return [row("agent", `${item.tool} (${item.status})`)];
    case "web_search":
      return [row("search", item.query)];
    case "error":
      return [row("notice", item.message)];
    default:
      return [];
  }
}

function problemLines({ problems }: QueryResult): string[] {
  const shown = problems
    .slice(0, SHOWN_PROBLEMS)
    .map(({ message, text }) => row("problem", `${message} ${text}`));
  const more = problems.length - shown.length;
  return more > 0
    ? [...shown, row("problem", `${more} more lines could not be read. --json lists them.`)]
    : shown;
}

function summaryLines(run: QueryResult): string[] {
  const heading = run.status === "completed" ? "Answer:" : "Last message:";
  return [
    ...run.unfinished.map((item) =>
      row("unfinished", item.type === "command_execution" ? item.command : item.type),
    ),
    row("tokens", tokensText(run.usage)),
    statusLine(run),
    ...(run.result ? ["", heading, indented(run.result)] : []),
  ];
}

function statusLine({ status, failure }: QueryResult): string {
  if (failure)
    return row(
      "status",
      `failed (${failure.kind}${failure.retryable ? ", a retry may help" : ""}): ${failure.message}`,
    );
  return row(
    "status",
    status === "incomplete" ? "incomplete: the stream ends before its turn does" : status,
  );
}

function tokensText(usage: TokenUsage | undefined): string {
  const total = totalTokens(usage);
  if (!usage || total === undefined) return "unknown";
  const part = (number: number | undefined, name: string): string =>
    number ? `, of which ${number} ${name}` : "";
  const input = `${usage.input_tokens ?? "?"} in${part(usage.cached_input_tokens, "cached")}`;
  return `${total} (${input}; ${usage.output_tokens ?? "?"} out${part(usage.reasoning_output_tokens, "reasoning")})`;
}
