import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { dispatch } from "@codex-kit/hooks/internal";
import { bashInput, patchInput } from "@codex-kit/testing";
import { onTestFinished, vi } from "vitest";
import { guard, recommended } from "../../src/index.js";
import { filesOf, readSave, readSaves } from "../../src/losses/store/layout.js";
import { planRestore, restore } from "../../src/losses/store/restore.js";

const GIT_CONFIG = "[user]\nname=test\nemail=test@example.com\n[init]\ndefaultBranch=main\n";
const IGNORED = "node_modules/\nbuild/\nstorage/\n.env\n*.pyc\n";

/**
 * A throwaway home with a project in it, for one test. The project is a repository with one commit,
 * unless `git` is false. `setUp` is a shell line that then runs in it.
 */
export function workshop(setUp = "", { git = true } = {}) {
  const top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "losses-")));
  const home = join(top, "home");
  const root = join(home, "code/project");
  const startedIn = process.cwd();
  let calls = 0;

  const write = (files) => {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(dirname(resolve(root, name)), { recursive: true });
      fs.writeFileSync(resolve(root, name), text);
    }
  };
  const sh = (line) => execFileSync("bash", ["-ec", line], { cwd: root, stdio: "pipe" }).toString();

  write({ [join(home, ".gitconfig")]: GIT_CONFIG });
  write({ ".gitignore": IGNORED, "a.ts": "a\n", "src/b.ts": "b\n" });
  fs.mkdirSync(join(top, "tmp"));
  vi.stubEnv("HOME", home);
  vi.stubEnv("TMPDIR", join(top, "tmp"));
  vi.stubEnv("CODEX_HOME", join(top, "codex"));
  vi.stubEnv("XDG_CONFIG_HOME", undefined);
  vi.stubEnv("GIT_CONFIG_GLOBAL", undefined);
  process.chdir(root);
  onTestFinished(() => {
    process.chdir(startedIn);
    vi.unstubAllEnvs();
    fs.rmSync(top, { recursive: true });
  });
  sh(`${git ? "git init -q --template=; git add -A; git commit -qm first" : ""}\n${setUp}`);

  /** Gives a guard a call as Codex would. The call itself does not run. */
  async function judge(line, { hook = guard(recommended()), kind = "live", id, deadline } = {}) {
    const fields = { cwd: root, session_id: "session", tool_use_id: id ?? `call-${calls++}` };
    const input = line.startsWith("***")
      ? patchInput(`*** Begin Patch\n${line}\n*** End Patch`, fields)
      : bashInput(line, fields);
    const decision = await dispatch(hook, input, { deadline, host: { kind } });
    if (decision.fault) throw new Error(`The guard broke: ${JSON.stringify(decision.fault)}`);
    const findings = decision.findings ?? [];
    const denials = findings.filter(({ outcome }) => outcome === "denied");
    const save = readSave(findings.find(({ save }) => save)?.save ?? "");
    return {
      decision,
      save,
      outcomes: findings.map(({ outcome }) => outcome),
      deniedBy: denials.map(({ rule }) => rule),
      reason: denials.map(({ reason }) => reason).join("\n"),
      saved: filesOf(save?.entries ?? []).map(({ path }) => relative(root, path)),
    };
  }

  return {
    top,
    root,
    store: join(top, "codex/codex-kit/saved"),
    write,
    sh,
    judge,
    saves: readSaves,
    /** Really runs a line, whose failure is no fault of the test. */
    run: (line) => spawnSync("bash", ["-c", line], { cwd: root }),
    undo: (save) => restore(planRestore(save, save.entries)),
    read: (name) => fs.readFileSync(resolve(root, name), "utf8"),
  };
}

/** The mode and content of every file and link below a folder, but for those of git. */
export function snapshot(folder, found = {}) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name === ".git") continue;
    if (entry.isDirectory()) snapshot(path, found);
    else if (entry.isSymbolicLink()) found[path] = `-> ${fs.readlinkSync(path)}`;
    else found[path] = `${fs.statSync(path).mode.toString(8)} ${fs.readFileSync(path, "base64")}`;
  }
  return found;
}
