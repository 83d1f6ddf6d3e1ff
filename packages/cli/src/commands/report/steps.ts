// A step is something that the agent did or tried, in the form in which both summaries show it.
import {
  type CommandExecution,
  commandSucceeded,
  type ItemOf,
  type ThreadItem,
} from "@codex-kit/protocol";
import type { RunCall } from "@codex-kit/protocol/node";
import { describeCall, endingOf, plainLines } from "../../text/calls.js";
import type { Mask } from "../../text/mask.js";
import type { Report } from "./format.js";

const SHOWN_OUTPUT_LINES = 5;
const SHOWN_OUTPUT_WIDTH = 300;

export interface Step {
  kind: "command" | "file" | "tool" | "refusal";
  hasFailed?: boolean;
  /** Such as "exit 1", "add" or "refused". */
  label: string;
  /** Masking takes time, so the words are made only for a step that is shown. */
  words(mask: Mask): StepWords;
}

export interface StepWords {
  subject: string;
  /** The reason of a refusal, or the end of a failed command's output. */
  details?: string[];
}

/** The steps of a completed item of the stream. Messages and reasoning have none. */
export function stepsOfItem(item: ThreadItem): Step[] {
  switch (item.type) {
    case "command_execution":
      return [commandStep(item)];
    case "file_change": {
      const remark = item.status === "completed" ? "" : ` (${item.status})`;
      return item.changes.map(({ kind, path }) => plainStep("file", kind, path + remark));
    }
    case "mcp_tool_call":
      return [mcpStep(item)];
    case "collab_tool_call":
      return [plainStep("tool", "agent", `${item.tool} (${item.status})`)];
    case "web_search":
      return [plainStep("tool", "search", item.query)];
    default:
      return [];
  }
}

/** The steps that only the session shows. Denied calls are among the decisions. */
export function stepsOutsideStream({ run, changes }: Report): Step[] {
  const calls = run.session.calls.filter(
    (call) => call.denial === undefined && (!call.isInStream || call.refusal !== undefined),
  );
  const files = changes.files.map((path) => plainStep("file", "changed", path));
  return [...calls.map(callStep), ...files];
}

function plainStep(kind: Step["kind"], label: string, subject: string): Step {
  return { kind, label, words: (mask) => ({ subject: mask.text(subject) }) };
}

function commandStep(item: CommandExecution): Step {
  const { command, exit_code: exitCode, status } = item;
  const hasFailed = !commandSucceeded(item);
  let label = status === "completed" ? "no exit" : status;
  if (typeof exitCode === "number") label = `exit ${exitCode}`;
  return {
    kind: "command",
    hasFailed,
    label,
    words: (mask) => ({
      subject: mask.outline({ command }).command,
      details: hasFailed ? lastLines(item.aggregated_output, mask) : [],
    }),
  };
}

function mcpStep(item: ItemOf<"mcp_tool_call">): Step {
  const { server, tool, error, status } = item;
  function words(mask: Mask): StepWords {
    const name = mask.text(`${server}.${tool} (${error?.message ?? status})`);
    const args = JSON.stringify(mask.outline(item.arguments ?? {}));
    return { subject: `${name} ${args}`.slice(0, SHOWN_OUTPUT_WIDTH).toWellFormed() };
  }
  return { kind: "tool", label: "mcp", words };
}

function callStep(call: RunCall): Step {
  const ending = endingOf(call);
  let kind: Step["kind"] = call.tool === "Bash" ? "command" : "tool";
  if (call.refusal !== undefined) kind = "refusal";

  function words(mask: Mask): StepWords {
    const { output = "", ...rest } = call;
    const masked = mask.outline(rest);
    const actor = call.agentId === undefined ? "" : "in a subagent: ";
    const reason = endingOf(masked)?.reason;
    const details = reason === undefined ? lastLines(output, mask) : plainLines(reason);
    return { subject: actor + describeCall(masked), details };
  }
  const hasFailed = ending !== undefined && call.exitCode !== 0;
  return { kind, hasFailed, label: ending?.label ?? "called", words };
}

/** The end of an output. It is masked first, as a private key's last lines do not show what they are. */
export function lastLines(output: string, mask: Mask): string[] {
  const lines = plainLines(mask.text(output)).slice(-SHOWN_OUTPUT_LINES);
  return lines.map((line) => line.slice(0, SHOWN_OUTPUT_WIDTH).toWellFormed());
}
