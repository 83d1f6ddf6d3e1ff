import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fs } from "@codex-kit/protocol/internal";
import { afterEach, expect, test, vi } from "vitest";
import { guard, recommended } from "../../src/index.js";
import { DEFAULT_LIMITS } from "../../src/losses/limits.js";
import { chooseEntries } from "../../src/losses/store/choose.js";
import { keepWithinLimits } from "../../src/losses/store/evict.js";
import { planRestore, restore } from "../../src/losses/store/restore.js";
import { snapshot, workshop } from "./workshop.js";

const DAY = 86_400_000;

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test("a save is plain files below their own paths, in a private folder", async () => {
  const { judge, store, root, sh } = workshop("echo secret > key; chmod 640 key");
  const before = sh("find . -type f -newer .git/index");
  const { save } = await judge("rm key");

  const copy = join(store, save.id, "files", root, "key");
  expect(readFileSync(copy, "utf8")).toBe("secret\n");
  expect(statSync(copy).mode & 0o777).toBe(0o640);
  expect(statSync(store).mode & 0o777).toBe(0o700);
  expect(save).toMatchObject({ version: 1, project: root });
  expect(sh("find . -type f -newer .git/index")).toBe(before);
});

test("equal content is stored once, within a save and between saves", async () => {
  const { judge, store, root } = workshop("echo same | tee one two three");
  const { save: first } = await judge("rm one two");
  const { save: second } = await judge("rm three");
  const inodeOf = ({ id }, name) => statSync(join(store, id, "files", root, name)).ino;
  expect(inodeOf(first, "two")).toBe(inodeOf(first, "one"));
  expect(inodeOf(second, "three")).toBe(inodeOf(first, "one"));
});

test("a saved copy that was edited is neither restored nor shared", async () => {
  const { judge, store, root, write, undo, run, read } = workshop("echo same | tee one two");
  const { save: first } = await judge("rm one");
  write({ [join(store, first.id, "files", root, "one")]: "edit\n" });
  const { save: second } = await judge("rm two");
  run("rm one two");

  expect(() => undo(first)).toThrow("has been changed");
  undo(second);
  expect(read("two")).toBe("same\n");
});

test("undo returns modes, links and empty folders", async () => {
  const { judge, run, undo, root } = workshop(
    "mkdir -p d/empty d/private; chmod 700 d/private; echo x > d/private/run; chmod 751 d/private/run; ln -s nowhere d/link",
  );
  const before = snapshot(root);
  const { save } = await judge("rm -r d");
  run("rm -r d");
  undo(save);
  expect(snapshot(root)).toEqual(before);
  expect(existsSync("d/empty")).toBe(true);
  expect(statSync("d/private").mode & 0o777).toBe(0o700);
});

test("the oldest saves go when the store is too large", async () => {
  const { judge, saves, store } = workshop("for n in 1 2 3; do echo 12345678$n > $n; done");
  const hook = guard(recommended({ saves: { maxStoreBytes: 25 } }));
  const ids = [];
  for (const name of [1, 2, 3]) ids.unshift((await judge(`rm ${name}`, { hook })).save.id);
  expect(saves().map(({ id }) => id)).toEqual(ids.slice(0, 2));
  expect(readdirSync(join(store, "content"))).toHaveLength(2);
});

test("a save goes after 14 days, and so does what a killed guard left", async () => {
  const { judge, saves, store, write } = workshop("echo 1 > 1; echo 2 > 2; echo 3 > 3");
  const start = Date.now();
  await judge("rm 1");
  write({ [join(store, "partial/killed/files/x")]: "" });
  utimesSync(join(store, "partial/killed"), new Date(start), new Date(start));

  vi.useFakeTimers({ toFake: ["Date"], now: start + 13 * DAY });
  await judge("rm 2");
  expect(saves()).toHaveLength(2);
  expect(readdirSync(join(store, "partial"))).toEqual([]);
  vi.setSystemTime(start + 15 * DAY);
  await judge("rm 3");
  expect(saves().map(({ entries }) => entries[0].path.at(-1))).toEqual(["3", "2"]);
});

test("a save has no id until it is whole, and a full disk leaves nothing behind", async () => {
  const { judge, saves, store } = workshop("echo 1 > 1; echo 2 > 2");
  const { fchmodSync } = fs;
  const seenMidway = [];
  vi.spyOn(fs, "fchmodSync")
    .mockImplementationOnce(fchmodSync)
    .mockImplementationOnce(() => {
      seenMidway.push(...readdirSync(store));
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    });

  expect((await judge("rm 1 2")).reason).toContain("no space left");
  expect(seenMidway).toEqual(["content", "partial"]);
  expect(saves()).toEqual([]);
  expect(snapshot(store)).toEqual({});
});

test("empty files share no inode, since a copy of the save would tie them together", async () => {
  const { judge, store, root } = workshop("touch one two");
  const { save } = await judge("rm one two");
  expect(statSync(join(store, save.id, "files", root, "two")).nlink).toBe(1);
});

test.each([
  ["mv src ../kept; ln -s $PWD/../kept src; echo edit > src/b.ts", "grep -l a a.ts | xargs rm"],
  ["mkdir real; echo 1 > real/one; ln -s real link", "mv link moved; rm moved/one moved"],
])("no saved path leads through a link, after `%s`", async (setUp, line) => {
  const { judge, run, undo, root } = workshop(setUp);
  const before = snapshot(root);
  const { save, reason } = await judge(line);
  expect(reason).toBe("");
  run(`${line}; git checkout a.ts`);
  undo(save);
  expect(snapshot(root)).toEqual(before);
});

test("a file that is restored alone gets its private folder back", async () => {
  const { judge, run, root } = workshop("mkdir -p d/e; chmod 700 d; echo 1 | tee d/e/one d/two");
  const { save } = await judge("rm -r d");
  run("rm -r d");
  restore(planRestore(save, chooseEntries([save.id, "d/e/one"], false, root).entries));
  expect(readdirSync("d")).toEqual(["e"]);
  expect(statSync("d").mode & 0o777).toBe(0o700);
});

test("a repository is saved with a branch that is named like a build's folder", async () => {
  const { judge } = workshop("git branch build/fix");
  const { saved } = await judge("rm -rf .git", { hook: guard(recommended(), { mode: "observe" }) });
  expect(saved).toContain(".git/refs/heads/build/fix");
});

test("eviction stops before the deadline, and goes on at the next save", async () => {
  const { judge, saves, store } = workshop("echo 1 > 1; echo 2 > 2; echo 3 > 3");
  await judge("rm 1");
  const { save } = await judge("rm 2");
  const limits = { ...DEFAULT_LIMITS, maxStoreBytes: 3 };
  expect(() => keepWithinLimits(save.id, limits, { timeLeft: () => 0 })).toThrow("out of time");
  expect(readdirSync(join(store, "content"))).toHaveLength(2);

  await judge("rm 3", { hook: guard(recommended({ saves: limits })) });
  expect(saves()).toHaveLength(1);
  expect(readdirSync(join(store, "content"))).toHaveLength(1);
});

test("each saved call searches the project for secrets once, and sees a new one", async () => {
  const { judge, root, write } = workshop("echo 1 > 1; echo 2 > 2");
  const readdir = vi.spyOn(fs, "readdirSync");
  await judge("rm 1");
  expect(readdir.mock.calls.filter(([path]) => path === join(root, "src"))).toHaveLength(1);

  write({ "src/.ENV": "DB_PASSWORD=plum-orchard-42\n" });
  const { decision } = await judge("rm 2; echo plum-orchard-42");
  expect(decision.findings[0].subject).toBe("rm 2; echo [masked]");
});

test("a file that another program deletes during the save does not deny the call", async () => {
  const { judge } = workshop("mkdir d; echo 1 > d/kept; echo 2 > d/lock");
  const { mkdtempSync, rmSync } = fs;
  vi.spyOn(fs, "mkdtempSync").mockImplementationOnce((prefix) => {
    rmSync("d/lock");
    return mkdtempSync(prefix);
  });
  expect((await judge("rm -r d")).saved).toEqual(["d/kept"]);
});

test("a store that cannot be written denies no call that only may overwrite something", async () => {
  const { judge, write, store } = workshop("echo edit > a.ts");
  write({ [store]: "a file is in the way" });
  expect((await judge("prettier --write .")).deniedBy).toEqual([]);
  expect((await judge("prettier --write .; rm a.ts")).deniedBy).toEqual(["files.unsaved"]);
});
