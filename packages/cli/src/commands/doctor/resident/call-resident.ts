import { TRIAL_VARIABLE } from "@codex-kit/hooks/internal";
import { isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import type { Call } from "../../run/call-command.js";
import type { ResidentEntry } from "./resident-entry.js";
import { type Reply, ServerClient } from "./server-client.js";
import type { ServerLaunch } from "./server-launch.js";

const MCP_VERSION = "2025-06-18";
const DEFAULT_STARTUP_SECONDS = 30;
const PLACEHOLDER = /^\$\{(\w+)\}$/;

export interface ResidentCallOptions {
  launch: ServerLaunch;
  /** The server refuses a Codex that is too old, so it is told which one we stand in for. */
  codexVersion: string;
  seconds: number;
}

/** Starts the hook's server, calls the hook once outside the decision log, and ends the server. */
export async function callResident(
  entry: ResidentEntry,
  input: object,
  { launch, codexVersion, seconds }: ResidentCallOptions,
): Promise<Call | { startFault: string }> {
  const env = { ...launch.env, CODEX_KIT_DECISIONS: "off", [TRIAL_VARIABLE]: "1" };
  const client = new ServerClient({ ...launch, env });
  try {
    const { startupSeconds = DEFAULT_STARTUP_SECONDS } = launch;
    const clientInfo = { name: "codex-kit", version: codexVersion };
    const greeting = { protocolVersion: MCP_VERSION, capabilities: {}, clientInfo };
    const opened = await client.request("initialize", greeting, startupSeconds);
    if ("fault" in opened) return { startFault: opened.fault };
    if ("timedOut" in opened)
      return { startFault: `It had not answered after ${startupSeconds} s.` };
    client.notify("notifications/initialized");

    const started = performance.now();
    const params = { name: entry.bundle, arguments: filledIn(entry.input, input as JsonObject) };
    const reply = await client.request("tools/call", params, seconds);
    return { ...asAnswer(reply), durationMs: Math.round(performance.now() - started) };
  } finally {
    await client.stop();
  }
}

/** The entry's arguments, with each placeholder replaced by that field of the hook's input. */
function filledIn(template: JsonObject, input: JsonObject): JsonObject {
  const filled = { ...template };
  for (const [key, value] of Object.entries(template)) {
    const field = typeof value === "string" && PLACEHOLDER.exec(value)?.[1];
    if (field) filled[key] = input[field];
  }
  return filled;
}

/** Codex reads a result's text as it reads the stdout of a command that exited with 0. */
function asAnswer(reply: Reply): Omit<Call, "durationMs"> {
  const silent = { stdout: "", stderr: "", exitCode: 0, timedOut: false };
  if ("timedOut" in reply) return { ...silent, exitCode: null, timedOut: true };
  if ("fault" in reply) return { ...silent, fault: reply.fault };

  const { content, isError } = reply.result;
  const blocks = Array.isArray(content) ? content.filter(isRecord) : [];
  const text = blocks.map((block) => block.text).join("\n");
  if (isError) return { ...silent, fault: text || "The server reported an error." };
  return { ...silent, stdout: text };
}
