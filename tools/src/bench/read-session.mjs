// Usage: read-session.mjs METHOD FILE
// Reads a session in a process of its own. Prints the time taken, the number of calls and the peak
// memory as JSON.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { readSessionFile } from "@codex-kit/protocol/node";

const [method, file] = process.argv.slice(2);

const callCounters = {
  async readSession() {
    const session = await readSessionFile(file);
    return session.calls.length;
  },
  async readline() {
    let calls = 0;
    const lines = createInterface({ input: createReadStream(file), crlfDelay: Infinity });
    for await (const line of lines) {
      if (JSON.parse(line).payload.type === "function_call") calls++;
    }
    return calls;
  },
};

const started = performance.now();
const calls = await callCounters[method]();
const ms = performance.now() - started;
const megabytes = process.resourceUsage().maxRSS / 1000;
console.log(JSON.stringify({ ms, calls, megabytes }));
