// What it costs to find out what a call would lose, and to save it. No call that is judged here runs.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bashInput } from "@codex-kit/testing";
import { Project } from "../project.js";
import { scaffoldedGuard } from "./guards.js";
import { BARE_ENV, medians, show, timed } from "./measure.js";

const ROUNDS = 31;
const PASSING = "git status --short && npm test";

/** Files in folders of a hundred. */
function manyFiles(folder: string, count: number, contentOf: () => string | Uint8Array) {
  const names = Array.from({ length: count }, (_, index) => {
    return `${folder}/${Math.floor(index / 100)}/${index}.txt`;
  });
  return Object.fromEntries(names.map((name) => [name, contentOf()]));
}

/** Times the guard's entry as Codex starts it: through a shell, from its pinned copy. */
function timeGuard(project: Project, line: string, isSaved: boolean): Promise<number> {
  const { command } = JSON.parse(project.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks[0];
  const cwd = project.path();
  const input = JSON.stringify(bashInput(line, { cwd, tool_use_id: randomUUID() }));
  const env = { ...BARE_ENV, CODEX_HOME: project.sandbox.env.CODEX_HOME };
  return timed(() => {
    const { stdout, status } = spawnSync("sh", ["-c", command], { cwd, env, input });
    if (status !== 0 || stdout.includes("Saved") !== isSaved) {
      throw new Error(`For ${line}, the guard exited with ${status} and answered ${stdout}`);
    }
  });
}

async function benchJudging(project: Project): Promise<void> {
  const times = await medians(ROUNDS, {
    "a passing call": () => timeGuard(project, PASSING, false),
    "rm of a committed file": () => timeGuard(project, "rm code/500/50000.txt", false),
    "rm of an edited file, saved": () => timeGuard(project, "rm code/7/700.txt", true),
    "rm -rf node_modules": () => timeGuard(project, "rm -rf node_modules", false),
  });
  const title = "A repository of 100,000 files, and 50,000 more in node_modules";
  show(`${title}, median of ${ROUNDS}`, "ms", times, "a passing call");
}

async function benchSaving(project: Project): Promise<void> {
  const home = String(project.sandbox.env.CODEX_HOME);
  const emptied = (name: string): string => {
    rmSync(join(home, name), { recursive: true, force: true });
    return join(home, name);
  };
  const times = await medians(ROUNDS, {
    "cp -a": () => {
      const copy = emptied("copy");
      return timed(() => execFileSync("cp", ["-a", project.path("data"), copy]));
    },
    "the whole call": () => {
      emptied("codex-kit/saved");
      return timeGuard(project, "rm -r data", true);
    },
    "a passing call": () => timeGuard(project, PASSING, false),
  });
  const saving = times["the whole call"] - times["a passing call"];
  const title = `Saving 1,000 files of 10 kB into an empty store, median of ${ROUNDS}`;
  show(title, "ms", { ...times, "saving, as their difference": saving }, "cp -a");
}

export async function benchLosses(): Promise<void> {
  const project = await Project.create({
    "src/guard.ts": scaffoldedGuard(),
    ".gitignore": "node_modules/\n",
  });
  try {
    await project.build();
    project.write(manyFiles("code", 100_000, () => ""));
    project.git("add", "--all");
    project.git("commit", "--quiet", "--message", "Add many files");
    project.write(manyFiles("node_modules", 50_000, () => ""));
    project.write(manyFiles("data", 1000, () => randomBytes(10_000)));
    project.write({ "code/7/700.txt": "edited\n" });
    await benchJudging(project);
    await benchSaving(project);
  } finally {
    await project.sandbox.dispose();
  }
}
