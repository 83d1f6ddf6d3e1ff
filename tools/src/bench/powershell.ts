// What the PowerShell reader costs a Bash call, and how its own time grows with a line.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseShell } from "@codex-kit/hooks/shell";
import { bashInput } from "@codex-kit/testing";
import { build, type Plugin } from "esbuild";
import { ROOT } from "../paths.js";
import { BARE_ENV, medians, show, timed } from "./measure.js";

const ROUNDS = 300;

/** Judges one call, with none of a hook's runtime, so the reader's share is if anything too high. */
const JUDGE = `import { guard, recommended } from "@codex-kit/guards";
const hook = guard(recommended());
console.log(JSON.stringify(await hook(JSON.parse(process.argv[2]), {})));`;

const SHAPES: Record<string, (size: number) => string> = {
  statements: (size) => "$p = Join-Path src a.ts; Get-Content $p | Out-Null\n".repeat(size),
  "stages of a pipeline": (size) => `Get-ChildItem${" | Where-Object { $_.Name }".repeat(size)}`,
  "items of a list": (size) => `Remove-Item a${", a".repeat(size)}`,
  branches: (size) => "if ($a) { $b = 1; cd x } else { $b = 2 }\n".repeat(size),
  "lines of a here-string": (size) => `@"\n${"some $text\n".repeat(size)}"@ > a`,
};

const withoutReader: Plugin = {
  name: "without-powershell",
  setup(bundler) {
    const contents = "export function readPowerShell() {} export function readCmd() {}";
    bundler.onLoad({ filter: /powershell[\\/]index\.js$/ }, () => ({ contents }));
  },
};

async function bundle(outfile: string, plugins: Plugin[]): Promise<() => Promise<number>> {
  const stdin = { contents: JUDGE, resolveDir: ROOT };
  await build({
    stdin,
    outfile,
    plugins,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
  });
  const args = [outfile, JSON.stringify(bashInput("cd web && git reset --hard > log.txt"))];
  return () =>
    timed(() => {
      const { stdout, stderr } = spawnSync(process.execPath, args, { env: BARE_ENV });
      if (!stdout.includes('"deny"')) throw new Error(`${outfile} answered ${stdout}${stderr}`);
    });
}

async function benchBashCall(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "bench-powershell-"));
  try {
    const times = await medians(ROUNDS, {
      "without the PowerShell reader": await bundle(join(folder, "without.mjs"), [withoutReader]),
      "with it": await bundle(join(folder, "with.mjs"), []),
    });
    show(
      `A process that judges a Bash call, median of ${ROUNDS}`,
      "ms",
      times,
      "without the PowerShell reader",
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function benchPowerShell(): Promise<void> {
  await benchBashCall();
  for (const [shape, lineOf] of Object.entries(SHAPES)) {
    const read = (size: number) => {
      const line = lineOf(size);
      return () => timed(() => parseShell(line, { shell: "powershell" }));
    };
    const times = await medians(9, { small: read(300), "ten times the size": read(3000) });
    show(`Reading PowerShell: ${shape}`, "ms", times, "small");
  }
}
