// Every line here is only parsed.
import { describe, expect, test } from "vitest";
import { changes, parseShell, reads, runs } from "../src/index.js";
import { fill, project } from "./project.js";

const { root, call } = project(["svc/local/a.txt", "src/a.ts"]);
const RESET = "git reset --hard";
const resets = (parsed) => runs(parsed, "git reset", "--hard");

describe("a part that is past a limit", () => {
  test.each([
    ["length", `echo ${"x".repeat(2e6)}`],
    ["words", `echo ${"a ".repeat(110_000)}`],
    ["words in a loop", "for i in {1..250}; do echo $i {1..1000}; done"],
    ["wrappers", `${"nice ".repeat(40)}ls`],
    ["substitutions", `${"echo $(".repeat(40)}ls${")".repeat(40)}`],
    ["many substitutions", `${"echo $(".repeat(3000)}ls${")".repeat(3000)}`],
    ["subshells", `${"( ".repeat(3000)}ls${" )".repeat(3000)}`],
    ["groups", `${"{ ".repeat(300)}ls${"; }".repeat(300)}`],
    ["heredocs", `cat ${"<<a ".repeat(300)}${"\na".repeat(300)}`],
    ["a script that runs itself", "echo 'sh a; sh a' > a; sh a"],
  ])("of %s leaves the commands around it", (_, part) => {
    const parsed = parseShell(`git stash drop\n${part}\n${RESET}`);
    expect(parsed.opaque).not.toEqual([]);
    expect([runs(parsed, "git stash drop"), resets(parsed)]).toEqual(["yes", "yes"]);
  });

  test.each([";", "&&", "|"])("leaves the command after %s", (operator) => {
    expect(resets(parseShell(`${"nice ".repeat(40)}ls ${operator} ${RESET}`))).toBe("yes");
  });

  test("leaves the rest of a nested script", () => {
    expect(resets(parseShell(`sh -c '${"nice ".repeat(40)}ls; ${RESET}'`))).toBe("yes");
  });

  test("of files leaves the files of the next command", () => {
    const analysis = call(`touch ${"a{1..1000} ".repeat(51)}; rm src/a.ts`);
    expect(analysis.opaque).toHaveLength(1);
    expect(changes(analysis, "src/a.ts")).toBe("yes");
  });

  test("of entries in a folder leaves the next folder", () => {
    const names = Array.from({ length: 10_100 }, (_, index) => `big/${index}`);
    fill(root, [...names, "big/more/a"]);
    expect(changes(call("rm -rf big"), "**/local/**")).toBe("unknown");
    expect(changes(call("rm -rf big svc"), "**/local/**")).toBe("yes");
  });
});

describe("data is not syntax", () => {
  test.each([
    ["shifts in a heredoc", `cat > a.c <<'E'\n${"a=b<<1;".repeat(300)}\nE`],
    ["substitutions in a heredoc", `cat > a.sh <<-"E"\n${"$(".repeat(300)}\n\tE`],
    ["shifts in quotes", `echo '${"a<<1 ".repeat(300)}' "${"a<<1 ".repeat(300)}"`],
    ["shifts in arithmetic", `echo ${"$((1<<2)) ".repeat(300)}`],
    ["a comment", `# it's ${"$(".repeat(300)}`],
    ["a long heredoc", `cat > a.txt <<E\n${"some text\n".repeat(300_000)}E`],
    ["a long string", `echo '${"some text\n".repeat(300_000)}' > a.txt`],
  ])("%s", (_, part) => {
    const analysis = call(`${part}\ncat .env`);
    expect(analysis.opaque).toEqual([]);
    expect(reads(analysis, ".env")).toBe("yes");
  });

  test("a long patch through the shell is read", () => {
    const added = `*** Add File: a.txt\n${"+some text\n".repeat(150_000)}`;
    const patch = `*** Begin Patch\n${added}*** Delete File: src/a.ts\n*** End Patch`;
    const analysis = call(`apply_patch <<'E'\n${patch}\nE`);
    expect([analysis.opaque, changes(analysis, "src/a.ts")]).toEqual([[], "yes"]);
  });
});

describe("after a syntax error", () => {
  const ONLY_ZSH = [
    "for f (a b) ls $f",
    "foreach f (a b)\n  ls $f\nend",
    "if [[ -n $a ]] { ls }",
    "{ ls } always { pwd }",
    "() { ls }",
    "ls *.ts(#qN) <1-5>",
    "function f { ls }",
    "if true; then\n  ls (a|b) c\nfi",
    "for f (a b) cat <<E\nit's\nE",
    "for f (a) ls\n".repeat(20),
  ];

  test.each(ONLY_ZSH)("the line after %j is read", (part) => {
    const line = `${part}\n${RESET}`;
    const analysis = call(line);
    const { position } = analysis.commands.findLast(({ name }) => name === "git");
    expect(line.slice(position.start, position.end)).toBe(RESET);
    expect(analysis.opaque[0].why).toMatch(/syntax error/);
  });

  test.each([
    `for f (a b) ls $f; ${RESET}`,
    `for f (a b) ls $f && ${RESET}`,
    `for f (a b) ${RESET}`,
    `if [[ -d a ]] { ${RESET} }`,
    `if true; then ls (a|b) c; ${RESET}; fi`,
    `echo "$(for f (a b) ls $f\n${RESET})"`,
    `zsh -c 'for f (a b) ls $f\n${RESET}'`,
  ])("%j resets", (line) => {
    expect(resets(parseShell(line))).toBe("yes");
  });

  test.each([
    `for f (a b) echo "\n${RESET}\n"`,
    `for f (a b) cat <<E\n${RESET}\nE`,
    `for f (a b) ls # ; ${RESET}`,
  ])("the data in %j stays data", (line) => {
    expect(resets(parseShell(line))).toBe("unknown");
  });

  test("variables and loops are still followed", () => {
    const line = "d=src\nfor f (a b) ls $f\nfor f in a.ts; do rm $d/$f; done";
    expect(changes(call(line), "src/a.ts")).toBe("yes");
  });
});
