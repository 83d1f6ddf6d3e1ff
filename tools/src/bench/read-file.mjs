// Usage: read-file.mjs METHOD FILE TIMES
// Reads a file of events so many times over, in a process of its own so that no method warms up
// another. Prints the time taken, the number of events and the peak memory as JSON.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { readEvents } from "@codex-kit/protocol";

const [method, file, times] = process.argv.slice(2);
let events = 0;

function countEvent(event) {
  if (event.type) events++;
}

const methods = {
  async readEvents(input) {
    for await (const event of readEvents(input)) countEvent(event);
  },
  async readline(input) {
    const lines = createInterface({ input, crlfDelay: Infinity });
    for await (const line of lines) countEvent(JSON.parse(line));
  },
  async split(input) {
    let unfinishedLine = "";
    for await (const text of input.setEncoding("utf8")) {
      const lines = (unfinishedLine + text).split("\n");
      unfinishedLine = lines.pop();
      for (const line of lines) countEvent(JSON.parse(line));
    }
  },
};

async function* repeatedFile() {
  for (let time = 0; time < Number(times); time++) yield* createReadStream(file);
}

const started = performance.now();
const input = times === "1" ? createReadStream(file) : repeatedFile();
await methods[method](input);
const ms = performance.now() - started;
const megabytes = process.resourceUsage().maxRSS / 1000;
console.log(JSON.stringify({ ms, events, megabytes }));
