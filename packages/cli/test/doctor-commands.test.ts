import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { checkCommand } from "../src/commands/doctor/check-command.js";
import { checkSettings } from "../src/commands/doctor/check-settings.js";

// No command in this file is run. In each, ROOT stands for the usual way to find the checkout.
const root = realpathSync(mkdtempSync(join(tmpdir(), "doctor (it's) ")));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(join(root, "hooks"));
for (const name of ["ok.js", "ok.sh", "plain.sh"]) writeFileSync(join(root, "hooks", name), "");
chmodSync(join(root, "hooks/ok.sh"), 0o755);

function check(command, shell = "/bin/bash") {
  const hook = { command: command.replaceAll(/\bROOT/g, "$(git rev-parse --show-toplevel)") };
  const variables = { PATH: process.env.PATH, HOOKS: join(root, "hooks"), EMPTY: "" };
  return checkCommand(hook, { cwd: root, shell, variables, checkout: { root } });
}

const codesOf = (command) => check(command).findings.map(({ code }) => code);

test.each([
  'node "ROOT/hooks/ok.js"',
  'node "ROOT/hooks/ok"',
  'node "$HOOKS/ok.js" gone.js',
  '"$HOOKS/ok.sh" --config gone.json',
  'sh "${UNSET:-ROOT}/hooks/plain.sh"',
  'node "${UNSET:-${ALSO_UNSET:-$HOOKS}}/ok.js"',
  'cd "ROOT" && node hooks/ok.js',
  'cd "ROOT/hooks" || exit 1; ./ok.sh',
  'dir="ROOT"; node "$dir/hooks/ok.js"',
  'TOKEN=$UNSET node "$HOOKS/ok.js" "$UNSET"',
  'node "$UNSET$HOOKS/ok.js"',
  '[ -f "$HOOKS/gone.js" ] && node "$HOOKS/gone.js"',
  '[[ -x "$HOOKS/gone.sh" ]] && "$HOOKS/gone.sh" || true',
  'if [ -n "$UNSET" ]; then node "$UNSET/x.js"; fi',
  'test -z "$UNSET" || node "$UNSET/x.js"',
  'node "$HOOKS/ok.js" || node "$HOOKS/gone.js"',
  "command -v no-such-program >/dev/null && no-such-program",
  'node "$(dirname "$(command -v node)")/gone.js"',
  '. "$HOOKS/plain.sh"; node "$SET_THERE/x.js"',
  'for f in "$HOOKS"/*.js; do node "$f"; done',
  "node -e 'require(\"./gone.js\")'",
  "sh -c 'echo gone.sh'",
  "cat >/dev/null; echo '{}'",
  'echo "a || b; then c" >> "$HOOKS/gone.log"',
  'echo "exit 0" > /tmp/made-here.sh; sh /tmp/made-here.sh',
  'sh -c \'x="$HOOKS"; node "$x/ok.js"\'',
  'cd "ROOT" && node --import tsx hooks/ok.js',
  "f() { true; }; f",
  "true # node gone.js",
  '[ -n "$UNSET" ] || exit 0; node "$UNSET/x.js"',
  '[ -z "${UNSET:-}" ] && exit 0; node "${UNSET}/x.js"',
  '[[ -n "$UNSET" && -f "$UNSET/x.js" ]] && node "$UNSET/x.js"',
  'f="$HOOKS/gone.js"; if [ -f "$f" ]; then node "$f"; else exit 0; fi',
  'case "$(uname)" in Darwin) "$HOOKS/gone.sh";; *) "$HOOKS/ok.sh";; esac',
  'if [ "$(uname)" = Darwin ]; then sh "$HOOKS/gone.sh"; fi',
  '[ "$(uname)" = Darwin ] && no-such-program',
  '[ -d "$HOOKS/gone" ] && cd "$HOOKS/gone" && node x.js',
  'export UNSET="ROOT"; node "$UNSET/hooks/ok.js"',
  '"${NODE_BIN:-node}" "$HOOKS/ok.js"',
  'root=$(git rev-parse --show-toplevel 2>/dev/null) || exit 0; exec "$root/hooks/ok.sh"',
  'cd "ROOT" >/dev/null 2>&1 && ./hooks/ok.sh',
  'git ls-files | xargs node "$HOOKS/ok.js"',
  "node - <<'END'\nrequire('./gone.js')\nEND",
  'node "$HOOKS/ok.js" 2>>"$UNSET/log"',
])("a sound command has no finding: %s", (command) => {
  expect(codesOf(command)).toEqual([]);
});

test.each([
  'node "ROOT/gone.js"',
  "node `git rev-parse --show-toplevel`/gone.js",
  'node "$(git rev-parse --show-toplevel 2>/dev/null || pwd)/gone.js"',
  'node --no-warnings --import tsx "$HOOKS/gone.ts"',
  'node --require "$HOOKS/gone.js" "$HOOKS/ok.js"',
  'A=1 env B=2 timeout 5 node "$HOOKS/gone.js"',
  '/usr/bin/env bash -eu "${HOOKS}/gone.sh"',
  'exec "$HOOKS/gone.sh"',
  'cat | node "$HOOKS/gone.js" 2>/dev/null',
  'cd "ROOT" && node hooks/gone.js',
  'cd "ROOT/hooks"; node hooks/ok.js',
  '(cd "ROOT" && node hooks/gone.js)',
  'cd "ROOT/gone" && node ok.js',
  "bash -c 'node \"ROOT/gone.js\"'",
  "bash -lc 'cd \"ROOT\" && ./gone.sh'",
  'dir="ROOT"; node "$dir/gone.js"',
  'node "${UNSET:-ROOT}/gone.js"',
  'node "$HOOKS/ok.js" && node "$HOOKS/gone.js"',
  'node "$HOOKS/gone.js" || true',
  'echo "$(node "$HOOKS/gone.js")"',
  'source "$HOOKS/gone.sh"',
  "node ~/no-such-folder/gone.js",
  "node '$HOOKS/ok.js'",
  'node "$EMPTY/hooks/ok.js"',
  'root=$(git rev-parse --show-toplevel) || exit 0; exec "$root/gone.sh"',
  'if command -v node >/dev/null; then node "$HOOKS/gone.js"; fi',
  'command -v node >/dev/null && node "$HOOKS/gone.js"',
  'cd "ROOT" || { echo no >&2; exit 1; }; node gone.js',
  'nohup node "$HOOKS/gone.js" &',
  '{ node "$HOOKS/gone.js"; } 2>&1',
  'node -- "$HOOKS/gone.js"',
  'node "$HOOKS/gone.js" || exit 2',
  'set -e\nnode "$HOOKS/gone.js"',
])("a script is missing: %s", (command) => {
  expect(codesOf(command)).toEqual(["missing-script"]);
});

test.each([
  'uv run "$HOOKS/gone.py"',
  'npx tsx "$HOOKS/gone.ts"',
  'npx -y tsx "$HOOKS/gone.ts"',
  'python3 -u "$HOOKS/gone.py"',
  'uv run python "$HOOKS/gone.py"',
  'pnpm exec tsx "$HOOKS/gone.ts"',
  'bun run "$HOOKS/gone.ts"',
  'deno run --allow-read "$HOOKS/gone.ts"',
  'pwsh -NoProfile -File "$HOOKS/gone.ps1"',
])("a script is missing, whether or not its runner is installed: %s", (command) => {
  expect(codesOf(command)).toContain("missing-script");
});

test.each([
  'node "$CLAUDE_PROJECT_DIR/hooks/ok.js"',
  '"$CLAUDE_PROJECT_DIR"/hooks/ok.sh',
  "${PLUGIN_ROOT}/hooks/ok.sh",
  'node "${UNSET:?}/ok.js"',
  'node "${UNSET:-$ALSO_UNSET}/ok.js"',
  'cd "$UNSET/hooks" && node ok.js',
  "bash -c 'node $UNSET/ok.js'",
  'dir="$UNSET/hooks"; node "$dir/ok.js"',
])("a variable is not set: %s", (command) => {
  expect(codesOf(command)).toEqual(["unset-variable"]);
});

test.each([
  "node hooks/ok.js",
  "./hooks/ok.sh",
  "cd hooks && sh plain.sh",
  'node "$PWD/hooks/ok.js"',
  'node "${UNSET:-.}/hooks/ok.js"',
])("a script is relative: %s", (command) => {
  expect(codesOf(command)).toEqual(["relative-script"]);
});

test.each(["no-such-program", '"$HOOKS/plain.sh"', "env A=1 no-such-program"])(
  "a program cannot be run: %s",
  (command) => {
    expect(codesOf(command)).toEqual(["missing-program"]);
  },
);

test("a path with a space needs quotes, except for a variable in zsh", () => {
  const fixes = (...args) => check(...args).findings.map(({ fix }) => fix);
  expect(fixes("node $HOOKS/ok.js")).toEqual(["Put $HOOKS/ok.js in double quotes."]);
  expect(fixes("node $HOOKS/ok.js", "/bin/zsh")).toEqual([]);
  expect(fixes("node ROOT/hooks/ok.js", "/bin/zsh")).toHaveLength(1);
  expect(fixes('node "$HOOKS"/ok.js')).toEqual([]);
  expect(fixes('file=$HOOKS/ok.js; node "$file"')).toEqual([]);
});

test("a script that the command tests for names the hook only while it exists", () => {
  const scriptsOf = (name) => check(`[ -f "$HOOKS/${name}" ] && node "$HOOKS/${name}"`).scripts;
  expect(scriptsOf("ok.js")).toEqual([join(root, "hooks/ok.js")]);
  expect(scriptsOf("gone.js")).toEqual([]);
});

describe("a timeout", () => {
  async function codesFor(timeout) {
    const findings = await checkSettings("PreToolUse", { matcher: null, handler: { timeout } });
    return findings.map(({ code }) => code);
  }

  test.each([1000, 1500, 3000, 5000, 30_000, 60_000, 120_000])("%d is milliseconds", async (n) => {
    expect(await codesFor(n)).toEqual(["timeout-in-milliseconds"]);
  });

  test.each([undefined, 5, 600, 900, 1800, 3600, 86_400])("%s is seconds", async (timeout) => {
    expect(await codesFor(timeout)).toEqual([]);
  });
});
