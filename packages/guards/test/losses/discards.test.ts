import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guard, recommended } from "../../src/index.js";
import { treeOf } from "../../src/losses/git/committed.js";
import { Repository } from "../../src/losses/git/repository.js";
import { workshop } from "./workshop.js";

const REMOTE = `git init -q --bare ../remote.git; git remote add origin ../remote.git
  git push -qu origin main`;
const commit = (file) => `echo ${file} >> ${file}; git add ${file}; git commit -qm ${file}`;
const branch = (name, ...files) =>
  `git checkout -qb ${name} main; ${files.map(commit).join("; ")}; git checkout -q main`;

/** Each line maps to words of its deny, or to "" if it runs. */
async function expectVerdicts(setUp, expected) {
  const { judge } = workshop(setUp);
  const verdicts = {};
  for (const [line, words] of Object.entries(expected)) {
    const { reason } = await judge(line);
    verdicts[line] = words !== "" && reason.includes(words) ? words : reason;
  }
  expect(verdicts).toEqual(expected);
}

test("where nothing is uncommitted, a discard runs and leaves no record", async () => {
  const { judge } = workshop(`${REMOTE}; git worktree add -q ../tree; rm src/b.ts
    mkdir build node_modules; echo x | tee build/app.js node_modules/x.js`);
  for (const line of [
    "git reset --hard",
    "git fetch && git reset --hard origin/main",
    "git checkout . && git clean -fdx",
    "git reset --hard HEAD; git clean -fd",
    "git restore src",
    "git checkout -f main",
    "git worktree remove -f ../tree",
    "git stash clear",
    "git submodule update --force",
  ]) {
    expect((await judge(line)).outcomes, line).toEqual([]);
  }
});

test("a wholesale discard is denied, and says what it would take", () =>
  expectVerdicts("echo e >> a.ts; echo e >> src/b.ts; git add src; echo n | tee notes.md .env", {
    "git reset --hard": "2 edited files (`a.ts`, `src/b.ts`)",
    "git checkout -f main": "2 edited files",
    "git checkout .": "1 edited file (`a.ts`)",
    "git restore '*.ts'": "1 edited file",
    "git restore *.ts": "1 edited file",
    'git restore "$FILE"': "1 edited file",
    "git restore src": "",
    "cd src && git checkout -- .": "",
    "git checkout HEAD -- src": "1 edited file (`src/b.ts`)",
    "git diff a.ts | git apply -R": "edited file",
    "git clean -fd": "1 untracked file (`notes.md`)",
    "git clean -fdX": "1 untracked file (`.env`)",
    "git clean -fd -e notes.md": "",
    "git clean -fd src": "",
    "git ls-files -o | xargs rm": "2 untracked files",
    "git --git-dir=elsewhere reset --hard": "cannot tell",
    'cd "$DIR" && git reset --hard': "only known at run time",
  }));

test("files that are restored by name are saved, and the model is told", async () => {
  const { judge } = workshop("echo e >> a.ts");
  for (const line of ["git restore a.ts src/b.ts", "git checkout -- a.ts", "git checkout a.ts"]) {
    const { saved, decision } = await judge(line);
    expect(saved, line).toEqual(["a.ts"]);
    expect(decision.context).toContain("codex-kit undo");
  }
});

test("a discard that runs all the same is saved first", async () => {
  const { judge } = workshop("echo e >> a.ts; echo n | tee notes.md .env");
  const hook = guard(recommended(), { mode: "observe" });
  const savedBy = async (line) => (await judge(line, { hook })).saved;
  expect(await savedBy("git reset --hard")).toEqual(["a.ts"]);
  expect(await savedBy("git clean -fx")).toEqual([".env", "notes.md"]);
  expect(await savedBy("git add -A && git reset --hard")).toEqual(["a.ts", "notes.md"]);
});

test("a clean of a build's folder by name is saved if git does not ignore it", async () => {
  const { judge } = workshop("mkdir dist; echo x > dist/app.js");
  expect((await judge("git clean -fd dist/")).saved).toEqual(["dist/app.js"]);
});

test("a clean is judged by all that git would take, and not by what it names", async () => {
  const { judge, sh } = workshop("mkdir storage; echo x | tee storage/one storage/app.db");
  const takesParent = sh("git clean -nX -- storage/one") === "Would remove storage/\n";
  const { reason } = await judge("git clean -fX -- storage/one");
  expect(reason).toContain(takesParent ? "2 untracked files" : "1 untracked file");
});

test.each(["--assume-unchanged", "--skip-worktree"])("a reset sees an edit under %s", (flag) =>
  expectVerdicts(`git update-index ${flag} a.ts; echo e >> a.ts`, {
    "git reset --hard": "1 edited file",
  }),
);

test("a reset sees what lies in the place of a file that was taken out of the index", () =>
  expectVerdicts("git rm -q --cached a.ts src/b.ts; echo e >> a.ts", {
    "git reset --hard": "1 edited file (`a.ts`)",
  }));

test("a clean tree under autocrlf has nothing to lose", () =>
  expectVerdicts("git config core.autocrlf true; rm a.ts; git checkout -q a.ts", {
    "git reset --hard": "",
  }));

test("a reset to another commit counts the commits and the untracked files that it takes", () =>
  expectVerdicts(
    `${branch("other", "notes.md")}; git checkout -q other; echo 1 > .env; git add -f .env
     git commit -qm env; git checkout -q main; ${commit("one")}; git branch old; ${commit("two")}
     ${commit("three")}; echo mine | tee notes.md .env`,
    {
      "git reset --hard old": "destroy 2 commits that no other branch has.",
      "git reset --hard other": "2 untracked files and 2 commits",
      "git checkout other -- .": "2 untracked files",
      "git checkout other -- src": "",
      "git branch backup && git reset --hard old": "",
      "git branch backup main && git reset --hard old": "",
      "git branch backup HEAD~1 && git reset --hard old": "1 commit",
      "git checkout -b backup && git reset --hard old": "",
      "git checkout old && git reset --hard main": "",
    },
  ));

test("an earlier part of the line counts", () =>
  expectVerdicts(`${branch("other", "x")}; ${commit("one")}; echo e >> a.ts; git stash -q`, {
    "git stash pop && git reset --hard": "an earlier part",
    "git reset HEAD~1; git checkout .": "an earlier part",
    "git rm --cached a.ts && git clean -f": "an earlier part",
    "mv ../notes.md a.ts; git reset --hard": "an earlier part",
    "rm .gitignore && git clean -fd": "an earlier part",
    "git checkout other && git branch -D main": "1 commit",
    "git checkout -b t; git commit -m x; git checkout main; git branch -D t": "an earlier part",
    "git status && git diff > ../backup.patch && git reset --hard": "",
  }));

test("work that the line stashes first is not lost", () =>
  expectVerdicts("echo e >> a.ts; echo n > notes.md", {
    "git stash && git reset --hard": "",
    "git stash -u && git clean -fd": "",
    "git stash && git clean -fd": "1 untracked file",
    "git stash push src && git reset --hard": "1 edited file",
    "git stash && git stash drop": "an earlier part",
  }));

test("a stash may go once its files are on disk", () =>
  expectVerdicts(
    "echo 1 >> src/b.ts; git stash -q; echo 2 >> a.ts; git stash -q; git stash apply",
    {
      "git stash drop": "",
      "git stash drop && git restore a.ts": "1 stash",
      "git stash drop stash@{1}": "1 stash",
      "git stash clear": "1 stash",
    },
  ));

test("a branch may go if its commits are kept, or were squashed or rebased onto a trunk", () =>
  expectVerdicts(
    `${REMOTE}; ${branch("lone", "l1", "l2")}; ${branch("twin", "t")}; git branch copy twin
     ${branch("pushed", "p")}; git push -q origin pushed
     ${branch("theirs", "h")}; git push -q origin theirs; git branch -D theirs
     ${branch("squashed", "s1", "s2")}; ${branch("rebased", "r1", "r2")}; ${commit("later")}
     git merge -q --squash squashed; git commit -qm squash; git cherry-pick rebased~1 rebased
     ${commit("s1")}; git branch grown squashed; git checkout -q grown; ${commit("g")}
     git checkout -q main; git branch -D squashed; git branch squashed grown~1`,
    {
      "git branch -D lone": "2 commits that no other branch has",
      "git branch -D twin": "",
      "git branch -D twin copy": "1 commit",
      "git branch -f copy main && git branch -D twin": "1 commit",
      "git branch -f fresh main && git branch -D twin": "",
      "git branch -D rebased": "",
      "git branch -D squashed grown": "3 commits",
      "git branch -D pushed": "",
      "git push origin :pushed": "",
      "git branch -D pushed && git push origin --delete pushed": "1 commit",
      "git fetch --prune && git branch -D pushed": "1 commit",
      "git push origin :theirs": "1 commit",
      "git push origin :main": "the remote's history of `main`",
      "git push origin :v1.0": "only the remote knows",
      "git branch | xargs git branch -D": "commits that no other branch has",
      "git branch --merged | grep -v main | xargs git branch -D": "",
    },
  ));

test("a branch that only a squash keeps may go, here and on the remote", () =>
  expectVerdicts(
    `${REMOTE}; ${branch("topic", "one", "a.ts")}; git push -q origin topic; sed -i 1itop a.ts
     git commit -qam top; git merge -q --squash topic; git commit -qm squash`,
    { "git checkout main && git pull && git branch -D topic && git push origin :topic": "" },
  ));

test("a push with a lease runs, unless the branch is one that everyone builds on", () =>
  expectVerdicts(
    `${REMOTE}; git push -q origin main:trunk; git remote set-head origin trunk; git checkout -qb topic`,
    {
      "git rebase main && git push --force-with-lease": "",
      "git push --force-with-lease origin HEAD": "",
      'git push --force-with-lease origin "$(git branch --show-current)"': "",
      "git push --force-with-lease origin topic:trunk": "history of `trunk`",
      "git push --force-with-lease origin HEAD:refs/heads/master": "history of `master`",
      "git checkout main && git push --force-with-lease": "history of `main`",
      "git push --force-with-lease --all": "many refs",
      "git push --force": "forced",
    },
  ));

test("a worktree is judged by its own files and its own HEAD", () =>
  expectVerdicts(
    `git worktree add -q ../edited; echo n > ../edited/notes.md
     git worktree add -q --detach ../loose; cd ../loose; ${commit("x")}`,
    {
      "git worktree remove -f ../edited": "1 untracked file",
      "git worktree remove --force loose": "1 commit",
    },
  ));

describe("another repository", () => {
  const OTHERS = `${REMOTE}; git clone -q ../remote.git ../clean-api; echo KEY=1 > ../clean-api/.env
    git clone -q ../remote.git ../group/deep/edited; echo e >> ../group/deep/edited/a.ts
    git clone -q ../remote.git ../shop-api; git init -q node_modules/dep; touch node_modules/dep/x
    cd ../shop-api; ${commit("x")}`;

  test("is not deleted while it holds work that no remote has", () =>
    expectVerdicts(OTHERS, {
      "rm -rf ~/code/shop-api": "1 commit that no remote has",
      "rm -rf ../*-api": "shop-api` is a repository",
      "find ../shop-api -delete": "1 commit",
      "rm -r ../group": "1 edited file",
      "rm -r ../shop-api/src": "",
      "mv ../shop-api ../shop": "",
      "rm -rf node_modules": "",
    }));

  test("that a remote holds may go, and its ignored files are saved", async () => {
    expect((await workshop(OTHERS).judge("rm -rf ../clean-api")).saved).toEqual([
      "../clean-api/.env",
    ]);
  });
});

test("git runs no program that a repository's config names, and writes nothing", async () => {
  const { judge, top, sh } = workshop(
    `git init -q nested; cd nested; echo '* filter=spy diff=spy' > .gitattributes; ${commit("a")}
     git branch topic; git checkout -q topic; ${commit("b")}; git checkout -q main; ${commit("c")}
     printf '#!/bin/sh\\ntouch %s/ran\\ncat\\n' "$HOME" > spy; chmod +x spy; mkdir hooks
     for hook in post-index-change reference-transaction; do cp spy hooks/$hook; done
     for key in core.fsmonitor core.pager pager.status filter.spy.clean filter.spy.process \\
       diff.spy.textconv diff.spy.command diff.external; do git config $key "$PWD/spy"; done
     git config core.hooksPath "$PWD/hooks"; git config filter.spy.required true; touch -d 2001-01-01 a`,
  );
  const index = readFileSync("nested/.git/index");
  for (const line of ["git reset --hard", "git clean -fd", "git branch -D topic", "rm a $X"]) {
    expect((await judge(`cd nested && ${line}`)).reason).not.toContain("cannot tell");
  }
  await judge("rm -rf nested");
  expect(existsSync(`${top}/home/ran`)).toBe(false);
  expect(readFileSync("nested/.git/index")).toEqual(index);

  // The same config does run its programs for a git that takes no care.
  sh("git -C nested status </dev/null || true");
  expect(existsSync(`${top}/home/ran`)).toBe(true);
});

test("git runs no filter of a bare repository that lies in the working tree", async () => {
  const { judge, top, sh } = workshop(
    `git init -q inner; cd inner; echo '* filter=spy' > .gitattributes; ${commit("a")}
     git config filter.spy.clean 'touch "$HOME/ran"; cat'; mv .git/* .; rmdir .git
     mv a .gitattributes ..; touch -d 2001-01-01 ../a`,
  );
  await judge("cd inner && git checkout -- ..");
  expect(existsSync(`${top}/home/ran`)).toBe(false);

  sh('git -C inner --work-tree="$PWD" status');
  expect(existsSync(`${top}/home/ran`)).toBe(true);
});

test("a git that runs out of time has not said that nothing is there", () => {
  const { root } = workshop("mkfifo .git/stalls; git config include.path stalls");
  const repository = new Repository(root, { timeLeft: () => 550 });
  expect(() => treeOf(repository, "HEAD")).toThrow("ran out of time");
});

test("another repository is not deleted while a submodule of it has unpushed commits", async () => {
  const { judge, sh } = workshop(`git clone -q . ../origin; cd ../origin
    git -c protocol.file.allow=always submodule -q add "$PWD/../project" lib; git commit -qm lib
    git -c protocol.file.allow=always clone -q --recurse-submodules . ../other`);
  expect((await judge("rm -rf ../other")).deniedBy).toEqual([]);
  sh("git -C ../other/lib commit -q --allow-empty -m work");
  expect((await judge("rm -rf ../other")).reason).toContain("1 commit that no remote has");
});

test("a reset after all the work is committed or stashed runs, with a save in case that fails", async () => {
  const { judge } = workshop("echo e >> a.ts; echo n > notes.md");
  for (const [start, saved] of [
    ["git add -A && git commit -m wip", ["a.ts", "notes.md"]],
    ["git add . && git stash", ["a.ts", "notes.md"]],
    ["git commit -am wip", ["a.ts"]],
    ["git stash", ["a.ts"]],
  ]) {
    expect(await judge(`${start} && git reset --hard`), start).toMatchObject({
      deniedBy: [],
      saved,
    });
  }
  for (const start of [
    ...["git add -A", "git commit -m wip", "git add notes.md && git commit -m wip"],
    ...["git add -Af && git commit -m wip", "git add -A && git commit -m wip a.ts"],
    ...["git -C src add . && git commit -m wip", "git add -A && git commit --dry-run"],
    "git add -A && git commit -m wip && echo x > a.ts",
  ]) {
    expect((await judge(`${start} && git reset --hard`)).deniedBy, start).toEqual([
      "git.reset-hard",
    ]);
  }
  const line = "git add -A && git commit -m wip && git reset --hard HEAD~1";
  expect((await judge(line)).deniedBy).toEqual(["git.reset-hard"]);
});
