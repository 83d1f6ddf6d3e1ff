// Each rule's own examples, as they are written and in other spellings. The lines are only parsed.
import { analyse } from "@codex-kit/hooks/files";
import { singleQuoted } from "@codex-kit/protocol/internal";
import { bashInput } from "@codex-kit/testing";
import { describe, expect, test } from "vitest";
import { HEX, random } from "../../hooks/test/made-up.js";
import { forbid, guard, recommended } from "../src/index.js";
import { casesIn, rulesWith, USUAL_FILES, useProject } from "./support.js";

const SPELLINGS_PER_EXAMPLE = 12;

const { root, judge } = useProject(USUAL_FILES);
const hook = guard(recommended(), { shell: "bash" });
const deniedBy = async (line) => rulesWith("denied", await judge(hook, line));

const GLOBAL_OPTIONS = {
  git: ["--no-pager", "-C .", "-c color.ui=never", "-C src -C .."],
  gh: ["-R acme/app"],
  docker: ["--context default", "-D"],
  kubectl: ["--context=dev", "-n shop"],
  aws: ["--profile dev", "--no-cli-pager"],
  gcloud: ["--project shop"],
  terraform: ["-chdir=."],
  psql: ["-h localhost", "-X"],
};

const WRAPPERS = ["", "command", "env LANG=C", "LANG=C", "nice -n 5", "timeout 60", "sudo -u root"];

/** Each gives what comes before the line, and what stands in the place of a word. */
const WORD_SPELLINGS = [
  (text) => ["", singleQuoted(text)],
  (text) => ["", `${singleQuoted(text.slice(0, 1))}""${singleQuoted(text.slice(1))}`],
  (text) => [`word=${singleQuoted(text)}; `, '"$word"'],
  (text) => ["", `"$(printf %s ${singleQuoted(text)})"`],
];

const SURROUNDINGS = [
  (line) => `(${line} )`,
  (line) => `{ ${line}; }`,
  (line) => `bash -c ${singleQuoted(line)}`,
  (line) => `eval ${singleQuoted(line)}`,
  (line) => `cd src && cd .. && { ${line}; }`,
  (line) => `cd dist; cd -; ${line}`,
  (line) => `if true; then ${line}; fi`,
  (line) => `for round in 1; do ${line}; done`,
  (line) => `# a comment\n${line}\necho done`,
];

/** The same line, with its first command written in another way and other syntax around it. */
function respell(line, seed) {
  let picks = 0;
  const nextNumber = () => Number.parseInt(random(4, HEX, `${seed} ${line} ${picks++}`), 16);
  const pick = (choices) => choices[nextNumber() % choices.length];
  const [command] = analyse(bashInput(line, { cwd: root }), { shell: "bash" }).commands;
  const words = command.wordPositions.map(({ start, end }) => line.slice(start, end));

  const values = [{ text: command.program, known: true }, ...command.args];
  const index = pick([...values.keys()].filter((one) => values[one].known));
  const [before, word] = pick(WORD_SPELLINGS)(values[index].text);
  words[index] = word;
  words.splice(1, 0, pick(["", ...(GLOBAL_OPTIONS[command.name] ?? [])]));

  const { start, end } = command.position;
  const edited = `${before}${line.slice(0, start)}${pick(WRAPPERS)} ${words.join(" ")}${line.slice(end)}`;
  return pick(SURROUNDINGS)(pick(SURROUNDINGS)(edited));
}

const rules = await Promise.all(
  recommended().map(async ({ id }) => {
    const { manual } = await import(`../src/rules/${id.replace(".", "-")}.ts`);
    return { id, ...manual };
  }),
);

describe.each(rules)("$id", ({ id, denies, allows }) => {
  const examples = [...denies.map((line) => [line, [id]]), ...allows.map((line) => [line, []])];

  test.each(examples)("judges %s alike in every spelling", async (line, ids) => {
    expect(await deniedBy(line)).toEqual(ids);
    for (let round = 0; round < SPELLINGS_PER_EXAMPLE; round++) {
      const respelt = respell(line, round);
      expect(await deniedBy(respelt), respelt).toEqual(ids);
    }
  });
});

test.each([...casesIn("spellings.txt"), ...casesIn("unsavable.txt")])(
  "$heading: $line",
  async ({ heading, line }) => {
    const decision = await judge(hook, line);
    const denied = rulesWith("denied", decision).join(" ");
    const isUnchecked = rulesWith("unchecked", decision).length > 0;
    expect(denied || (isUnchecked ? "unchecked" : "none"), line).toBe(heading);
  },
);

test.each([
  ["dropdb shop", "`dropdb` on `shop` would destroy every table of the database"],
  ["psql -c 'truncate users'", "every row of the table users"],
  ["kubectl delete ns shop", "on `shop` would destroy the namespace, with every workload"],
  ["aws rds delete-db-cluster --db-cluster-identifier shop", "(db-cluster)"],
])("the deny of %s names what would be lost", async (line, loss) => {
  expect((await judge(hook, line)).reason).toContain(loss);
});

test.each([
  ["cd src && export RAILS_ENV=test && rails db:drop", []],
  ["RAILS_ENV=test; export RAILS_ENV; rails db:drop", []],
  ["set -a; RAILS_ENV=test; rails db:drop", []],
  ["eval 'export RAILS_ENV=test'; rtk rails db:drop", []],
  ["ssh host 'cd app && export RAILS_ENV=test && rails db:drop'", []],
  ["ssh host 'RAILS_ENV=test; rails db:drop'", ["data.reset"]],
  ["RAILS_ENV=test && rails db:drop", ["data.reset"]],
  ["(export RAILS_ENV=test; rails test); rails db:drop", ["data.reset"]],
  ['if [ -n "$CI" ]; then export RAILS_ENV=test; fi; rails db:drop', ["data.reset"]],
  ["RAILS_ENV=test sh -c 'export RAILS_ENV=development; rails db:drop'", ["data.reset"]],
  ["export RAILS_ENV=test; env -u RAILS_ENV rails db:drop", ["data.reset"]],
])(
  "a variable marks a test's database only if the command is sure to get it: %s",
  async (line, ids) => {
    expect(await deniedBy(line)).toEqual(ids);
  },
);

test.each([
  ['set -Eeuo pipefail; rm -rf "$OUT"/*', []],
  ["env -u PGHOST $(cat .env | xargs) node app.js", []],
  ["env $(cat .env | xargs) CI=1", ["secrets.read"]],
  ["echo 'git reset --hard' > src/a.sh; echo ls > dist/a.sh; sh src/a.sh", ["git.reset-hard"]],
  ["echo ls > a.sh; echo 'git reset --hard' > dist/a.sh; sh a.sh", []],
  ["git rm -r . && git mv * src/", []],
  ["env -u HOME bash -c 'rm -rf ~'", ["files.wide-delete"]],
  ["git mv -f notes.txt .git/HEAD", ["git.internals"]],
])("%s is denied by %j", async (line, ids) => {
  expect(await deniedBy(line)).toEqual(ids);
});

test("a variable that is taken away runs no code", async () => {
  expect(rulesWith("unchecked", await judge(hook, "env -u BASH_ENV bash -c ls"))).toEqual([]);
});

test("a script that names itself as its interpreter stops at the limit of nesting", () => {
  const { opaque } = analyse(bashInput("echo '#!./a.sh' > a.sh; ./a.sh", { cwd: root }));
  expect(opaque.map(({ why }) => why)).toEqual(["it nests deeper than the limit of 32 levels"]);
});

test("a policy holds for an abbreviation that the program accepts", async () => {
  const policy = guard([forbid("npm publish")], { shell: "bash" });
  expect(rulesWith("denied", await judge(policy, "npm pub"))).toEqual(["forbid:npm publish"]);
});

test("a user's record takes the place of ours, with all that ours would deny", async () => {
  const scrub = { names: ["scrub"], effects: () => [] };
  const own = guard(recommended(), { shell: "bash", programs: [scrub] });
  expect(await deniedBy('scrub "$LOG"')).toEqual(["disk.format"]);
  expect((await judge(own, 'scrub "$LOG"')).kind).toBe("none");
});

test.each(["hub reset --hard", "/usr/lib/git-core/git-reset --hard"])(
  "a policy about git also holds for %s",
  async (line) => {
    const policy = guard([forbid("git reset", "--hard")], { shell: "bash" });
    expect(rulesWith("denied", await judge(policy, line))).toEqual(["forbid:git reset --hard"]);
  },
);
