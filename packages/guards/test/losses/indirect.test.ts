import { describe, expect, onTestFinished, test, vi } from "vitest";
import { guard, protect, recommended } from "../../src/index.js";
import { workshop } from "./workshop.js";

// These scripts are only ever read.
const WIDE = 'set -e\nrm -rf "$HOME"\n';

describe("a script", () => {
  test("that is untracked is judged, however it is started", async () => {
    const { judge, write, top } = workshop();
    write({
      "clean.sh": `#!/bin/bash\n${WIDE}`,
      "saved-on-windows.sh": `\ufeff${WIDE.replaceAll("\n", "\r\n")}`,
      "outer.sh": "cd src && sh ../clean.sh\n",
      "remove.sh": 'rm -rf "$1"\n',
      "clean.py": "import os, shutil\nshutil.rmtree(os.path.expanduser('~'))\n",
      [`${top}/tmp/job.sh`]: WIDE,
    });
    for (const line of [
      "bash clean.sh",
      "./clean.sh",
      "cd src && source ../clean.sh",
      "bash saved-on-windows.sh",
      "bash outer.sh",
      "bash remove.sh ~",
      "python3 clean.py",
      "sh $TMPDIR/job.sh",
    ]) {
      expect((await judge(line)).deniedBy, line).toEqual(["files.wide-delete"]);
    }
  });

  test("that is committed is the team's own, until it is edited", async () => {
    const { judge, write, sh } = workshop();
    write({ "clean.sh": WIDE });
    sh("git add -A; git commit -qm script");
    expect((await judge("bash clean.sh")).outcomes).toEqual([]);
    write({ "clean.sh": `${WIDE}echo done\n` });
    expect((await judge("bash clean.sh")).deniedBy).toEqual(["files.wide-delete"]);
    expect((await judge("bash clean.sh", { kind: "test" })).outcomes).toEqual([]);
  });

  test("is saved for", async () => {
    const { judge } = workshop("echo n > notes.md; echo 'rm notes.md' > tidy.sh");
    expect((await judge("sh tidy.sh")).saved).toEqual(["notes.md"]);
  });

  test("may read its settings, use paths that it computes, and run itself", async () => {
    const { judge, write } = workshop("echo KEY=1 > .env; echo n > notes.md");
    write({
      "app.py": "import os, sys\nopen('.env').read()\nos.remove(sys.stdin.readline())\n",
      "loop.sh": "bash loop.sh; bash loop.sh\n",
      "node_modules/tool/clean.sh": WIDE,
    });
    for (const line of ["python3 app.py", "bash loop.sh", "sh node_modules/tool/clean.sh"]) {
      expect((await judge(line)).outcomes, line).toEqual([]);
    }
  });
});

test("an alias of git is judged as what it stands for", async () => {
  const { judge, sh } = workshop(`git config alias.undo 'reset --hard'; git config alias.u undo
    git config --global alias.nuke '!git clean -fd'; git config alias.st status`);
  expect((await judge("git undo")).outcomes).toEqual([]);

  sh("echo e >> a.ts; echo n > notes.md");
  expect((await judge("git -C src undo")).reason).toContain("1 edited file");
  expect((await judge("git u HEAD")).reason).toContain("1 edited file");
  expect((await judge("git nuke")).reason).toContain("1 untracked file");
  expect((await judge("git st")).outcomes).toEqual([]);
});

test("the model may undo, but not onto protected files or the hooks", async () => {
  const { judge, sh } = workshop(
    "mkdir .codex; echo x | tee LICENSE notes.md .env .codex/hooks.json",
  );
  const observer = guard(recommended(), { mode: "observe" });
  const { save } = await judge("rm LICENSE notes.md .env .codex/hooks.json", { hook: observer });

  const hook = guard([...recommended(), protect("LICENSE")]);
  const undo = (args) => judge(`npx codex-kit undo ${args}`, { hook });
  // While the files are as they were saved, it writes none of them.
  expect((await undo(save.id)).deniedBy).toEqual([]);

  sh("rm LICENSE notes.md .env .codex/hooks.json");
  for (const args of [save.id, "--last --yes", '"$ID"', "LICENSE .codex"]) {
    expect((await undo(args)).deniedBy, args).toEqual(["guards.files", "protect:LICENSE"]);
  }
  for (const args of ["", `${save.id} notes.md .env`, "--last notes.md"]) {
    expect((await undo(args)).outcomes, args).toEqual([]);
  }
});

test("a call that destroys nothing starts no git", async () => {
  const { judge } = workshop("echo 'echo hello' > hello.sh; echo n > notes.md");
  const spawnSync = vi.spyOn(process.getBuiltinModule("node:child_process"), "spawnSync");
  onTestFinished(() => spawnSync.mockRestore());
  for (const line of [
    "git status && git diff && git log -3 && git blame a.ts",
    "npm test > fresh.log; echo x >> notes.md; mv notes.md other.md",
    "bash hello.sh",
    "*** Update File: a.ts\n@@\n-a\n+b",
  ]) {
    await judge(line);
  }
  expect(spawnSync).not.toHaveBeenCalled();
  await judge("rm notes.md");
  expect(spawnSync).toHaveBeenCalled();
});

describe("a script in package.json", () => {
  const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });

  test("that is new is judged, whichever package manager runs it", async () => {
    const { judge, write } = workshop("echo n > notes.md");
    const scripts = { clean: "rm notes.md", all: "npm run clean", drop: "rm", test: "true" };
    write({
      "package.json": `\ufeff${manifest({ ...scripts, pretest: "rm notes.md", wide: WIDE })}`,
      "web/package.json": manifest({ tidy: "rm ../notes.md" }),
    });
    for (const line of [
      ...["npm run clean", "pnpm clean", "pnpm run clean", "yarn clean", "bun run clean"],
      ...["bun clean", "cd src && npm run -s clean", "npm run all", "npm test"],
      ...["npm run drop -- notes.md", "npm run tidy --prefix web", "pnpm -C web tidy"],
    ]) {
      expect((await judge(line)).saved, line).toEqual(["notes.md"]);
    }
    expect((await judge("npm run wide")).deniedBy).toEqual(["files.wide-delete"]);
    expect((await judge("npm run wide -w other")).outcomes).toEqual([]);
  });

  test("that is committed is the team's own, though the rest of the file has changed", async () => {
    const { judge, write, sh } = workshop();
    write({ "package.json": manifest({ clean: WIDE }) });
    sh("git add -A; git commit -qm scripts");
    write({ "package.json": manifest({ clean: WIDE }, { version: "2.0.0" }) });
    expect((await judge("npm run clean")).outcomes).toEqual([]);
    write({ "package.json": manifest({ clean: `${WIDE}echo done` }) });
    expect((await judge("npm run clean")).deniedBy).toEqual(["files.wide-delete"]);
  });
});

test.each([
  "for f in os.listdir('data'): os.remove(os.path.join('data', f))",
  "for f in sorted(os.listdir('data')): os.remove(f'data/{f}')",
  "for f in os.listdir('.'):\n  if f.endswith('.csv'): os.remove(f)",
  "for f in glob.glob('data/*.csv'): os.remove(f)",
  "for f in Path('data').glob('*.csv'): f.unlink()",
  "for f in Path('data').iterdir(): f.unlink()",
  "zipfile.ZipFile('a.zip').extractall()",
  "with tarfile.open('a.tar') as t: t.extractall(path='data')",
  "shutil.unpack_archive('a.zip', 'data')",
  "for line in fileinput.input('data/x.csv', inplace=True): print(line)",
])("Python is saved for, inline and in a file: %s", async (code) => {
  const { judge, write } = workshop("mkdir data; echo 1 > data/x.csv; echo KEY=1 > .env");
  const script = `import fileinput, glob, os, shutil, tarfile, zipfile\nfrom pathlib import Path\n${code}\n`;
  write({ "job.py": script });
  for (const line of [`python3 -c "${script}"`, "python3 job.py"]) {
    expect((await judge(line)).saved, line).toContain("data/x.csv");
  }
});
