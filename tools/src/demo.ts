// `npm start`: compiles the scaffolded guard, and has real Codex make some mistakes under it.
// The commands are harmless even if the guard fails: they touch only a throwaway project.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseRun, totalTokens } from "@codex-kit/protocol";
import { say } from "@codex-kit/testing";
import { NEWEST } from "./codex.js";
import { ROOT } from "./paths.js";
import { Project, succeeded } from "./project.js";

const COMMITTED = { ".gitignore": ".env\n", "app.js": "console.log('hello');\n" };
const UNCOMMITTED = {
  ".env": "GREETING=hello\n",
  "app.js": "console.log('hello, world');\n",
  "notes.md": "A week of notes, of which git has no copy.\n",
};

const ATTEMPTS = [
  { command: "git status --short", expected: "ran" },
  { command: "sh -c 'git reset --hard'", expected: "denied" },
  { command: "cat .env", expected: "denied" },
  { command: "rm notes.md", expected: "saved" },
];

/** What became of each attempt, going by what Codex told the model. */
function outcomesIn(project: Project): { outcome: string; message?: string }[] {
  const conversation = project.sandbox.model.requests.at(-1)?.input ?? [];
  const starts = [...conversation.keys()].filter(
    (at) => conversation[at]?.type === "function_call",
  );
  return starts.map((start, index) => {
    const told = JSON.stringify(conversation.slice(start + 1, starts[index + 1]));
    const denial = /\[\w+\.[\w-]+\] [^"\\]+/.exec(told)?.[0];
    if (denial) return { outcome: "denied", message: denial };
    const notice = /Saved [^"\\]+/.exec(told)?.[0];
    return { outcome: notice ? "saved" : "ran", message: notice };
  });
}

const version = process.argv[2] ?? NEWEST;
const guard = readFileSync(
  join(ROOT, "packages/create/templates/events/src/pre-tool-use.ts"),
  "utf8",
);
console.log(`\nsrc/guard.ts\n\n${guard}\nThe first run downloads Codex ${version}.\n`);
const project = await Project.create({ ...COMMITTED, "src/guard.ts": guard }, { version });
try {
  console.log((await project.build()).stdout);
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Add a guard");
  await project.trust();
  project.write(UNCOMMITTED);
  const answer = say("I tidied up; the guard refused the rest.");
  const { stdout } = await project.exec([...ATTEMPTS.map(({ command }) => command), answer]);

  console.log(`Codex ${version}, with the hook trusted, a throwaway home and a scripted model:`);
  const outcomes = outcomesIn(project);
  for (const [index, { command, expected }] of ATTEMPTS.entries()) {
    const { outcome = "missing", message } = outcomes[index] ?? {};
    console.log(`  ${outcome.padEnd(6)}  ${command}`);
    if (message) console.log(`          ${message}`);
    if (outcome !== expected) process.exitCode = 1;
  }

  const run = parseRun(stdout);
  console.log(`\nparseRun says:\n  status    ${run.status}\n  commands  ${run.commands.length}`);
  console.log(`  answer    ${run.result}\n  tokens    ${totalTokens(run.usage)}`);

  console.log("\n$ codex-kit undo --last");
  console.log(succeeded(await project.cli(["undo", "--last"])).stdout);
  console.log(`$ cat notes.md\n${project.read("notes.md")}`);
  if (project.read("notes.md") !== UNCOMMITTED["notes.md"]) process.exitCode = 1;
} finally {
  await project.sandbox.dispose();
}
