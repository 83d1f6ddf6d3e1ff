// Builds session lines for input that the pinned versions of Codex do not write: retired formats,
// damage, and scripts whose calls need no recording.
import { readSession } from "../src/sessions/index.js";

export const line = (type, payload, timestamp = "2025-11-01T10:00:00.000Z") =>
  JSON.stringify({ timestamp, type, payload });
export const meta = (fields = {}, time = undefined) =>
  line("session_meta", { id: "thread", cwd: "/repo", ...fields }, time);
export const event = (type, fields = {}, time = undefined) =>
  line("event_msg", { type, ...fields }, time);
export const functionCall = (name, args, call_id = "c", time = undefined) =>
  line(
    "response_item",
    { type: "function_call", name, arguments: JSON.stringify(args), call_id },
    time,
  );
export const output = (text, call_id = "c") =>
  line("response_item", { type: "function_call_output", call_id, output: text });

export const read = (...lines) => readSession(`${lines.join("\n")}\n`);
export const commandsOf = (session) => session.calls.map((call) => call.input.command);
