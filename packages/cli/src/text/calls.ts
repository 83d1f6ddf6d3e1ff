// How a recorded call and a hook's decision are put into words. Nothing here masks or escapes.
import { stripVTControlCharacters } from "node:util";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { parsePatch } from "@codex-kit/hooks/files";
import type { SessionCall } from "@codex-kit/protocol/sessions";

/** What a call is about: its command, the files of its patch, or its tool and arguments. */
export function describeCall({ tool, input }: Pick<SessionCall, "tool" | "input">): string {
  const { command } = input;
  if (tool === "Bash" && typeof command === "string") return `$ ${command}`;
  if (tool === "apply_patch" && typeof command === "string") {
    const paths = parsePatch(command).hunks.map((hunk) => hunk.path);
    return `apply_patch ${paths.join(", ")}`;
  }
  return `${tool} ${JSON.stringify(input)}`;
}

/** How a call ended, such as "denied" or "exit 1", and why. It is undefined if that is unknown. */
export function endingOf(call: SessionCall): { label: string; reason?: string } | undefined {
  if (call.denial !== undefined) return { label: "denied", reason: call.denial };
  if (call.refusal !== undefined) return { label: "refused", reason: call.refusal };
  if (call.rejection !== undefined) return { label: "rejected", reason: call.rejection };
  return call.exitCode === undefined ? undefined : { label: `exit ${call.exitCode}` };
}

/** The lines of an output or a reason that are not blank, without their colours. */
export function plainLines(text: string): string[] {
  const lines = stripVTControlCharacters(text).split(/\r?\n/);
  return lines.filter((line) => line.trim() !== "");
}

/** Names who decided, such as "guard.ts (git.force-push)". */
export function deciderText({ hook, rule, agentId }: DecisionRecord): string {
  const decider = rule ? `${hook} (${rule})` : hook;
  return agentId ? `${decider} in a subagent` : decider;
}

/** The reason, the hook's error unless the reason quotes it, and how to take back a saved call. */
export function explanations({ reason, error, save }: DecisionRecord): string[] {
  const texts: string[] = [];
  if (reason) texts.push(reason);
  if (error && !reason?.includes(error)) texts.push(error);
  if (save) texts.push(`To restore the files: codex-kit undo ${save}`);
  // A Stop hook often quotes a test runner, colours and all.
  return texts.map((text) => stripVTControlCharacters(text));
}
