import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { isFixture, isScratch, patternsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";
import { isMadeByLine } from "./support/repositories.js";
import { pathsWith } from "./support/variables.js";

export const gitInternals = { id: "git.internals", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting or overwriting what `.git` holds.",
  denies: ["rm -rf .git/objects", "cp notes.txt .git/HEAD"],
  allows: ["rm .git/index.lock"],
};

/**
 * What lies in `.git` and cannot be made again. Hooks, `info` and message files can be. `.git*` is
 * the glob of `find -name '.git*'`, which takes the whole folder too.
 */
const REPOSITORY_FILE =
  /(^|\/)\.git(\*$|\/(\*+|head|config|index|packed-refs|shallow|(objects|refs|reftable|logs|modules|worktrees|lfs)(\/.*)?|\*\*\/\*(\.pack|\.idx)?))?$/;
const BARE_REPOSITORY_FILE = /[^/]\.git\/(objects|refs)(\/|$)/;

/** Git's locks and temporary files can be deleted, and so can the repositories of packages. */
const DISPOSABLE = /\.lock$|\/tmp_[^/]*$|\/lfs\/tmp(\/|$)|\/node_modules\//;

function check(call: Analysis): RuleResult {
  const effect = call.effects.find((one) => isLoss(call, one) && hitsRepository(call, one));
  if (!effect) return undefined;
  return `${quoteFile(call, effect)} is part of the repository itself, and history can be lost with it. Use a git command to make the change.`;
}

function isLoss(call: Analysis, { kind, how, path }: FileEffect): boolean {
  if (kind === "read" || how === "folder" || how === "touch" || how === "permissions") return false;
  // `codex-kit undo` puts back what was there, and saves what it replaces.
  if (how === "restore") return false;
  return path === undefined || !isMadeByLine(call, "repository", path);
}

function hitsRepository(call: Analysis, effect: FileEffect): boolean {
  const paths = [...patternsOf(effect), ...pathsWith({ GIT_DIR: ".git" }, effect)];
  return paths.some((path) => {
    if (!REPOSITORY_FILE.test(path) && !BARE_REPOSITORY_FILE.test(path)) return false;
    return !DISPOSABLE.test(path) && !isFixture(call, path) && !isScratch(call, path);
  });
}
