// The lines of the table are also run, with `echo` in the place of `touch`.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { analyse, changes } from "../src/index.js";
import { project } from "./project.js";

const { root, call } = project(["src/deep/a.ts", "db/a.sql", "top.txt", "link -> src/deep"]);

test.each([
  'touch "$(realpath ./)"',
  'd=$(realpath -- link); cd db; touch "$d/a"',
  'touch "$(readlink -f src/../db)"',
  'touch "$(dirname -- "$PWD")"',
  'touch "$(dirname "$(dirname "$(realpath link)")")"',
  'touch "$(dirname src/deep/)"',
  'cd src/deep; touch "${PWD%/*}"',
  'cd src; name=$(basename "$PWD"); cd ..; touch "$name"',
  'cd src; touch "../${PWD##*/}/a"',
  'touch "$(cd src/deep && cd .. && pwd)"',
  'touch "$(cd link; pwd -P)"',
  'realpath link | while read -r d; do touch "$d"; done',
  "cd src && cd - && touch a",
  "cd src; cd deep; cd -; cd -; touch a",
  "cd src && touch ~-/a",
  "cd src && touch ~+/a",
  'cd src; cd ../db; touch "$OLDPWD"',
  "pushd src; cd deep; pushd ../../db; popd; touch a",
  "pushd src; pushd deep; popd; popd; touch a",
])("%s names the path that Bash does", (line) => {
  const script = `touch() { echo "$PWD"; echo "$1"; }; ${line}`;
  const output = execFileSync("bash", ["-c", script], { cwd: root, encoding: "utf8" });
  const printed = output.trim().split("\n").slice(-2);
  expect(call(line).effects.map(({ path }) => path)).toEqual([resolve(...printed)]);
});

test.each(["cd -; touch a", "popd; touch a", 'touch "$(realpath "$X")"', "OLDPWD=$X; touch ~-"])(
  "%s names a path that is not known",
  (line) => {
    expect(call(line).effects.map(({ path }) => path)).toContain(undefined);
  },
);

test.each([
  "rm -f **/*",
  "rm -f ./***/*",
  "rm -f **/*(D)",
  "rm -r */*",
  "rm -r $(ls -A)",
  'ls | sort | while read -r f; do rm -r "$f"; done',
  "ls | grep -v keep | xargs rm -r",
  "git ls-files -z | xargs -0 rm",
])("%s deletes all that the folder holds", (line) => {
  const whole = { kind: "delete", path: root, covers: "contents", recursive: true };
  expect(call(line).effects).toContainEqual(expect.objectContaining(whole));
});

test.each(["rm -f **/*.ts", "rm -r $(ls src)", "ls | grep tmp | xargs rm -r"])(
  "%s is not sure to reach another folder",
  (line) => {
    expect(changes(call(line), "db/**")).not.toBe("yes");
  },
);

test("beside -LiteralPath, -Include is not trusted to spare any file", () => {
  const covers = (parameter) => {
    const command = `Get-ChildItem ${parameter} . -Recurse -File -Include *.log | Remove-Item`;
    const input = { tool_name: "Bash", tool_input: { command }, cwd: root };
    return analyse(input, { root, shell: "powershell" }).effects.at(-1).covers;
  };
  expect([covers("-Path"), covers("-LiteralPath")]).toEqual(["some", "contents"]);
});

test("a folder keeps its meaning in a nested script, and through xargs", () => {
  const pathsOf = (line) => call(line).effects.map(({ path }) => path);
  expect(pathsOf(`d=$PWD; cd db; sh -c "touch '$d/a'"`)).toEqual([`${root}/a`]);
  expect(pathsOf("pwd | xargs -I{} touch {}/a")).toEqual([`${root}/a`]);
});

test("the default of a variable is its path if it is not set", () => {
  expect(call('rm -r "${OUT:-db}"/*').effects[0].pathIfEmpty).toBe(`${root}/db`);
  expect(call('rm -r "${OUT:?db}"/*').effects[0].pathIfEmpty).toBeUndefined();
});

test("the variables that a line sets are listed in order", () => {
  const { assignments } = call("export A=1; ls; (B=2); true && C=$X");
  const rows = assignments.map(({ name, value, commandsBefore, sureUntil, isExported }) => {
    return [name, value.text, commandsBefore, sureUntil, isExported];
  });
  expect(rows).toEqual([
    ["A", "1", 1, undefined, true],
    ["B", "2", 2, 2, false],
    ["C", "$X", 3, 3, false],
  ]);
});
