import { dirname, join, resolve } from "node:path";
import { ignoredByGit } from "@codex-kit/protocol/internal";
import { findUpSync } from "find-up";
import { builtBundles } from "../build-output.js";
import { StepError } from "../errors.js";
import { sourcePath } from "../events.js";
import { listedFrom, trustSteps } from "../next-steps.js";
import { INSTALLS } from "../package-manager.js";
import { relativePath } from "../paths.js";
import type { Project } from "../project-files.js";
import { hasTerminal, print } from "../terminal.js";
import { demonstrate, eventToDemonstrate } from "./demonstration.js";
import { noteFinished, noteInstalled, wasInstalled } from "./progress.js";
import { isOnPath, runManager } from "./run-manager.js";

interface Step {
  name: string;
  heading: string;
  /** Returns what went wrong, if anything did. */
  run(project: Project): Promise<string | undefined> | string | undefined;
}

const STEPS: Step[] = [
  { name: "install", heading: "Installing the dependencies", run: installDependencies },
  { name: "build", heading: "Building the hooks", run: build },
  {
    name: "demonstration",
    heading: "Trying the built guard (no command is run)",
    run: tryGuard,
  },
];

/** Takes a written project as far as it can go without the user, and returns the closing lines. */
export async function install(project: Project, cwd: string): Promise<string[]> {
  for (const [index, { name, heading, run }] of STEPS.entries()) {
    print("", `[${index + 1}/${STEPS.length}] ${heading}`);
    const failure = await run(project);
    if (failure) {
      throw new StepError(
        `The ${name} step failed: ${failure}. Fix that and run the same command again, which goes on from this step.`,
      );
    }
  }
  noteFinished(project.dir);
  const trustAdvice = await offerTrust(project, cwd);
  return ["", ...commitAdvice(project, cwd), ...trustAdvice];
}

async function installDependencies({
  dir,
  manager,
  workspace,
}: Project): Promise<string | undefined> {
  if (wasInstalled(dir) && hasCompiler(dir)) {
    print("They are installed already.");
    return undefined;
  }
  const failure = await runManager(manager, { ...INSTALLS[manager], cwd: workspace?.root ?? dir });
  if (!failure) noteInstalled(dir);
  return failure;
}

function hasCompiler(dir: string): boolean {
  return findUpSync("node_modules/@codex-kit/cli/package.json", { cwd: dir }) !== undefined;
}

function build({ dir, manager }: Project): Promise<string | undefined> {
  return runManager(manager, { args: ["run", "build"], cwd: dir });
}

function tryGuard({ dir, events, layout }: Project): string | undefined {
  const event = eventToDemonstrate(events);
  if (!event) {
    print("None of these hooks guards a command or a prompt, so there is no deny to show.");
    return undefined;
  }
  const source = join(dir, sourcePath(event));
  const bundles = builtBundles(resolve(dir, layout.output));
  const bundle = bundles.find((one) => one.source === source && one.event === event);
  if (!bundle) return `the build wrote no bundle for ${sourcePath(event)}`;

  const { lines, failure } = demonstrate(bundle, resolve(dir, layout.codexFolder ?? "."));
  print(...lines);
  return failure;
}

/** `codex-kit trust` shows the hooks and asks. It is never given --yes. */
async function offerTrust({ dir, layout, manager }: Project, cwd: string): Promise<string[]> {
  const steps = listedFrom(cwd, dir, trustSteps(layout, manager));
  if (!isOnPath("codex")) {
    return ["Codex is not on PATH. Install it (npm install -g @openai/codex), and then:", ...steps];
  }
  // Codex knows a plugin's hooks only once the plugin is added.
  if (layout.pluginFolder) return ["Add the plugin to Codex, and trust it:", ...steps];

  const isInCi = !["", "false", "0"].includes(process.env.CI ?? "");
  if (hasTerminal() && !isInCi) {
    print("");
    const failure = await runManager(manager, { args: ["run", "trust"], cwd: dir, asks: true });
    const doctor = listedFrom(cwd, dir, [`${manager} run doctor`]);
    if (!failure) return ["To check at any time that Codex will run the hooks:", ...doctor];
  }
  if (layout.codexFolder === undefined) return ["One step remains:", ...steps];
  return [
    "One step remains. If Codex is new to this repository, first start it here and trust the project.",
    ...steps,
  ];
}

/** A clone is guarded only if the build's output is committed, so this warns when git ignores it. */
function commitAdvice({ dir, layout }: Project, cwd: string): string[] {
  if (!layout.bundleFolder) return [];
  const hooksPath = resolve(dir, layout.output);
  const folder = relativePath(cwd, dirname(hooksPath));
  const bundles = builtBundles(hooksPath).map(({ path }) => path);
  const [ignored] = ignoredByGit([hooksPath, ...bundles], dir);
  if (ignored) {
    return [
      `git ignores ${relativePath(cwd, ignored)}, so a clone would lack it. To share the hooks, take ${folder} out of the ignore rules.`,
    ];
  }
  return [`Commit ${folder} with the project, and a clone has the hooks with no install.`];
}
