import { closeSync, openSync, writeFileSync } from "node:fs";
import { NEWEST } from "../codex.js";
import { fixture } from "../fixtures.js";

/** What a long session is made of. */
export interface SessionShape {
  calls: number;
  /** The calls take these in turn. They are never run. */
  commands: string[];
  /** What each command printed. A session holds it twice. */
  output: string;
  cwd: string;
}

const RECORDED = { command: "echo hi", output: "hi\n", id: "call_1_0", cwd: "/home/user/project" };

/** Writes a session that repeats the records of one recorded call, with other ids and texts. */
export function writeLongSession(path: string, shape: SessionShape): void {
  const recording = fixture(NEWEST, "sessions", "calls.jsonl");
  const lines = recording.replaceAll(RECORDED.cwd, inJson(shape.cwd)).split(/(?<=\n)/);
  const [first, second] = lines.flatMap((line, index) =>
    line.includes('"type":"function_call"') ? [index] : [],
  );
  const [request = "", ...rest] = lines.slice(first, second);
  const results = rest.join("");
  const output = inJson(shape.output);

  const file = openSync(path, "w");
  writeFileSync(file, lines.slice(0, first).join(""));
  for (let index = 0; index < shape.calls; index++) {
    const command = inJson(shape.commands[index % shape.commands.length] ?? "");
    const records = [
      // A call's arguments are JSON inside JSON.
      request.replace(RECORDED.command, () => inJson(command)),
      results
        .replaceAll(`${inJson(RECORDED.output)}"`, () => `${output}"`)
        .replaceAll(`"${RECORDED.command}"`, () => `"${command}"`),
    ];
    writeFileSync(file, records.join("").replaceAll(RECORDED.id, `call_${index}`));
  }
  closeSync(file);
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
