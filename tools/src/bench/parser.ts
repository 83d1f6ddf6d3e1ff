import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NEWEST } from "../codex.js";
import { fixture, fixtureNames } from "../fixtures.js";
import { CLI } from "../paths.js";
import { BARE_ENV, medians, show } from "./measure.js";

const FILE_BYTES = 100e6;
const ROUNDS = 7;
/** One recording has a line of 1.2 MB, which would be nearly all the bytes of a mix. */
const SHORT_RECORDING_LENGTH = 100_000;
const READER = join(import.meta.dirname, "read-file.mjs");
const SMALL_HEAP = "--max-old-space-size=64";
/** A module that makes its process print its peak memory, in kilobytes, as it exits. */
const PRINT_PEAK =
  "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

type Method = "readEvents" | "readline" | "split";

interface Measurement {
  ms: number;
  events: number;
  megabytes: number;
}

/** Compares `readEvents` with hand-written readers, and checks that its memory stays flat. */
export async function benchParser(): Promise<void> {
  const names = fixtureNames(NEWEST, "exec").filter((name) => name.endsWith(".jsonl"));
  const recordings = names.map((name) => fixture(NEWEST, "exec", name));
  const shortRecordings = recordings.filter((text) => text.length < SHORT_RECORDING_LENGTH);

  const folder = mkdtempSync(join(tmpdir(), "codex-kit-bench-"));
  const file = join(folder, "run.jsonl");
  try {
    await compareSpeed("every recorded line", recordings.join(""), file);
    await compareSpeed("short lines only", shortRecordings.join(""), file);
    showPeakMemory(file);
    showReportMemory(file, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Fills the file with copies of the text, and times each method on it. */
async function compareSpeed(title: string, text: string, file: string): Promise<void> {
  const copies = Math.ceil(FILE_BYTES / Buffer.byteLength(text));
  writeFileSync(file, text.repeat(copies));
  const lineCount = copies * (text.split("\n").length - 1);

  async function time(method: Method): Promise<number> {
    const { ms, events } = measure(method, file);
    if (events !== lineCount) throw new Error(`${method} read ${events} of ${lineCount} events.`);
    return ms;
  }

  const times = await medians(ROUNDS, {
    readEvents: () => time("readEvents"),
    "readline and JSON.parse": () => time("readline"),
    "bare split and parse": () => time("split"),
  });
  show(`100 MB of ${title}, median of ${ROUNDS}`, "ms", times, "readline and JSON.parse");
}

function showPeakMemory(file: string): void {
  const smallHeap = [SMALL_HEAP];
  const peaks = {
    "100 MB": measure("readEvents", file, 1, smallHeap).megabytes,
    "1 GB": measure("readEvents", file, 10, smallHeap).megabytes,
  };
  show("Peak memory of readEvents, in a 64 MB heap", "MB", peaks, "100 MB");
}

/** `report` also follows the stream's turns, to find them in the session. */
function showReportMemory(file: string, home: string): void {
  function peak(copies: number): number {
    const pipeline =
      'for _ in $(seq "$1"); do cat "$2"; done | "$3" "$4" --import "$5" "$6" report --markdown';
    const args = [String(copies), file, process.execPath, SMALL_HEAP, PRINT_PEAK, CLI];
    const options = {
      cwd: home,
      env: { ...BARE_ENV, CODEX_HOME: home },
      encoding: "utf8",
    } as const;
    const { stderr } = spawnSync("sh", ["-c", pipeline, "sh", ...args], options);
    return Number(stderr) / 1000;
  }
  const peaks = { "100 MB": peak(1), "1 GB": peak(10) };
  show("Peak memory of report --markdown, in a 64 MB heap", "MB", peaks, "100 MB");
}

function measure(method: Method, file: string, times = 1, nodeFlags: string[] = []): Measurement {
  const args = [...nodeFlags, READER, method, file, String(times)];
  return JSON.parse(execFileSync(process.execPath, args, { env: BARE_ENV, encoding: "utf8" }));
}
