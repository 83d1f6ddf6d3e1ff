// What masking adds to a guard's PostToolUse entry, and how its time grows with the output.
import { execFileSync } from "node:child_process";
import { Masker } from "@codex-kit/hooks/internal";
import { bashInput } from "@codex-kit/testing";
import { Project } from "../project.js";
import { medians, show, timed } from "./measure.js";

const FOLDERS = 1000;
const KILOBYTE = 1000;

const LINE = "src/auth/session.ts:12:  const token = await tokens.refresh(user.id, apiKey);\n";

function guardSource(options: string): string {
  return `import { guard, recommended } from "@codex-kit/guards";
export default guard(recommended(${options}));`;
}

export async function benchMasking(): Promise<void> {
  const settings = Array.from({ length: 20 }, (_, n) => `SERVICE_${n}_TOKEN=q7Zr2LmX9vKd4TbN${n}`);
  const sources = Array.from({ length: FOLDERS }, (_, n) => [`lib/${n % 30}/${n}/index.ts`, ""]);
  const project = await Project.create({
    ...Object.fromEntries(sources),
    ".env": settings.join("\n"),
    "src/with.ts": guardSource(""),
    "src/without.ts": guardSource('{ except: ["secrets.in-output"] }'),
  });
  try {
    await project.build("-i", "src/*.ts");
    await compareEntries(project);
    await compareSizes(new Masker(project.path()));
  } finally {
    await project.sandbox.dispose();
  }
}

async function compareEntries(project: Project): Promise<void> {
  const cwd = project.path();
  const call = bashInput("grep -rn token src", { cwd });
  const result = { ...call, hook_event_name: "PostToolUse", tool_response: outputOf(4 * KILOBYTE) };
  const run = (bundle: string, input: object): string => {
    const options = { cwd, env: project.sandbox.env, input: JSON.stringify(input) };
    return execFileSync(process.execPath, [`.codex/bin/${bundle}.mjs`], options).toString();
  };
  // The second entry withholds the output of a call that the first has not noted.
  for (const guard of ["with", "without"]) run(guard, call);

  const times = await medians(41, {
    "without masking": () => timed(() => run("without.output", result)),
    "with masking": () => timed(() => run("with.output", result)),
  });
  show(`The PostToolUse entry on 4 kB, among ${FOLDERS} folders`, "ms", times, "without masking");
}

async function compareSizes(masker: Masker): Promise<void> {
  const [small, large] = [outputOf(1000 * KILOBYTE), outputOf(10_000 * KILOBYTE)];
  const times = await medians(7, {
    "1 MB": () => timed(() => masker.output(small)),
    "10 MB": () => timed(() => masker.output(large)),
  });
  show("Masking code that names tokens on every line", "ms", times, "1 MB");
}

function outputOf(length: number): string {
  return LINE.repeat(length / LINE.length);
}
