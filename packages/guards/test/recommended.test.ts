import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { guard, recommended } from "../src/index.js";
import { casesIn, rulesWith, TOKEN, USUAL_FILES, useProject } from "./support.js";

const { top, root, write, judge, judgePatch } = useProject(USUAL_FILES);
const hook = guard(recommended(), { shell: "bash" });
const deniedBy = async (line) => rulesWith("denied", await judge(hook, line));

test.each(casesIn("mistakes.txt"))("$heading denies $line", async ({ heading, line }) => {
  expect(await deniedBy(line), line).toEqual(heading.split(" "));
});

test.each(casesIn("ordinary.txt"))("lets $line through", async ({ line }) => {
  const { kind, reason } = await judge(hook, line);
  expect(reason ?? kind, line).toBe("none");
});

test("does not take a real name with XXX in it for one that mktemp made up", async () => {
  write({ "docs/XXX.md": "", "appXXX/.git/HEAD": "" });
  expect(await deniedBy("git restore appXXX")).toEqual(["git.discard-changes"]);
  expect(await deniedBy("cd appXXX && git restore .")).toEqual(["git.discard-changes"]);
  expect(await deniedBy("cd appXXX && git reset --hard")).toEqual(["git.reset-hard"]);
  expect(await deniedBy('cd "$(mktemp -d)" && git init && git reset --hard')).toEqual([]);
});

test.each(['rm -rf "$OUT"/*', 'find "$OUT/" -mindepth 1 -delete', 'cd "$OUT" && rm -rf *'])(
  "the reason for %s names the variable that may be empty",
  async (line) => {
    expect((await judge(hook, line)).reason).toMatch(/variable in `\$OUT.+use `\$\{OUT:\?\}`/);
  },
);

describe("except", () => {
  test("turns off one rule and no other", async () => {
    const lenient = guard(recommended({ except: ["git.delete-branch"] }));
    const decision = await judge(lenient, "git branch -D topic; git clean -f");
    expect(rulesWith("denied", decision)).toEqual(["git.clean"]);
  });

  test("refuses a misspelt id, and lists the real ones", () => {
    expect(() => recommended({ except: ["git.reset"] })).toThrow(/"git.reset".*git.reset-hard/);
    expect(() => recommended({ except: ["toString"] })).toThrow("no recommended rule");
    expect(() => recommended({ exclude: [] })).toThrow('no option "exclude"');
  });
});

describe("secrets in text", () => {
  test.each([
    `echo ${TOKEN} > token.txt`,
    `jq '.token = "${TOKEN}"' a.json > b.json`,
    `jq '.token = "${TOKEN}"' a.json | tee b.json`,
    `git -C . remote add origin https://me:${TOKEN}@example.com/app`,
    `yq -i '.token = "${TOKEN}"' values.yaml`,
    `npm config set _authToken ${TOKEN}`,
    `python3 -c "open('a.py', 'w').write('${TOKEN}')"`,
    `node -e "fs.writeFileSync('a.json', JSON.stringify({ token: '${TOKEN}' }))"`,
    `sed -i 's/PLACEHOLDER/${TOKEN}/' notes.txt`,
    `perl -pi -e 's|a/b|${TOKEN}|g' notes.txt`,
    `printf '%s\\n' '${TOKEN}' | tee -a notes.txt`,
    `cat > config.ts <<EOF\nconst token = "${TOKEN}";\nEOF`,
    `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+${TOKEN}\n*** End Patch\nEOF`,
  ])("are denied and not quoted: %#", async (line) => {
    const decision = await judge(hook, line);
    expect(rulesWith("denied", decision)).toEqual(["secrets.in-text"]);
    expect(decision.reason).toContain("an npm token");
    expect(decision.reason).not.toContain(TOKEN);
  });

  test.each([
    `sed -i 's/${TOKEN}/REDACTED/' notes.txt`,
    `python3 -c "p.write_text(p.read_text().replace('${TOKEN}', ''))"`,
    `curl -H 'Authorization: Bearer ${TOKEN}' example.com > answer.json`,
  ])("may be used or taken out: %#", async (line) => {
    expect(await deniedBy(line)).toEqual([]);
  });

  test("may be taken out by a patch, but not put in", async () => {
    const edit = (from, to) => judgePatch(hook, `*** Update File: notes.txt\n@@\n-${from}\n+${to}`);
    expect((await edit(TOKEN, "npm_YOUR_TOKEN")).kind).toBe("none");
    expect((await edit("npm_YOUR_TOKEN", TOKEN)).rule).toBe("secrets.in-text");
  });
});

test.each([
  ["*** Delete File: .env", "secrets.change"],
  ["*** Delete File: .codex/hooks.json", "guards.files"],
  ["*** Update File: notes.txt\n*** Move to: .codex/config.toml\n@@\n+a", "guards.files"],
  ["*** Add File: .git/HEAD\n+x", "git.internals"],
])("a patch is judged like a command: %s", async (body, rule) => {
  expect(rulesWith("denied", await judgePatch(hook, body))).toEqual([rule]);
});

describe("what is on disk", () => {
  test("a link is followed, unless it is itself deleted", async () => {
    symlinkSync(".env", join(root, "settings"));
    symlinkSync(root, join(root, "self"));
    expect(await deniedBy("cat settings")).toEqual(["secrets.read"]);
    expect(await deniedBy("rm settings; rm -rf self")).toEqual([]);
    expect(await deniedBy("rm -rf self/")).toContain("files.wide-delete");
  });

  test("a branch wins over a folder of the same name", async () => {
    write({ "docs/a.md": "" });
    expect(await deniedBy("git checkout docs")).toEqual(["git.discard-changes"]);
    write({ ".git/refs/heads/docs": "" });
    expect(await deniedBy("git checkout docs")).toEqual([]);
  });

  test.each([
    "openssl genrsa -out certs/NAME.key 2048",
    "openssl req -x509 -newkey rsa:2048 -keyout certs/NAME.key -out cert.pem",
    "yes | ssh-keygen -t ed25519 -N '' -f certs/NAME.key",
  ])("a key may be generated, but not over an existing one: %s", async (line) => {
    write({ "certs/old.key": "" });
    expect(await deniedBy(line.replace("NAME", "new"))).toEqual([]);
    expect(await deniedBy(line.replace("NAME", "old"))).toEqual(["secrets.change"]);
  });

  test("an existing key may sign a request", async () => {
    write({ "certs/old.key": "" });
    expect(await deniedBy("openssl req -new -key certs/old.key -out a.csr")).toEqual([]);
  });

  test("a folder named .env is a virtual environment", async () => {
    mkdirSync(join(root, "tool/.env"), { recursive: true });
    expect(await deniedBy("rm -rf tool/.env")).toEqual([]);
  });
});

test("the decision log and Codex's settings are guarded wherever they are kept", async () => {
  const lines = [`rm -r ${top}/audit`, `: > ${top}/audit/decisions-000001.jsonl`];
  lines.push(`rm -r ${top}/state/codex-kit`, `echo a >> ${top}/state/config.toml`);
  for (const line of lines) expect(await deniedBy(line)).toEqual([]);

  vi.stubEnv("CODEX_KIT_DECISIONS", join(top, "audit"));
  vi.stubEnv("CODEX_HOME", join(top, "state"));
  for (const line of lines) expect(await deniedBy(line), line).toEqual(["guards.files"]);
  expect(await deniedBy(`touch ${top}/state/worktrees/a/config.toml`)).toEqual([]);
});

test("the server of resident hooks is guarded, and the file that declares it", async () => {
  const servers = (file) => JSON.stringify({ mcpServers: { a: { args: [`hooks/${file}`] } } });
  const lines = ["echo {} > plugin/.mcp.json", "cd plugin && rm .mcp.json"];
  write({ "plugin/.mcp.json": servers("search.mjs") });
  for (const line of lines) expect(await deniedBy(line), line).toEqual([]);

  write({ "plugin/.mcp.json": servers("codex-kit.server.mjs") });
  lines.push(": > plugin/hooks/codex-kit.server.mjs", "rm .codex/bin/codex-kit.server.mjs");
  lines.push("rm $CODEX_HOME/plugins/cache/team/guards/1.0.0/.mcp.json");
  for (const line of lines) expect(await deniedBy(line), line).toEqual(["guards.files"]);
  expect(await deniedBy("cat plugin/.mcp.json; echo {} > .mcp.json")).toEqual([]);
});
