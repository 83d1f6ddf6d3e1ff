import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { defineProgram, parseShell, runs } from "../src/index.js";
import { table } from "./project.js";

// Every line here is only parsed.
const argumentsOfLast = (line) =>
  parseShell(line)
    .commands.at(-1)
    .args.map(({ text, known }) => (known ? text : "?"));

describe("a command among the arguments of a program", () => {
  test.each([
    "rtk git push --force",
    "novel-wrapper --flag value -- git push -f",
    "novel-wrapper /usr/bin/git -C d push -f",
    "novel-shell --run 'cd d && git push -f'",
    "rsync -e 'git push -f' a host:b",
    "split --filter='git push -f' a",
    'pixi run "git push -f"',
    "nix run nixpkgs#git -- push -f",
    "git fetch --upload-pack='git push -f' .",
    "ssh -o ProxyCommand='git push -f' host",
    "tar --checkpoint-action=exec='git push -f' -cf a.tar b",
    "man -P 'git push -f' ls",
    "sudo novel-wrapper env A=b git push origin +main",
  ])("may run the command in %j", (line) => {
    expect(runs(line, "git push", "--force")).toBe("unknown");
    expect(parseShell(line).opaque).toEqual([]);
  });

  test.each([
    "rtk git push",
    "rtk git status -f",
    "echo git push -f",
    "rg git push -f patterns",
    "man git push -f",
    "novel-tracker create --title 'Never git push -f'",
  ])("does not run it in %j", (line) => {
    expect(runs(line, "git push", "--force")).toBe("no");
  });
});

test.each([
  "noglob touch m",
  "nocorrect touch m",
  "repeat 1 touch m",
  "repeat 2 { touch m }",
  "repeat 2; do touch m; done",
  "for f (a b) touch m",
  "=touch m",
  "sudo =touch m",
  "zsh --emulate sh -c 'touch m'",
  "cat =(touch m)",
  "echo *(e:'touch m':)",
  "x='$(touch m)'; echo ${(e)x}",
  "echo $(( '$(touch m)' ))",
  "a['$(touch m)']=1",
  "declare -a a='($(touch m))'",
  "builtin let 'a[$(touch m)]'",
  "printf -v 'a[$(touch m)]' x",
  "read 'a[$(touch m)]' <<<x",
  "unset 'a[$(touch m)]'",
  "test -v 'a[$(touch m)]'",
  "[[ 'a[$(touch m)]' -eq 1 ]]",
  "x='$(touch m)'; echo $((a[$x]))",
  "f() { echo $(($1)); }; f 'a[$(touch m)]'",
  "read x <<< 'a[$(touch m)]'; echo $((x))",
  "read x <<< 'a[$(touch m)]'; echo ${!x}",
  "x='*(e:touch m:)'; echo $~x",
  "ENV='$(touch m)' sh -ic :",
  "timeout -- $X m",
  "EDITOR='touch m' git commit",
  "env 'BASH_ENV=$(touch m)' bash -c :",
  "PS4='$(touch m)'; set -x; :",
  "cat <<E\n${x:-'$(touch m)'}\nE",
  "z=($(touch m))a",
  "bash -login -c 'touch m'",
  "sh -c 'echo &>/dev/null touch m'",
  "jobs -x touch m",
  "mapfile -C 'touch m' -c1 x <<<1",
  "x=-exec; find . $x touch m \\;",
  "find . $X touch m \\;",
  "c=ls; read c; $c m",
  "c=ls; true && c=touch; $c m",
  "c=ls; f() { c=touch; }; f; $c m",
  "c=ls; for i in 1 2; do $c m; c=touch; done",
  "c=ls; : ${d:=touch}; c=$d; $c m",
  "c=ls; declare -n r=c; r=touch; $c m",
  "c=ls; eval c=touch; $c m",
  "c=ls; echo touch | read c; $c m",
])("%j may run touch", (line) => {
  expect(runs(line, "touch")).not.toBe("no");
});

test.each([
  "echo 'touch m' | sh",
  "printf '%s\\n' ls 'touch m' | bash",
  "cat <<E | zsh\ntouch m\nE",
  "c=touch; $c m",
  "c='touch m'; eval \"$c\"",
  "export c=touch; bash -c '$c m'",
  'c=(touch m); "${c[@]}"',
  "for c in ls touch; do $c m; done",
  "{touch,m}",
  "sh -c '\"$@\"' _ touch m",
  "touch m *.ts(N) &|",
  "touch m &!",
  "print -l **/*.ts(.om[1,3]) |& touch m",
])("%j runs touch, and nothing in it is opaque", (line) => {
  expect([runs(line, "touch"), parseShell(line).opaque]).toEqual(["yes", []]);
});

test.each(
  table(`
    B=fix/x; git push origin "$B"
    git push -u origin "$(git branch --show-current)"
    git push origin $(git rev-parse --abbrev-ref HEAD)
    b=$(git symbolic-ref --short HEAD); git push origin "$b"
    for b in one two; do git push origin $b; done
    PY=python3; $PY -m pytest
    bash $HOME/x.sh
    source "$HOME/.nvm/nvm.sh" && nvm use
    n=$(ls | wc -l); echo $((n + 1)) \${list[$(ls)]}
    ENV=test npm start
    tmux ls
    npx --offline tsc
    uv run --all-extras pytest
  `),
)("%j is known not to force a push", (line) => {
  expect(runs(line, "git push", "--force")).toBe("no");
});

test.each([
  ["a=1; a+=2; show $a ${a}x", ["12", "12x"]],
  ["f=src/a.test.ts; show ${f%.ts} ${f##*/} ${f:-x}", ["src/a.test", "a.test.ts", "src/a.test.ts"]],
  ["show {a,b{1..2}}.ts", ["a.ts", "b1.ts", "b2.ts"]],
  ["a=1; if x; then a=2; fi; show $a", ["?"]],
  ["show $(dirname a/b/c) $(dirname c) $(dirname /c)", ["a/b", ".", "/"]],
  ["show $(basename a/b.ts .ts) $(basename a/b/) $(basename -a a b)", ["b", "b", "?"]],
  ["a=1; (a=2); show $a", ["?"]],
  ["a=1; read a; show $a", ["?"]],
  ["a=1; source env.sh; show $a", ["?"]],
  ["export a=1; bash -c 'show $a'", ["1"]],
  ["export a=1; bash -c 'source env.sh; show $a'", ["?"]],
  ["export a=1; bash -c 'source env.sh; a=2; show $a'", ["2"]],
  ["a=1 show $a", ["?"]],
  ["a=1; bash -c 'show $a'", ["?"]],
])("the last arguments of %j are %j", (line, expected) => {
  expect(argumentsOfLast(line)).toEqual(expected);
});

test.each([
  ["cargo clippy --fix", "cargo", "--fix"],
  ["cargo +nightly publish -n", "cargo publish", "--dry-run"],
  ["find src -type f -delete", "find src", "-delete"],
  ["tmux kill-session -a", "tmux", "-a"],
  ["[ -f a ]", "[", "-f"],
  ["ls -la", "ls", "--all"],
  ["npm -g i left-pad", "npm install", "--global"],
  ["npm it -g", "npm install", "--global"],
  ["kubectl -n prod delete pod a", "kubectl delete", "--namespace"],
])("%j runs %s with %s", (line, name, option) => {
  expect(runs(line, name, option)).toBe("yes");
});

test("an option before a subcommand is not its own unless the program's record says so", () => {
  expect(runs("git -p log", "git log", "-p")).toBe("no");
  expect(runs("novel-tool --force deploy", "novel-tool deploy", "--force")).toBe("unknown");
});

test("a hook that only calls runs bundles none of the code about files", async () => {
  const { metafile } = await build({
    stdin: {
      contents: 'export { runs } from "../src/index.js";',
      resolveDir: import.meta.dirname,
    },
    bundle: true,
    platform: "node",
    write: false,
    metafile: true,
  });
  const modules = Object.keys(Object.values(metafile.outputs)[0].inputs);
  expect(modules).toContainEqual(expect.stringContaining("questions/runs"));
  expect(modules.filter((path) => /src\/files\//.test(path))).toEqual([]);
});

test("a user's record says what a program runs", () => {
  const within = defineProgram({
    names: ["within"],
    options: "p|profile=",
    optionsComeFirst: true,
    runs: ({ operands }) => [{ words: operands }],
  });
  const parsed = parseShell("within -p dev git push -f", { programs: [within] });
  expect(runs(parsed, "git push", "--force")).toBe("yes");
  expect(runs(parsed, "within", "--profile")).toBe("yes");
  expect(() => defineProgram({ names: [] })).toThrow(/Expected names/);
});

test("parseShell suits map, and refuses a shell that it does not know", () => {
  expect(["ls", "pwd"].map(parseShell).map(({ commands }) => commands)).toEqual([
    [{ name: "ls", program: "ls", args: [] }],
    [{ name: "pwd", program: "pwd", args: [] }],
  ]);
  expect(() => parseShell("ls", { shell: "fish" })).toThrow(/"bash" or "powershell"/);
});

describe("a function's arguments", () => {
  test("are followed into its body", () => {
    expect(runs('p() { git push "$@"; }; p -f', "git push", "--force")).toBe("yes");
  });

  test("are not followed into a call inside it, so recursion ends", () => {
    const { commands, opaque } = parseShell('f() { f "$1"; f "$1"; }; f a');
    expect(commands).toHaveLength(5);
    expect(opaque).toEqual([]);
  });

  test("are followed for 16 calls", () => {
    const { commands } = parseShell(`f() { ls "$1"; }; ${"f a; ".repeat(100)}`);
    expect(commands.filter(({ name }) => name === "ls")).toHaveLength(1 + 16);
  });
});

test("a program that `which` looks up is followed, and the line stays opaque", () => {
  const parsed = parseShell("$(which git) push -f");
  expect(runs(parsed, "git push", "--force")).toBe("yes");
  expect(parsed.opaque).toHaveLength(1);
});

test.each([
  ["kubectl --context=prod-eu get pods", "kubectl", "--context=prod*", "yes"],
  ["kubectl get pods --context prod", "kubectl", "--context=prod*", "yes"],
  ["kubectl get pods --context staging", "kubectl", "--context=prod*", "no"],
  ["kubectl get pods prod", "kubectl", "--context=prod*", "no"],
  ["kubectl --context production get pods", "kubectl", "--context=prod", "no"],
  ["kubectl --context arn:aws:eks:1:cluster/prod get pods", "kubectl", "--context=*prod", "yes"],
  ["kubectl --context live get pods", "kubectl", "--context=prod*|live", "yes"],
  ['kubectl --context "prod-$REGION" get pods', "kubectl", "--context=prod*", "yes"],
  ['kubectl --context "test-$REGION" get pods', "kubectl", "--context=prod*", "no"],
  ['kubectl --context "$TARGET" get pods', "kubectl", "--context=prod*", "unknown"],
  ["kubectl -n=prod delete pod a", "kubectl delete", "--namespace=prod", "yes"],
  ["kubectl delete pod a -nprod", "kubectl delete", "--namespace=prod", "yes"],
  ["kubectl -n prod get pod a", "kubectl delete", "--namespace=prod", "no"],
  ["kubectl exec a -- tool --context prod", "kubectl", "--context=prod", "no"],
  ["ship deploy --env prod", "ship deploy", "-e|--env=prod", "yes"],
  ["ship deploy -eprod", "ship deploy", "-e|--env=prod", "yes"],
  ["ship deploy -env=prod", "ship deploy", "-env=prod", "yes"],
  ["ship --env test deploy", "ship deploy", "--env=prod", "no"],
  ["ship --env prod deploy", "ship deploy", "--env=prod", "unknown"],
])("`%s` runs %s %s: %s", (line, name, option, answer) => {
  expect(runs(line, name, option)).toBe(answer);
});

test.each([
  ["docker image push app", "docker push", "yes"],
  ["docker push app", "docker image push", "yes"],
  ["podman container remove web", "podman rm", "yes"],
  ["docker image rm app", "docker rmi", "yes"],
  ["docker image rm app", "docker rm", "no"],
  ["docker image pull app", "docker push", "no"],
])("a command of Docker is the same under both its names: %s, %s", (line, name, answer) => {
  expect(runs(line, name)).toBe(answer);
});
