import { copyFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { gitRootOf, runGit } from "@codex-kit/protocol/internal";
import { UserError } from "../../errors.js";
import { isFile, makeTemporaryFolder } from "../../files.js";
import { printData } from "../../terminal.js";
import type { Mask } from "../../text/mask.js";
import { EXIT_UNREADABLE } from "./exit-code.js";
import type { Report, ReportFormat } from "./format.js";

const COMMIT_ID = /^[\da-f]{40,64}$/;
/** A repository's config can name programs to make a diff with, and can change its form. */
const DIFF_FLAGS = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty"];

/** Prints how the project differs from the commit at which the run started, with its new files. */
export class DiffFormat implements ReportFormat {
  readonly #cwd: string;
  readonly #mask: Mask;

  constructor(cwd: string, mask: Mask) {
    this.#cwd = cwd;
    this.#mask = mask;
  }

  finish({ run }: Report): void {
    const root = gitRootOf(this.#cwd);
    if (root === undefined) {
      throw new UserError(
        `--diff needs a git repository, and ${this.#cwd} is in none.`,
        EXIT_UNREADABLE,
      );
    }
    const { commit = "" } = run.session;
    const head = runGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd: root }).stdout?.trim();
    // A repository with no commit has nothing to compare with, so all of its files are new.
    const base = [commit, head].find((id) => COMMIT_ID.test(id ?? ""));
    printData(this.#mask.diff(diffOf(root, base)));
  }
}

/** git shows a new file only once it is in the index, so this adds them to a copy of the index. */
function diffOf(root: string, base: string | undefined): string {
  const folder = makeTemporaryFolder("diff");
  try {
    const copy = join(folder, "index");
    const index = runGit(["rev-parse", "--git-path", "index"], { cwd: root }).stdout?.trim() ?? "";
    if (base && isFile(resolve(root, index))) copyFileSync(resolve(root, index), copy);

    const options = { cwd: root, env: { ...process.env, GIT_INDEX_FILE: copy } };
    runGit(["add", "--intent-to-add", "--ignore-errors", "."], options);
    const diff = runGit(["diff", ...DIFF_FLAGS, ...(base ? [base] : [])], options);
    if (diff.status === 0) return diff.stdout;
    const cause = diff.error?.message ?? diff.stderr.trim();
    throw new UserError(`git could not make the diff: ${cause}`, EXIT_UNREADABLE);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
