// `npm start`: compiles a guard, and has real Codex try one command that it allows and one that it denies.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseRun, totalTokens } from "@codex-kit/protocol";
import { say } from "@codex-kit/testing";
import { NEWEST } from "./codex.js";
import { ROOT } from "./paths.js";
import { Project } from "./project.js";

const ATTEMPTS = {
  "allowed.txt": "echo hello > allowed.txt",
  "denied.txt": "sh -c 'touch denied.txt'",
};

const version = process.argv[2] ?? NEWEST;
const guard = readFileSync(join(ROOT, "tools/demo/guard.ts"), "utf8");
console.log(`\nsrc/guard.ts\n\n${guard}\nThe first run downloads Codex ${version}.\n`);
const project = await Project.create({ "src/guard.ts": guard }, { version });
try {
  console.log((await project.build()).stdout);
  await project.trust();
  const { stdout } = await project.exec([
    ...Object.values(ATTEMPTS),
    say("I wrote one file; the guard refused the other."),
  ]);

  console.log(`Codex ${version}, with the hook trusted, a throwaway home and a scripted model:`);
  for (const [file, command] of Object.entries(ATTEMPTS))
    console.log(`  ${project.has(file) ? "ran   " : "denied"}  ${command}`);
  const run = parseRun(stdout);
  console.log(`\nparseRun says:\n  status    ${run.status}\n  commands  ${run.commands.length}`);
  console.log(`  answer    ${run.result}\n  tokens    ${totalTokens(run.usage)}`);
  if (!project.has("allowed.txt") || project.has("denied.txt")) process.exitCode = 1;
} finally {
  await project.sandbox.dispose();
}
