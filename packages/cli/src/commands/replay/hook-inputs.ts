import { posix } from "node:path";
import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { hasStarted } from "@codex-kit/protocol/internal";
import type { SessionCall } from "@codex-kit/protocol/sessions";
import type { Moment } from "./moments.js";

export type ReplayedInput = Record<string, unknown>;

/**
 * From 0.145 to 0.160 at least, Codex hides a command's `workdir` from hooks, and does not tell
 * them that a command is a patch. Codex 0.177 does both. A session from before 0.145 had none of
 * our hooks, so it is replayed as the newest Codex would put it.
 */
const MINOR_VERSIONS_THAT_HIDE = { from: 145, below: 177 };

/** An optional `cd FOLDER &&`, whose folder may be quoted. */
const LEADING_CD = /(?:cd (?<cdQuote>["']?)(?<folder>[^\n&"']+?)\k<cdQuote> *&& *)?/;
const HEREDOC = /<< *(?<tagQuote>["']?)(?<tag>\w+)\k<tagQuote>\n(?<patch>[\s\S]*)\n\k<tag>/;
/** A command that Codex does not run but applies as a patch. */
const PATCH_AS_COMMAND = new RegExp(
  `^\\s*${LEADING_CD.source}apply_?patch *${HEREDOC.source}\\s*$`,
);

/** Codex asks no hook about a tool that it lacks, or a command whose arguments it cannot parse. */
const REFUSED_BEFORE_HOOKS = /^(unsupported|failed to parse) /;

/** The inputs that Codex would have given a hook of this event for a moment, in order. */
export function hookInputs(event: HookEventName, moment: Moment): ReplayedInput[] {
  const common = commonFields(event, moment);
  const { call } = moment;
  if (!call) return [{ ...common, prompt: moment.prompt }];
  if (REFUSED_BEFORE_HOOKS.test(call.rejection ?? "")) return [];

  const hidesDetails = isFromCodexThatHides(moment.session.cliVersion);
  const cwd = hidesDetails ? common.cwd : (call.cwd ?? common.cwd);
  const input = { ...common, cwd, tool_name: call.tool, tool_input: call.input };
  const { canApprove, replacesOutput } = HOOK_EVENTS[event];
  if (canApprove) return [{ ...input, tool_input: approvalInput(call) }];

  const identified = { ...input, tool_use_id: call.id };
  if (replacesOutput) {
    return hasStarted(call) ? [{ ...identified, tool_response: call.output ?? "" }] : [];
  }
  return hidesDetails ? [identified] : [identified, ...patchInside(call, identified)];
}

function commonFields(
  event: HookEventName,
  { session, file, turn }: Moment,
): ReplayedInput & { cwd: string } {
  const fields = {
    session_id: session.rootId ?? session.id ?? "",
    turn_id: turn?.id ?? "",
    transcript_path: file,
    cwd: turn?.cwd ?? session.cwd ?? process.cwd(),
    hook_event_name: event,
    model: turn?.model ?? "",
    permission_mode: turn?.approvalPolicy === "never" ? "bypassPermissions" : "default",
  };
  if (session.agentType === undefined) return fields;
  return { ...fields, agent_id: session.id, agent_type: session.agentType };
}

function isFromCodexThatHides(version: string | undefined): boolean {
  const minor = Number(/^0\.(\d+)\./.exec(version ?? "")?.[1]);
  return minor >= MINOR_VERSIONS_THAT_HIDE.from && minor < MINOR_VERSIONS_THAT_HIDE.below;
}

function approvalInput({ input, justification }: SessionCall): object {
  return justification === undefined ? input : { ...input, description: justification };
}

/** The second input that hooks get for a patch that was sent as a command. */
function patchInside(call: SessionCall, outer: ReplayedInput & { cwd: string }): ReplayedInput[] {
  if (call.tool !== "Bash") return [];
  const parts = PATCH_AS_COMMAND.exec(String(call.input.command))?.groups;
  if (!parts) return [];
  const { folder, patch } = parts;
  let { cwd } = outer;
  if (folder && posix.isAbsolute(cwd)) cwd = posix.resolve(cwd, folder);
  const tool_input = { command: patch };
  return [{ ...outer, cwd, tool_name: "apply_patch", tool_input, parent_tool_use_id: call.id }];
}
