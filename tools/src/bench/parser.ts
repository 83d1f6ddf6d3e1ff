import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NEWEST } from "../codex.js";
import { fixture, fixtureNames } from "../fixtures.js";
import { BARE_ENV, medians, show } from "./measure.js";

const BYTES = 100e6;
const ROUNDS = 7;

export async function benchParser(): Promise<void> {
  const runs = fixtureNames(NEWEST, "exec").filter((name) => name.endsWith(".jsonl"));
  const all = runs.map((name) => fixture(NEWEST, "exec", name));
  const folder = mkdtempSync(join(tmpdir(), "codex-kit-bench-"));
  const file = join(folder, "run.jsonl");
  const read = (
    method: string,
    times = 1,
    ...flags: string[]
  ): { ms: number; events: number; megabytes: number } => {
    const args = [
      ...flags,
      join(import.meta.dirname, "read-file.mjs"),
      method,
      file,
      String(times),
    ];
    return JSON.parse(execFileSync(process.execPath, args, { env: BARE_ENV, encoding: "utf8" }));
  };
  // One recording is a line of 1.2 MB, which would be nearly all of the bytes.
  const mixes = {
    "every recorded line": all.join(""),
    "short lines only": all.filter((text) => text.length < 1e5).join(""),
  };
  try {
    for (const [mix, text] of Object.entries(mixes)) {
      const repeats = Math.ceil(BYTES / Buffer.byteLength(text));
      writeFileSync(file, text.repeat(repeats));
      const timer = (method: string) => async (): Promise<number> => {
        const { ms, events } = read(method);
        if (events !== repeats * (text.split("\n").length - 1))
          throw new Error(`${method} read ${events} events.`);
        return ms;
      };
      const cases = {
        readEvents: timer("readEvents"),
        "readline and JSON.parse": timer("readline"),
        "bare split and parse": timer("split"),
      };
      show(
        `100 MB of ${mix}, median of ${ROUNDS}`,
        "ms",
        await medians(ROUNDS, cases),
        "readline and JSON.parse",
      );
    }
    const peak = (times: number): number =>
      read("readEvents", times, "--max-old-space-size=64").megabytes;
    show(
      "Peak memory of readEvents, in a 64 MB heap",
      "MB",
      { "100 MB": peak(1), "1 GB": peak(10) },
      "100 MB",
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
