import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeLongSession } from "./long-session.js";
import { BARE_ENV, show } from "./measure.js";

const READER = join(import.meta.dirname, "read-session.mjs");
const OUTPUT_LINE = 'src/index.ts:12:  const name = options.name ?? "none";\n';

/** The first two differ only in size, and the last two only in how much of them is kept. */
const SESSIONS = [
  { calls: 10_000, outputLines: 60 },
  { calls: 10_000, outputLines: 840 },
  { calls: 100_000, outputLines: 60 },
];

interface Measurement {
  ms: number;
  calls: number;
  megabytes: number;
}

/** Checks that the reader's memory follows what it keeps, and times it beside a bare reader. */
export function benchSessions(): void {
  const folder = mkdtempSync(join(tmpdir(), "codex-kit-bench-"));
  const file = join(folder, "session.jsonl");
  const peaks: Record<string, number> = {};
  try {
    for (const { calls, outputLines } of SESSIONS) {
      const output = OUTPUT_LINE.repeat(outputLines);
      writeLongSession(file, { calls, output, commands: ["rg -n name src"], cwd: folder });
      const size = Math.round(statSync(file).size / 1e6);
      const title = `${size} MB with ${calls.toLocaleString("en-US")} calls`;

      const ours = measure("readSession", file, calls);
      const bare = measure("readline", file, calls);
      const times = { readSession: ours.ms, "readline and JSON.parse": bare.ms };
      show(`A session of ${title}`, "ms", times, "readline and JSON.parse");
      peaks[title] = ours.megabytes;
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const [smallest = ""] = Object.keys(peaks);
  show("Peak memory of readSession", "MB", peaks, smallest);
}

function measure(method: "readSession" | "readline", file: string, calls: number): Measurement {
  const args = [READER, method, file];
  const printed = execFileSync(process.execPath, args, { env: BARE_ENV, encoding: "utf8" });
  const measurement: Measurement = JSON.parse(printed);
  if (measurement.calls === calls) return measurement;
  throw new Error(`${method} read ${measurement.calls} of ${calls} calls.`);
}
