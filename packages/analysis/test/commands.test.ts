// The commands and actions of an analysis. The lines are only parsed.
import { expect, test } from "vitest";
import { analyse, defineProgram, isReadOnly, runs } from "../src/index.js";

const store = defineProgram({
  names: ["store", "st"],
  options: "C=",
  folders: (call) => call.values("-C"),
  subcommands: {
    "erase|x": {
      options: "f|force",
      actions: (call) => [{ kind: "destroys", what: "database", target: call.operands[0] }],
    },
  },
});

function analysed(command, shell = "bash") {
  const input = { tool_name: "Bash", tool_input: { command }, cwd: "/work/app" };
  return analyse(input, { shell, programs: [store] });
}

test("a command carries what its record and its place in the line say", () => {
  const [cd, git] = analysed("cd web && GIT.exe -C ui stash push -m note a.ts > log").commands;
  expect(cd).toMatchObject({ isConditional: false, isReadOnly: true, folders: ["/work/app"] });
  expect(git).toMatchObject({
    canonicalName: "git",
    subcommands: ["stash", "push"],
    options: [
      { names: ["-C"], value: { text: "ui" } },
      { names: ["-m", "--message"], value: { text: "note" } },
    ],
    operands: [{ text: "a.ts" }],
    folders: ["/work/app/web/ui"],
    isConditional: true,
    isReadOnly: false,
  });
  expect(git.effects.map(({ path }) => path).sort()).toEqual([
    "/work/app/web/log",
    "/work/app/web/ui/a.ts",
  ]);
});

test.each([
  ["st -C data x users", ["yes"]],
  ["unknown-wrapper store -C data erase users", ["unknown"]],
  ['store -C data "$ACTION" users', ["unknown"]],
  ["store -C data erase users --help", []],
])("a user's record gives the actions of %s", (line, certainties) => {
  expect(analysed(line).actions).toMatchObject(
    certainties.map((certainty) => ({
      kind: "destroys",
      target: { text: "users" },
      certainty,
      folders: ["/work/app/data"],
      command: { canonicalName: "store" },
    })),
  );
});

test.each([structuredClone, (call) => JSON.parse(JSON.stringify(call))])(
  "a copy gives the same answers (%#)",
  (copy) => {
    expect(runs(copy(analysed("st x -f a > log")), "store erase", "--force")).toBe("yes");
    expect(runs(copy(analysed("wrap st x -f a")), "store erase", "--force")).toBe("unknown");
    expect(runs(copy(analysed("ri a -r", "powershell")), "Remove-Item", "-Recurse")).toBe("yes");
    expect(isReadOnly(copy(analysed("git log | head $(ls)")))).toBe(true);
  },
);

test.each([
  ["git init vendor/lib", "write", "/work/app/vendor/lib/.git", undefined],
  ["curl --hsts cache.txt example.com", "write", "/work/app/cache.txt", undefined],
  ["du -X skipped.txt", "read", "/work/app/skipped.txt", undefined],
  ["rsync -a src/ keep/ --info progress2", "write", "/work/app/keep", undefined],
  ["rsync -a src/ keep/ --unlisted value", "write", "/work/app/keep", "option"],
  ["grep --incl KEY notes.txt", "read", "/work/app/notes.txt", "option"],
])("%s has the effect %s on %s", (line, kind, path, doubt) => {
  const effects = analysed(line).effects.map((one) => [one.kind, one.path, one.doubt]);
  expect(effects).toContainEqual([kind, path, doubt]);
});
