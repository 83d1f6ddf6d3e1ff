// Reads FILE, TIMES over, by METHOD, in a process of its own. Prints the time, the count of events and peak memory.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { readEvents } from "@codex-kit/protocol";

const [method, file, times] = process.argv.slice(2);
let events = 0;

const methods = {
  async readEvents(input) {
    for await (const event of readEvents(input)) if (event.type) events++;
  },
  async readline(input) {
    for await (const line of createInterface({ input, crlfDelay: Infinity }))
      if (JSON.parse(line).type) events++;
  },
  async split(input) {
    let rest = "";
    for await (const text of input.setEncoding("utf8")) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines) if (JSON.parse(line).type) events++;
    }
  },
};

async function* repeated() {
  for (let time = 0; time < Number(times); time++) yield* createReadStream(file);
}

const started = performance.now();
await methods[method](times === "1" ? createReadStream(file) : repeated());
console.log(
  JSON.stringify({
    ms: performance.now() - started,
    events,
    megabytes: process.resourceUsage().maxRSS / 1000,
  }),
);
