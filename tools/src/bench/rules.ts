// The recommended rules beside a rival guard: what each denies, and how long each takes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { guard, recommended } from "@codex-kit/guards";
import { bashInput, runHook } from "@codex-kit/testing";
import { CACHE } from "../paths.js";
import type { Project } from "../project.js";
import { projectFor } from "./guards.js";
import { show } from "./measure.js";
import { ownSamples, recordedSamples, type Sample } from "./rules-commands.js";
import { installedRival, RIVAL, type Rival } from "./rules-rival.js";

const DENIALS_FILE = join(CACHE, "rules-denials.jsonl");

/** Gives the reason for a deny, or nothing. */
type Judge = (sample: Sample) => Promise<string | undefined>;
type Judges = Record<"ours" | "rival", Judge>;

interface Denial {
  set: string;
  side: string;
  command: string;
  reason: string;
}

async function judgesIn(cwd: string, rival: Rival): Promise<Judges> {
  const { checkCommand } = await rival.load();
  const guards = {
    bash: guard(recommended(), { shell: "bash" }),
    powershell: guard(recommended(), { shell: "powershell" }),
  };
  return {
    async ours({ command, shell }) {
      const verdict = await runHook(guards[shell], bashInput(command, { cwd }));
      return verdict.reason;
    },
    async rival({ command }) {
      const { kind, ruleId } = checkCommand({ command, cwd });
      return kind === "deny" ? (ruleId ?? "denied") : undefined;
    },
  };
}

/** Both sides judge each command in turn, so that a busy moment slows them alike. */
async function judgeAll(set: string, samples: Sample[], judges: Judges) {
  const denials: Denial[] = [];
  const meanMicroseconds = { ours: 0, rival: 0 };
  for (const sample of samples) {
    for (const side of ["ours", "rival"] as const) {
      const started = performance.now();
      const reason = await judges[side](sample);
      meanMicroseconds[side] += ((performance.now() - started) * 1000) / samples.length;
      if (reason !== undefined) denials.push({ set, side, command: sample.command, reason });
    }
  }
  const countOf = (side: string) => denials.filter((denial) => denial.side === side).length;
  console.log(`\n${set}: ${samples.length} commands`);
  console.log(`  we deny ${countOf("ours")}, and ${RIVAL} denies ${countOf("rival")}`);
  return { denials, meanMicroseconds };
}

async function benchJudging(project: Project, rival: Rival): Promise<void> {
  const judges = await judgesIn(project.path(), rival);
  // The first set also warms both sides up.
  const mistakes = await judgeAll("Our model-labelled mistakes", ownSamples("mistakes"), judges);

  const file = process.env.CODEX_KIT_COMMANDS;
  const samples = file ? recordedSamples(file, project.path()) : ownSamples("ordinary");
  const ordinary = await judgeAll(file ?? "Our model-labelled ordinary work", samples, judges);
  show("Judging one of these, warm, mean", "µs", ordinary.meanMicroseconds, "rival");

  const denials = [...mistakes.denials, ...ordinary.denials];
  writeFileSync(DENIALS_FILE, denials.map((denial) => `${JSON.stringify(denial)}\n`).join(""));
  console.log(`\nRead ${DENIALS_FILE} to tell which denials are false alarms.`);
}

/** Runs the work as a hook would be run: in the project, and with its throwaway home. */
async function inside(project: Project, work: () => Promise<void>): Promise<void> {
  const { HOME } = process.env;
  const folder = process.cwd();
  process.env.HOME = project.sandbox.env.HOME;
  process.chdir(project.path());
  try {
    await work();
  } finally {
    process.chdir(folder);
    process.env.HOME = HOME;
  }
}

export async function benchRules(): Promise<void> {
  const rival = installedRival();
  const project = await projectFor("ours", { ".env": "A=1\n" });
  try {
    await inside(project, () => benchJudging(project, rival));
  } finally {
    await project.sandbox.dispose();
  }
}
