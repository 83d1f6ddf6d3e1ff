// What one call costs under the full guard, run through a shell as Codex runs it, beside a rival.
import { spawnSync } from "node:child_process";
import { bashInput } from "@codex-kit/testing";
import type { Project } from "../project.js";
import { buildWith, projectFor, scaffoldedGuard } from "./guards.js";
import { BARE_ENV, medians, show, timed } from "./measure.js";
import { installedRival } from "./rules-rival.js";

const ROUNDS = 60;
const ALLOWED = "git status --short && npm test > test.log";
const DENIED = "git push --force origin main";

/** Runs one entry's command, and checks its answer. */
function callEntry(project: Project, command: string, input: object, isDenied = false): void {
  const { HOME, CODEX_HOME } = project.sandbox.env;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", command], {
    cwd: project.path(),
    env: { ...BARE_ENV, HOME, CODEX_HOME },
    input: JSON.stringify(input),
    encoding: "utf8",
  });
  const isExpected = isDenied
    ? stdout.includes('"deny"')
    : status === 0 && !stdout.includes('"deny"');
  if (!isExpected) throw new Error(`${command} answered ${stdout} ${stderr}`);
}

async function benchCommand(project: Project, line: string, isDenied: boolean): Promise<void> {
  const { hooks } = JSON.parse(project.read(".codex/hooks.json"));
  const commandOf = (event: string): string => hooks[event][0].hooks[0].command;
  const rival = ["node", ...installedRival().hookArguments.map((word) => `"${word}"`)].join(" ");
  const before = bashInput(line, { cwd: project.path() });
  const after = {
    ...before,
    hook_event_name: "PostToolUse",
    tool_response: "12 passed\n".repeat(40),
  };

  const judge = (): void => callEntry(project, commandOf("PreToolUse"), before, isDenied);
  const cases: Record<string, () => Promise<number>> = {
    rival: () => timed(() => callEntry(project, rival, before, isDenied)),
    ours: () => timed(judge),
  };
  if (!isDenied) {
    cases["ours, with its PostToolUse entry"] = () =>
      timed(() => {
        judge();
        callEntry(project, commandOf("PostToolUse"), after);
      });
    cases["an empty script"] = () => timed(() => callEntry(project, "node empty.cjs", before));
  }
  // The first call makes the pinned copy, and the round that warms up makes its code cache.
  judge();
  show(`\`${line}\`, median of ${ROUNDS}`, "ms", await medians(ROUNDS, cases), "rival");
}

export async function benchGuardCall(): Promise<void> {
  const files = { "src/guard.ts": scaffoldedGuard(), ".env": "A=1\n", "empty.cjs": "" };
  const project = await projectFor("ours", files);
  try {
    buildWith("ours", project);
    await benchCommand(project, ALLOWED, false);
    await benchCommand(project, DENIED, true);
  } finally {
    await project.sandbox.dispose();
  }
}
