// What one call costs under the full guard, run through a shell as Codex runs it, beside a rival.
import { singleQuoted } from "@codex-kit/protocol/internal";
import { bashInput } from "@codex-kit/testing";
import type { Project } from "../project.js";
import { buildWith, projectFor, scaffoldedGuard } from "./guards.js";
import { BARE_ENV, medians, show } from "./measure.js";
import { Pipes } from "./pipes.js";
import { installedRival } from "./rules-rival.js";

const ROUNDS = 100;
const ALLOWED = "git status --short && npm test > test.log";
const DENIED = "git push --force origin main";

async function benchLine(project: Project, pipes: Pipes, line: string): Promise<void> {
  const { HOME, CODEX_HOME } = project.sandbox.env;
  const options = { cwd: project.path(), env: { ...BARE_ENV, HOME, CODEX_HOME } };
  async function time(command: string, input: object): Promise<number> {
    const { milliseconds, status, stdout } = await pipes.call(
      ["bash", "-c", command],
      input,
      options,
    );
    const isExpected =
      line === DENIED ? stdout.includes('"deny"') : status === 0 && stdout.length <= 2;
    if (!isExpected) throw new Error(`${command} exited with ${status}, and answered ${stdout}`);
    return milliseconds;
  }

  const { hooks } = JSON.parse(project.read(".codex/hooks.json"));
  const entryFor = (event: string): string => hooks[event][0].hooks[0].command;
  const rival = ["node", ...installedRival().hookArguments.map(singleQuoted)].join(" ");
  const before = bashInput(line, { cwd: project.path() });
  const output = "12 passed\n".repeat(40);
  const after = { ...before, hook_event_name: "PostToolUse", tool_response: output };

  const judge = (): Promise<number> => time(entryFor("PreToolUse"), before);
  const cases: Record<string, () => Promise<number>> = {
    rival: () => time(rival, before),
    ours: judge,
  };
  if (line === ALLOWED) {
    cases["ours, with its PostToolUse entry"] = async () =>
      (await judge()) + (await time(entryFor("PostToolUse"), after));
    cases["an empty script"] = () => time("node empty.cjs", before);
  }
  show(`\`${line}\`, median of ${ROUNDS}`, "ms", await medians(ROUNDS, cases), "rival");
}

export async function benchGuardCall(): Promise<void> {
  const files = { "src/guard.ts": scaffoldedGuard(), ".env": "A=1\n", "empty.cjs": "" };
  const project = await projectFor("ours", files);
  try {
    buildWith("ours", project);
    const pipes = new Pipes(project.sandbox.root);
    for (const line of [ALLOWED, DENIED]) await benchLine(project, pipes, line);
  } finally {
    await project.sandbox.dispose();
  }
}
