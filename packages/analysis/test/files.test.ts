import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fixtureRows, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { parsePatch, projectRoot, touchedFiles } from "../src/index.js";

// Every line here is only parsed.
const cwd = realpathSync(mkdtempSync(join(tmpdir(), "files-")));
// An empty .git or .codex marks no root.
const MARKERS = ["repo/.git/refs", "repo/web/.codex/bin", "plain/.codex/bin"];
for (const folder of ["sub/deep", "plain/a", ...MARKERS])
  mkdirSync(join(cwd, folder), { recursive: true });
afterAll(() => rmSync(cwd, { recursive: true }));

const touched = (command, tool_name = "Bash") =>
  touchedFiles({ tool_name, tool_input: { command }, cwd });
const listed = (command, tool?) =>
  touched(command, tool).files.map(({ change, path }) => `${change} ${relative(cwd, path)}`);
const envelope = (body) => `*** Begin Patch\n${body}\n*** End Patch`;

const recordings = RECORDED_VERSIONS.flatMap((version) =>
  fixtureRows(version, "patches/cases.jsonl"),
);

test.each([...new Set(recordings.map(({ name }) => name))])(
  "%s: we list just what some Codex changed",
  (name) => {
    const cases = recordings.filter((row) => row.name === name);
    const { files } = touched(cases[0].input.replaceAll("/home/user/project", cwd), cases[0].tool);
    expect(new Set(files.map(({ path }) => relative(cwd, path)))).toEqual(
      new Set(cases.flatMap(({ changed }) => changed)),
    );
  },
);

test("a patch gives each change, and its lines", () => {
  const text = envelope(
    "*** Add File: n\n+key=1\n*** Update File: a\n*** Move to: z\n@@\n same\n-old\n+new\n*** Delete File: b",
  );
  expect(listed(text, "apply_patch")).toEqual(["add n", "delete a", "add z", "delete b"]);
  expect(parsePatch(text).hunks[1]).toEqual({
    change: "update",
    path: "a",
    moveTo: "z",
    addedLines: ["new"],
    removedLines: ["old"],
  });
  expect(
    touched(`apply_patch <<'E'\n${text}\nE`).hunks.flatMap(({ addedLines }) => addedLines),
  ).toEqual(["key=1", "new"]);
});

test.each([
  [
    "echo x > a 2>>b &>c >|d 2>&1 >&e <in 3<>f >/dev/null",
    ["write a", "write b", "write c", "write d", "write e", "write f"],
  ],
  ["{ echo; } > a; > b; sudo sh -c 'echo > c'", ["write a", "write b", "write c"]],
  ["ls | tee -a a >(cat) b", ["write a", "write b"]],
  [
    "cp a b; cp a sub; cp a b new/; cp -t x a; cp -T a sub",
    ["write b", "write sub/a", "write new/a", "write new/b", "write x/a", "write sub"],
  ],
  ["mkdir -p x/y && cp .env x", ["write x/.env"]],
  ["mv a .env", ["delete a", "write .env"]],
  ["rm -f -- a -b", ["delete a", "delete -b"]],
  [
    "sed -Ei s/a/b/ a; sed -e p -i.bak b; sed -i '' p c; sed p d",
    ["update a", "update b", "write b.bak", "update c"],
  ],
  [
    "perl -pi -e s/a/b/ a; dd if=x of=b; ln -s /x/c; sort -o d x",
    ["update a", "write b", "write c", "write d"],
  ],
  ["git -C sub mv a b; git rm --cached c", ["delete sub/a", "write sub/b"]],
  ["cd sub && cd deep && rm ../a; cd /", ["delete sub/a"]],
  ["(cd sub; touch a); touch b; cd sub | cat; touch c", ["write sub/a", "write b", "write c"]],
  ["cd missing; touch a", ["write missing/a", "write a"]],
  ["cd missing || exit; touch a", ["write missing/a"]],
  ["true && cd sub; touch a", ["write a", "write sub/a"]],
  ["if true; then cd sub; fi; touch a", ["write sub/a", "write a"]],
  [
    "env -C sub touch a; eval 'cd sub'; touch b; sh -c 'cd deep'; touch c",
    ["write sub/a", "write sub/b", "write sub/c"],
  ],
  ["for i in 1 2; do touch a; done", ["write a"]],
  ['git commit -m "never echo x > .env, or rm it"; cat .env', []],
])("%j", (line, expected) => {
  expect(listed(line).sort()).toEqual(expected.toSorted());
  expect(touched(line).opaque).toEqual([]);
});

test("the home folder is known, and a whole folder is marked", () => {
  expect(touched('echo > ~/a; rm -r "$HOME/b"; mv sub moved').files).toEqual([
    { path: join(homedir(), "a"), change: "write" },
    { path: join(homedir(), "b"), change: "delete", recursive: true },
    { path: join(cwd, "sub"), change: "delete", recursive: true },
    { path: join(cwd, "moved"), change: "write", recursive: true },
  ]);
});

test.each([
  "echo > $F",
  "cd $D && touch a",
  "cd - && touch a",
  "for d in 1 2; do touch a; cd ..; done",
  "f() { touch a; }; cd sub; f",
  "ls | xargs rm",
  "find . -delete",
  "cat p | apply_patch",
  "apply_patch 'nonsense'",
  "$X a",
])("%j is opaque", (line) => {
  expect(touched(line).opaque).not.toEqual([]);
});

test("another tool touches nothing that we know of, and a malformed call is opaque", () => {
  expect(touched("rm a", "mcp__x__y")).toEqual({ files: [], opaque: [], hunks: [] });
  expect(touched(["rm", "a"]).opaque).toHaveLength(1);
});

test("the project's root is found by .git, else by .codex", () => {
  expect(projectRoot(join(cwd, "repo/web"))).toBe(join(cwd, "repo"));
  expect(projectRoot(join(cwd, "plain/a"))).toBe(join(cwd, "plain"));
});
