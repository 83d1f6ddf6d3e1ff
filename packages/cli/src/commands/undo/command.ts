import { randomUUID } from "node:crypto";
import {
  checkStoreIsWritable,
  chooseEntries,
  Obstacle,
  planRestore,
  type RestorePlan,
  restore,
  writeSave,
} from "@codex-kit/guards/internal";
import { confirm, isInToolCall } from "../../confirm.js";
import { isSystemError, UserError } from "../../errors.js";
import { print } from "../../terminal.js";
import { count } from "../../text/phrases.js";
import { describeSaves, pathLines } from "./listing.js";

/** The errors with which Codex's sandboxes refuse a write. */
const REFUSALS = ["EROFS", "EACCES", "EPERM"];

export interface UndoOptions {
  cwd: string;
  id?: string;
  paths: string[];
  last?: boolean;
  all?: boolean;
  yes?: boolean;
}

export async function undo(options: UndoOptions): Promise<void> {
  const { cwd, id, paths, last = false, all = false } = options;
  if (id === undefined && !last) {
    print(...describeSaves(cwd, all));
    return;
  }
  try {
    const { save, entries } = chooseEntries(id === undefined ? [] : [id, ...paths], last, cwd);
    await carryOut(() => planRestore(save, entries), options);
  } catch (error) {
    throw explained(error);
  }
}

async function carryOut(makePlan: () => RestorePlan, { cwd, yes }: UndoOptions): Promise<void> {
  let plan = makePlan();
  if (plan.files.length + plan.folders.length === 0) {
    print(`Nothing to restore: the files are already as ${plan.save.id} has them.`);
    return;
  }
  if (isInToolCall()) checkStoreIsWritable();

  if (plan.replaced.length > 0 && !yes) {
    await askToReplace(plan, cwd);
    // Codex may have written more of the files while the question was open.
    plan = makePlan();
  }
  const { save, files, replaced } = plan;
  if (replaced.length > 0) {
    const { id } = writeSave({ callId: randomUUID(), entries: replaced, project: save.project });
    print(`Saved the ${count(replaced.length, "file")} that this replaces as ${id}.`);
  }
  restore(plan);
  print(`Restored ${count(files.length, "file")} from ${save.id}.`, ...pathLines(files, cwd));
}

async function askToReplace({ save, replaced }: RestorePlan, cwd: string): Promise<void> {
  print(`These have changed since ${save.id} was saved:`, ...pathLines(replaced, cwd));
  if (!process.stdin.isTTY) {
    throw new UserError(
      "Nothing was restored: there is no terminal to ask on. Pass --yes to save and replace them.",
    );
  }
  const isConfirmed = await confirm("Save and replace them? [y/N] ");
  if (!isConfirmed) throw new UserError("Nothing was restored.");
}

function explained(error: unknown): unknown {
  if (error instanceof Obstacle) {
    return new UserError(`Cannot restore: ${error.message}. \`codex-kit undo\` lists the saves.`);
  }
  if (isInToolCall() && isSystemError(error) && REFUSALS.includes(error.code ?? "")) {
    return new UserError(
      "Codex's sandbox does not let undo write, so it needs escalation. Run it again with escalated permissions, or ask the user to run it.",
    );
  }
  return error;
}
