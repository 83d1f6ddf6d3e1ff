import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guard, recommended } from "../../src/index.js";
import { workshop } from "./workshop.js";

const WORK = `
  echo edit >> a.ts; echo notes > notes.md; echo KEY=1 > .env
  mkdir -p libs/deep storage build node_modules/left ../other ~/Documents/thesis ../incoming/libs
  echo 1 > libs/one.new; echo 2 > libs/deep/two.NEW; echo 3 > libs/.hidden; echo db > storage/app.db
  echo out > build/app.js; echo pad > node_modules/left/pad.js; echo x > src/b.pyc
  echo far > ../other/far.txt; echo ch1 > ~/Documents/thesis/one.tex; echo new > ../incoming/libs/one.new
  cp libs/.hidden ../incoming/libs
  echo scratch > "$TMPDIR/scratch.txt"; ln -s libs shortcut; ln -s notes.md alias.md`;
const LIBS = ["libs/.hidden", "libs/deep/two.NEW", "libs/one.new"];
const UNCOMMITTED = ["a.ts", "alias.md", ...LIBS, "notes.md", "shortcut"];

test("a call saves just the files that it would destroy, and that git has no copy of", async () => {
  const { judge } = workshop(WORK);
  const expected = {
    "rm notes.md": ["notes.md"],
    "rm -r libs": LIBS,
    "rm libs/*": ["libs/one.new"],
    "cd libs && rm -rf deep": ["libs/deep/two.NEW"],
    "rm -r storage": ["storage/app.db"],
    "find . -iname '*.new' -delete": ["libs/deep/two.NEW", "libs/one.new"],
    "find storage -mtime +3 -delete": ["storage/app.db"],
    "find . -name '*.ts' -exec sed -i s/a/b/ {} +": ["a.ts"],
    "cp -f src/b.ts a.ts": ["a.ts"],
    "cp -r ../incoming/libs .": ["libs/one.new"],
    "rsync -a --delete ../other/ libs/": LIBS,
    "rsync -a ../incoming/libs/ libs": ["libs/one.new"],
    "rsync -a --delete ../incoming/libs .": ["libs/deep/two.NEW", "libs/one.new"],
    'for f in libs/one.new notes.md; do mv "$f" ../missing; done': ["libs/one.new"],
    'for f in *.md; do mv "$f" ../missing; done': ["alias.md", "notes.md"],
    "find libs -name '*.new' -exec mv {} missing \\;": ["libs/deep/two.NEW", "libs/one.new"],
    "mv notes.md /dev/null": ["notes.md"],
    "mv src/b.ts a.ts": ["a.ts"],
    "mv notes.md gone.md && rm gone.md": ["notes.md"],
    "mv notes.md build/ && rm -r build": ["notes.md"],
    "mv notes.md one; mv src/b.ts one": ["notes.md"],
    "echo x > a.ts": ["a.ts"],
    "echo x > alias.md": ["notes.md"],
    "truncate -s 0 storage/app.db": ["storage/app.db"],
    "ln -sf a.ts notes.md": ["notes.md"],
    "sed -i s/a/b/ a.ts src/b.ts": ["a.ts"],
    "sed -i s/a/b/ alias.md": ["alias.md", "notes.md"],
    "git rm -f a.ts": ["a.ts"],
    "rm shortcut": ["shortcut"],
    "rm -r shortcut/deep": ["libs/deep/two.NEW"],
    "rm -r ~/Documents/thesis": ["../../Documents/thesis/one.tex"],
    "grep -l old -r . | xargs rm": UNCOMMITTED,
    "cd storage && cat list | xargs rm": [...UNCOMMITTED, "storage/app.db"],
    'rm "$(cat list)/notes.md"': ["notes.md"],
    'rm -f "storage/$NAME.db"': ["storage/app.db"],
    "*** Delete File: notes.md": ["notes.md"],
    "*** Add File: a.ts\n+new": ["a.ts"],
    "*** Update File: src/b.ts\n*** Move to: notes.md\n@@\n-b\n+c": ["notes.md"],
  };
  const saved = {};
  for (const line of Object.keys(expected)) saved[line] = (await judge(line)).saved;
  expect(saved).toEqual(expected);
});

test("a call that loses nothing leaves no record and no store", async () => {
  const { judge, store } = workshop(WORK);
  for (const line of [
    "rm src/b.ts",
    "rm -r src",
    "rm -rf node_modules build",
    "rm build/app.js",
    "find . -name '*.pyc' -delete",
    "rm -f missing *.bak",
    "rm libs",
    "rm $TMPDIR/scratch.txt",
    "mv notes.md renamed.md",
    'for f in *.md; do mv "$f" libs; done',
    "echo x >> notes.md; touch a.ts; chmod +x a.ts",
    "echo x > fresh.txt",
    "tar xf archive.tar -C build",
    "find . -type d -empty -delete",
    'echo done > "$LOG"',
    "git stash",
    "sqlite3 storage/app.db 'select 1'",
    "git worktree add ../new && git worktree remove -f ../new",
    "git clone . fresh && cd fresh && git reset --hard",
    "*** Update File: a.ts\n@@\n-a\n+b",
    "apply_patch <<'P'\n*** Begin Patch\n*** Update File: a.ts\n@@\n-a\n+b\n*** End Patch\nP",
  ]) {
    const { outcomes } = await judge(line);
    expect(
      outcomes.filter((outcome) => outcome !== "unchecked"),
      line,
    ).toEqual([]);
  }
  expect(existsSync(store)).toBe(false);
});

test("PowerShell's cmdlets are saved for too", async () => {
  const { judge } = workshop(WORK);
  const hook = guard(recommended(), { shell: "powershell" });
  const savedBy = async (line) => (await judge(line, { hook })).saved;
  expect(await savedBy("Remove-Item -Recurse ..\\other")).toEqual(["../other/far.txt"]);
  expect(await savedBy("Set-Content notes.md x")).toEqual(["notes.md"]);
  expect(await savedBy("Get-ChildItem storage | Remove-Item")).toContain("storage/app.db");
});

test("without git, every file counts as unsaved", async () => {
  const { judge } = workshop("mkdir build; echo x > build/x", { git: false });
  expect((await judge("rm -r src build")).saved).toEqual(["build/x", "src/b.ts"]);
  expect((await judge("cat list | xargs rm")).saved).toContain("a.ts");
});

describe("what a build makes", () => {
  test.each([
    [
      "a well-known folder that git does not ignore",
      "mkdir dist; echo x > dist/x",
      "dist",
      ["dist/x"],
    ],
    [
      "an ignored file in a source folder called dist",
      "mkdir dist; echo x > dist/.env",
      "dist",
      ["dist/.env"],
    ],
    [
      "an edit to a file that was committed in an ignored folder",
      "mkdir build; echo 1 | tee build/kept build/made.js; git add -f build/kept; git commit -qm x; echo 2 > build/kept",
      "build",
      ["build/kept"],
    ],
    [
      "a file that is excepted from its folder's pattern",
      "printf 'dist/*\\n!dist/mine\\n' >> .gitignore; mkdir dist; echo 1 | tee dist/mine dist/made.js",
      "dist",
      ["dist/mine"],
    ],
  ])("is not %s", async (_, setUp, folder, saved) => {
    expect((await workshop(setUp).judge(`rm -r ${folder}`)).saved).toEqual(saved);
  });

  test("includes all that lies below a CACHEDIR.TAG", async () => {
    const tag = "echo 'Signature: 8a477f597d28d172789f06886806bc55' > store/CACHEDIR.TAG";
    const { judge } = workshop(`mkdir -p store/deep; echo x > store/deep/x; ${tag}`);
    expect((await judge("rm -r store; rm store/deep/x")).outcomes).toEqual([]);
  });
});

describe("what git status does not show", () => {
  test.each(["--assume-unchanged", "--skip-worktree"])(
    "an edit under %s is saved",
    async (flag) => {
      const { judge } = workshop(`git update-index ${flag} a.ts; echo edit >> a.ts`);
      expect((await judge("rm a.ts")).saved).toEqual(["a.ts"]);
      expect((await judge("cat list | xargs rm")).saved).toEqual(["a.ts"]);
    },
  );

  test.each([
    ["autocrlf", "git config core.autocrlf true; printf 'one\\r\\ntwo\\n' > a.ts"],
    [
      "a filter",
      "git config filter.x.clean 'head -1'; echo 'a.ts filter=x' > .gitattributes; seq 2 > a.ts",
    ],
  ])("a file whose blob differs under %s is saved", async (_, setUp) => {
    const { judge, sh } = workshop(`${setUp}; git add -A; git commit -qm x`);
    expect(sh("git status --porcelain")).toBe("");
    expect((await judge("rm a.ts")).saved).toEqual(["a.ts"]);
  });
});

test("a FIFO is never opened, and a link is not followed", async () => {
  const { judge } = workshop("mkdir odd; mkfifo odd/pipe; ln -s pipe odd/link; ln -s / odd/root");
  expect((await judge("rm -r odd; echo x > odd/link")).saved).toEqual(["odd/link", "odd/root"]);
});

test.runIf(process.platform === "linux")(
  "a name that is not UTF-8 is not lost in silence",
  async () => {
    const { judge } = workshop("mkdir odd; echo x > odd/$'\\xff'");
    expect((await judge("rm -r odd")).reason).toContain("not a UTF-8 name");
  },
);

describe("a call that cannot be saved", () => {
  const limited = (saves, options) => guard(recommended({ saves }), options);

  test.each([
    [{ maxFiles: 2 }, "more than 2 files"],
    [{ maxBytes: 5 }, "more than 5 B"],
  ])("is denied past %o", async (limits, words) => {
    const { judge, saves } = workshop(WORK);
    const { deniedBy, reason } = await judge("rm -r libs", { hook: limited(limits) });
    expect(deniedBy).toEqual(["files.unsaved"]);
    expect(reason).toContain(words);
    expect(saves()).toEqual([]);
  });

  test("is denied if the store cannot be written, or time runs out", async () => {
    const { judge, write, store } = workshop(WORK);
    expect((await judge("rm notes.md", { deadline: 450 })).reason).toContain("ran out of time");
    write({ [store]: "a file is in the way" });
    expect((await judge("rm notes.md")).reason).toContain("could not be saved");
  });

  test("runs under an observing guard, and is recorded as not saved", async () => {
    const hook = limited({ maxFiles: 2 }, { mode: "observe" });
    const { decision } = await workshop(WORK).judge("rm -r libs", { hook });
    expect(decision.findings).toMatchObject([
      { outcome: "would-deny" },
      { outcome: "unchecked", reason: expect.stringMatching(/^Not saved/) },
    ]);
  });

  test("is not one that is too large only for its packages, where there is no git", async () => {
    const { judge } = workshop("mkdir -p src/node_modules; touch src/node_modules/{1..5}", {
      git: false,
    });
    expect((await judge("rm -r src", { hook: limited({ maxFiles: 3 }) })).saved).toEqual([
      "src/b.ts",
    ]);
  });

  test("bad limits fail the build", () => {
    expect(() => recommended({ saves: { maxFiles: "many" } })).toThrow(/"maxFiles".*above 0/);
    expect(() => recommended({ saves: { maxfiles: 1 } })).toThrow(/no option "maxfiles"/);
  });
});

describe("who saves", () => {
  test("two guards on one call save once", async () => {
    const { judge, saves } = workshop(WORK);
    expect((await judge("rm notes.md", { id: "same" })).outcomes).toEqual(["saved"]);
    expect((await judge("rm notes.md", { id: "same" })).outcomes).toEqual([]);
    expect(saves()).toHaveLength(1);
  });

  test("an observing guard does", async () => {
    const hook = guard(recommended(), { mode: "observe" });
    expect((await workshop(WORK).judge("rm notes.md", { hook })).saved).toEqual(["notes.md"]);
  });

  test("a denied call, a trial, a test and a guard without the rule do not", async () => {
    const { judge, store } = workshop(WORK);
    expect((await judge("rm notes.md; git push --force")).outcomes).toEqual(["denied"]);
    const hook = guard(recommended({ except: ["files.unsaved"] }));
    expect((await judge("rm notes.md", { hook })).outcomes).toEqual([]);

    const trial = await judge("rm notes.md src/b.ts", { kind: "trial" });
    expect(trial.decision.systemMessage).toContain("would first save `notes.md` (6 B)");
    // A test assumes that there is work to lose, though this file is committed.
    expect((await judge("rm src/b.ts", { kind: "test" })).outcomes).toEqual(["saved"]);
    expect(existsSync(store)).toBe(false);
  });
});

test("a deletion is announced with the save's id, and an overwrite is silent", async () => {
  const { judge, store } = workshop(WORK);
  const { decision, save } = await judge("rm notes.md");
  expect(decision.systemMessage).toContain(`${store}/${save.id}`);
  expect(decision.context).toContain(`codex-kit undo ${save.id}`);

  const overwrite = await judge("echo x > notes.md");
  expect(overwrite.outcomes).toEqual(["saved"]);
  expect(overwrite.decision.systemMessage ?? overwrite.decision.context).toBeUndefined();
});

test("an ignored folder with the name of a build's output is saved if it holds results", async () => {
  const { judge, write } = workshop("printf 'out/\\ndist/\\ntarget/\\n' >> .gitignore");
  write({ "out/run/plot.png": "p", "dist/app.js": "j", "dist/logo.png": "p" });
  write({ "target/report.html": "h", "target/scores.csv": "1" });
  expect((await judge("rm -rf out dist")).saved).toEqual(["out/run/plot.png"]);
  expect((await judge("rm out/run/plot.png")).saved).toEqual(["out/run/plot.png"]);
  expect((await judge("rm -rf target")).saved).toContain("target/scores.csv");

  // Data among a build's output is not worth a deny, and a folder of results is.
  const hook = guard(recommended({ saves: { maxFiles: 1 } }));
  write({ "out/notes.txt": "n" });
  expect((await judge("rm -rf target", { hook })).deniedBy).toEqual([]);
  expect((await judge("rm -rf out", { hook })).deniedBy).toEqual(["files.unsaved"]);
});

test("rclone on local paths, mogrify, ed and ex are saved for", async () => {
  const { judge } = workshop("mkdir pics; echo p > pics/a.png");
  for (const line of [
    ...["rclone sync src pics", "rclone sync drive:pics pics --transfers 4", "rclone purge pics"],
    ...["rclone delete pics --min-age 1d", "mogrify -resize 50% pics/*.png"],
    ...["magick mogrify -strip pics/a.png", "printf '1d\\nw\\n' | ed -s pics/a.png"],
    "ex -sc '%d|x' pics/a.png",
  ]) {
    expect((await judge(line)).saved, line).toEqual(["pics/a.png"]);
  }
  for (const line of [
    "rclone -n sync src pics",
    "rclone sync pics drive:",
    "mogrify -path src pics/a.png",
  ]) {
    expect((await judge(line)).outcomes, line).toEqual([]);
  }
  expect((await judge("rclone purge drive:pics")).deniedBy).toEqual(["cloud.destroy"]);
});
