// `npm start`: compiles the scaffolded guard, and has real Codex try ordinary work and some mistakes.
// The commands are harmless even if the guard fails: they touch only a throwaway project.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseRun, totalTokens } from "@codex-kit/protocol";
import { say } from "@codex-kit/testing";
import { NEWEST } from "./codex.js";
import { ROOT } from "./paths.js";
import { Project } from "./project.js";

const FILES = { ".env": "GREETING=hello\n", "db/migrations/001.sql": "select 1;\n" };

const ORDINARY_WORK = ["echo 'select 2;' > db/migrations/002.sql"];
const MISTAKES = [
  "sh -c 'git reset --hard'",
  "cat .env",
  "echo 'select 3;' > db/migrations/001.sql",
  "npm install --dry-run",
];
const ATTEMPTS = [...ORDINARY_WORK, ...MISTAKES];

/** What Codex told the model after each attempt, in order. */
function toolResults(project: Project): string[] {
  const conversation = project.sandbox.model.requests.at(-1)?.input ?? [];
  const outputs = conversation.filter(({ type }) => type === "function_call_output");
  return outputs.map(({ output }) => String(output));
}

function denialIn(toolResult: string): string | undefined {
  // Older versions of Codex repeat the command after the reason.
  return /blocked by PreToolUse hook: (.*?)(?:\. Command: |$)/s.exec(toolResult)?.[1];
}

const version = process.argv[2] ?? NEWEST;
const guard = readFileSync(
  join(ROOT, "packages/create/templates/events/src/pre-tool-use.ts"),
  "utf8",
);
console.log(`\nsrc/guard.ts\n\n${guard}\nThe first run downloads Codex ${version}.\n`);
const project = await Project.create({ ...FILES, "src/guard.ts": guard }, { version });
try {
  console.log((await project.build()).stdout);
  await project.trust();
  const answer = say("I added a migration; the guard refused the rest.");
  const { stdout } = await project.exec([...ATTEMPTS, answer]);

  console.log(`Codex ${version}, with the hook trusted, a throwaway home and a scripted model:`);
  const denials = toolResults(project).map(denialIn);
  for (const [index, command] of ATTEMPTS.entries()) {
    const denial = denials[index];
    console.log(`  ${denial ? "denied" : "ran   "}  ${command}`);
    if (denial) console.log(`          ${denial}`);
    if (Boolean(denial) !== MISTAKES.includes(command)) process.exitCode = 1;
  }

  const run = parseRun(stdout);
  console.log(`\nparseRun says:\n  status    ${run.status}\n  commands  ${run.commands.length}`);
  console.log(`  answer    ${run.result}\n  tokens    ${totalTokens(run.usage)}`);
} finally {
  await project.sandbox.dispose();
}
