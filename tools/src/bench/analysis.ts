// Shows that the analysis takes linear time: each shape of line is timed at three sizes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyse, changes } from "@codex-kit/hooks/files";
import { runs } from "@codex-kit/hooks/shell";
import { medians } from "./measure.js";

const ROUNDS = 5;
/** Three commands a part stay below the limit of 50,000 statements at the largest size. */
const LARGEST = 9000;
const SIZES = [LARGEST / 100, LARGEST / 10, LARGEST];

function numbered(count: number, part: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => part(index)).join("");
}

const SHAPES: Record<string, (count: number) => string> = {
  "git -C a … rm b …": (count) => `git ${"-C a ".repeat(count)}rm ${"b ".repeat(count)}`,
  "cat <<a …": (count) => `cat ${"<<a ".repeat(count)}`,
  "cd a && touch b && …": (count) => `${"cd a&&touch b&&".repeat(count)}:`,
  "v1=$v0; v2=$v1; …": (count) =>
    `v0=a;${numbered(count, (index) => `v${index + 1}=$v${index};`)}touch $v${count}`,
  "v=$v$v; …": (count) => `v=a;${"v=$v$v;".repeat(count)}touch $v`,
  "v=$v/a; …": (count) => `v=a;${"v=$v/a;".repeat(count)}touch $v`,
  "a0=b a1=b … ls": (count) => `${numbered(count, (index) => `a${index}=b `)}ls`,
  "cat a | cat a | … sh": (count) => `${"cat a|".repeat(count)}sh`,
  "cp a0 a1 … d": (count) => `cp ${numbered(count, (index) => `a${index} `)}d`,
  "cd a; cd -; touch b; …": (count) => "cd a;cd -;touch b;".repeat(count),
  "lines that only zsh reads": (count) => "for f (a) ls $f\n".repeat(count),
  "calls in a Python script": (count) =>
    `python3 <<'E'\n${numbered(count, (index) => `open("a${index}", "w")\n`)}E`,
  "unknown git git …": (count) => `unknown ${"git ".repeat(count)}`,
};

/** The CPU time in ms for a line's analysis and two questions, and whether the line was opaque. */
function judge(command: string, cwd: string): { time: number; isOpaque: boolean } {
  const started = process.cpuUsage();
  const call = analyse({ tool_name: "Bash", tool_input: { command }, cwd }, { root: cwd });
  runs(call, "git push", "--force");
  changes(call, "**/.env");
  const { user, system } = process.cpuUsage(started);
  return { time: (user + system) / 1000, isOpaque: call.opaque.length > 0 };
}

/** A short line is repeated, so that each size does the same work and shares in collecting garbage. */
function meanTime(command: string, parts: number, cwd: string): number {
  const repeats = LARGEST / parts;
  let total = 0;
  for (let count = 0; count < repeats; count++) total += judge(command, cwd).time;
  return total / repeats;
}

export async function benchAnalysis(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "codex-kit-bench-"));
  console.log(`\nAnalysing a line with ${SIZES.join(", ")} parts: CPU time in ms, and its growth`);
  try {
    for (const [name, shape] of Object.entries(SHAPES)) {
      const lines = SIZES.map(shape);
      const cases = SIZES.map((size, index) => [
        index,
        async () => meanTime(shape(size), size, cwd),
      ]);
      const times = Object.values<number>(await medians(ROUNDS, Object.fromEntries(cases)));

      const cells = lines.map((line, index) => {
        const time = times[index] as number;
        const before = times[index - 1];
        const growth = before === undefined ? "" : ` ×${(time / before).toFixed(1)}`;
        const mark = judge(line, cwd).isOpaque ? " opaque" : "";
        return `${time.toFixed(1).padStart(8)}${(growth + mark).padEnd(14)}`;
      });
      console.log(`  ${name.padEnd(24)}${cells.join("")}`.trimEnd());
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
