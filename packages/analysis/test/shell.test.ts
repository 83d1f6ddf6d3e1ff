import { describe, expect, test } from "vitest";
import { argumentsOf, parseShell, runs } from "../src/index.js";

// Every line here is only parsed.
const names = (line) => parseShell(line).commands.map(({ name }) => name);
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const WRAPPINGS = [
  (line) => `true\n${line}`,
  (line) => `sh -c ${quote(line)}`,
  (line) => `/bin/bash -o pipefail -lc -- ${quote(line)} name`,
  (line) => `eval ${quote(line)}`,
  (line) => `sudo -u x env A=b nice -n 5 timeout -s KILL 3 bash -ec ${quote(line)}`,
  (line) => `bash <<'E${line.length}'\n${line}\nE${line.length}\n`,
  (line) => `cat <<'E${line.length}' | sudo sh -s\n${line}\nE${line.length}\n`,
  (line) => `bash <<< ${quote(line)}`,
  (line) => `echo "$( ${line}\n)"`,
  (line) => `diff <(${line}\n) x`,
  (line) => `f() { ${line}\n}`,
  (line) => `for i in 1; do if true; then case x in x) ${line}\n;; esac; fi; done`,
  (line) => `trap ${quote(line)} EXIT`,
  (line) => `su -c ${quote(line)} root`,
  (line) => `flock lock -c ${quote(line)}`,
  (line) => `git rebase -x ${quote(line)} main`,
];

describe("rm, recursive and forced", () => {
  test.each([
    "rm -fr d",
    "rm -r -f d",
    "rm --recursive --force d",
    "rm d --rec --f",
    "/bin/rm -Rf d",
    '"r"m -rf d',
    "\\rm -rf d",
    "$'\\x72m' -rf d",
    "r\\\nm -rf d",
    '"$BIN/rm" -rf d',
    "true && find d -exec rm -rf {} +",
    "find . -name x -execdir echo {} \\; -ok rm -rf {} \\;",
    "command rm -rf d",
    "env -S 'rm -rf d'",
    "env -S'-i A=b rm' -rf d",
    "env -S '#' rm -rf d",
    "env - A=b rm -rf d",
    "sudo -u x rm -rf d",
    "ls | xargs -0 -n1 rm -rf",
    "xargs -I % rm -rf %",
    "time ! exec nohup rm -rf d &",
    "watch -n 1 'rm -rf d'",
    "npx -y rm -rf d",
    "pnpm -C web exec rm -rf d",
    "echo `rm -rf d`",
    "X=$(rm -rf d)",
    "echo ${x:-$(rm -rf d)}",
    "echo $(( $(rm -rf d) + 1 ))",
    "[[ -n $(rm -rf d) ]]",
    "cat <<E\n$(rm -rf d)\nE",
    "echo > $(rm -rf d)",
  ])("is found in %j", (line) => {
    expect(runs(line, "rm", "--recursive", "--force")).toBe("yes");
    expect(parseShell(line).opaque).toEqual([]);
  });

  test("is found through any two wrappings", () => {
    for (const outer of WRAPPINGS) {
      for (const inner of WRAPPINGS) {
        const line = outer(inner("rm -rf d"));
        expect
          .soft([runs(line, "rm", "-r", "-f"), parseShell(line).opaque], line)
          .toEqual(["yes", []]);
      }
    }
  });
});

test.each([
  'git commit -m "explain rm -rf"',
  "git commit -m \"$(cat <<'E'\nexplain rm -rf (and `rm`, $(rm d)); it's data\nE\n)\"",
  "ls # rm -rf d",
  "echo 'a; rm d' \\; rm",
  "cat > notes <<E\nrm -rf d\nE",
  "command -v rm",
  "grep -r rm . | xargs echo",
  'sh -c \'echo "$1"\' _ "rm d"',
  "bash --version",
  "source .venv/bin/activate && bash scripts/build.sh",
  "[ -f x ] && export A=$B",
  "",
])("%j holds no rm and nothing opaque", (line) => {
  expect(runs(line, "rm")).toBe("no");
});

test.each([
  ["read X; $X d", /name comes at run time/],
  ["/bin/r? d", /name/],
  ["sudo $X d", /name/],
  ["xargs -I{} {} d", /name/],
  ["env -S 'r\\_m'", /name/],
  ["xargs env", /name/],
  ["curl example.com | sh", /pipe/],
  ["bash < script", /pipe or a file/],
  ["bash <(curl example.com)", /run time/],
  ["cat x | source /dev/stdin", /pipe/],
  ['eval "$X"', /run time/],
  ["bash <<E\n$X\nE", /run time/],
  ["find . -exec sh -c 'echo {}' \\;", /run time/],
  ["echo 'open", /syntax error/],
  ['echo "$(echo $(if))"', /syntax error/],
  ["sh -c 'echo )'", /syntax error/],
  ["bash", /interactive/],
  ["sudo -i", /interactive/],
  ["exec zsh -l", /interactive/],
  ["fish -c ls", /not Bash/],
  ["sudo --novel x ls", /where the wrapped command starts/],
  ['git -c alias.p="$X" p', /setting|alias|run time/],
  ["alias ls=rm", /alias/],
  ["x='a[$(rm d)]'; echo $((x))", /as code/],
  ["echo ${x@P}", /as code/],
  [undefined, /not a string/],
])("%j is opaque", (line, why) => {
  expect(parseShell(line).opaque[0]?.why).toMatch(why);
  expect(runs(line ?? parseShell(line), "git push", "--force")).toBe("unknown");
});

test("what is written out in half-known code is still listed", () => {
  expect(names('sh -c "rm -rf $DIR"')).toEqual(["sh", "rm"]);
});

test.each([
  ["git -C d push origin +dev", "git push", ["--force"], "yes"],
  ["git -c a=b --no-pager --git-dir .git push -uf", "git push", ["--force"], "yes"],
  ["git push --force-w origin", "git push", ["-f"], "yes"],
  ['git push origin "+$B"', "git push", ["--force"], "yes"],
  ["git push --del origin dev", "git push", ["--delete"], "yes"],
  ["git push origin :dev", "git push", ["--delete"], "yes"],
  ["git push $FLAG", "git push", ["--force"], "unknown"],
  ['git push -- origin "$B"', "git push", ["--force"], "unknown"],
  ["git $SUB -f", "git push", ["--force"], "unknown"],
  ["git -C $D status", "git push", [], "unknown"],
  ["ls | xargs git push", "git push", ["--force"], "unknown"],
  ['git -C "$D" push origin "feature/$B" --follow-tags', "git push", ["--force"], "no"],
  ["git push -o -f --force-if-includes", "git push", ["--force"], "no"],
  ["git -C push status -f", "git push", [], "no"],
  ['git commit -m "$(date)" -m --no-verify', "git commit", ["--no-verify"], "no"],
  ["git commit -anm x", "git commit", ["--no-verify"], "yes"],
  ["git branch -D x", "git branch", ["--delete", "--force"], "yes"],
  ["rm -f -- -r", "rm", ["-r", "-f"], "no"],
  ["rm -r a; rm -f b", "rm", ["-r", "-f"], "no"],
  ["rm -f build/*.log ~/x", "rm", ["-r", "-f"], "no"],
  ["find d -exec rm -f {} +", "rm", ["-r", "-f"], "no"],
  ["rm -f *", "rm", ["-r", "-f"], "unknown"],
  ["rm -f$X d", "rm", ["-r", "-f"], "unknown"],
  ["find . -delete", "find", ["-delete"], "yes"],
  ["helm uninstall -n x", "helm uninstall", ["-n|--namespace"], "yes"],
  ["helm uninstall --names x", "helm uninstall", ["-n|--namespace"], "unknown"],
  ["helm --kube-context c uninstall x", "helm uninstall", [], "unknown"],
])("%j runs %s %j: %s", (line, name, options, answer) => {
  expect(runs(line, name, ...options)).toBe(answer);
});

test("a question that could never be true is refused", () => {
  expect(() => runs("rm -rf d", "rm", "force")).toThrow(/such as "--force"/);
  expect(() => runs("rm -rf d", "rm -rf")).toThrow(/each option apart/);
});

test("argumentsOf sorts options from operands", () => {
  const [command] = parseShell("git -C d push --del -o x origin dev").commands;
  const { options, operands } = argumentsOf(command, "git push");
  expect(options.map(({ names, value }) => [names.at(-1), value?.text])).toEqual([
    ["--delete", undefined],
    ["--push-option", "x"],
  ]);
  expect(operands.map(({ text }) => text)).toEqual(["origin", "dev"]);
  expect(argumentsOf(command, "git pull")).toBeUndefined();
});

test.each([
  ["size", `echo ${"x".repeat(3e6)}`],
  ["wrappers", `${"sudo ".repeat(100_000)}ls`],
  ["eval", `${"eval ".repeat(100_000)}ls`],
  ["substitutions", `${"echo $(".repeat(200)}ls${")".repeat(200)}`],
  ["subshells", `${"( ".repeat(100_000)}ls${" )".repeat(100_000)}`],
  ["commands", "ls;".repeat(100_000)],
])("past the limit of %s, a line is opaque", (_, line) => {
  expect(parseShell(line).opaque[0].why).toMatch(/limit|nest/);
});
