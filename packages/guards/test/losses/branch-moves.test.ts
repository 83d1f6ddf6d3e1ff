import { expect, test } from "vitest";
import { workshop } from "./workshop.js";

const BRANCHES = `git branch merged; git checkout -qb topic
  echo x >> a.ts; git commit -qam work; git checkout -q main`;

test("to put a branch elsewhere is denied if that leaves its commits behind", async () => {
  const { judge } = workshop(BRANCHES);
  for (const line of [
    "git branch -f topic main",
    "git branch -M merged topic",
    "git checkout -B topic",
    "git switch -C topic main",
    "git update-ref refs/heads/topic main",
    "git worktree add -B topic ../tree main",
    "git branch backup topic && git branch -D topic backup",
  ]) {
    expect((await judge(line)).reason, line).toContain("1 commit that no other branch has");
  }
});

test("it runs if the branch is new, or its commits stay", async () => {
  const { judge } = workshop(BRANCHES);
  for (const line of [
    "git checkout -B fresh",
    "git checkout -B topic topic",
    "git branch -f merged topic",
    "git branch -M topic renamed",
    "git branch -M main",
    'git switch -C "$NAME"',
    "git branch backup topic && git checkout -B topic",
    "git branch backup topic && git branch -D topic",
  ]) {
    expect((await judge(line)).outcomes, line).toEqual([]);
  }
  expect((await judge("git checkout -B topic", { kind: "test" })).outcomes).toEqual([]);
});
