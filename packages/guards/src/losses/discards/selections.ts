// What is saved before git discards it, as when the user has allowed a reset.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Action, Analysis } from "@codex-kit/hooks/files";
import type { RuleContext } from "../../rule.js";
import type { Loss } from "../git/loss.js";
import { deletionOf, type Selection } from "../selections.js";
import { restoresNamedFiles } from "./changes.js";
import { askAbout } from "./judge.js";
import type { LosingAction } from "./loss-of.js";

export function discardsFiles(action: Action): action is LosingAction & { kind: "discards" } {
  return action.kind === "discards" && ["changes", "untracked", "worktree"].includes(action.what);
}

export function selectionsOfDiscards(call: Analysis, context: RuleContext): Selection[] {
  const realPathOf = (path = call.cwd): string => diskOf(call).realPath(path, false);

  return call.actions.filter(discardsFiles).flatMap((action): Selection[] => {
    if (restoresNamedFiles(call, action)) {
      return action.files.map(({ path }) => deletionOf(realPathOf(path)));
    }
    const answer = context.kind === "test" ? undefined : askAbout(call, context, action);
    if (Array.isArray(answer)) return answer.flatMap(pathsIn).map(deletionOf);

    // Git could not say what goes, so all that may go is saved. A worktree's folder is an effect.
    if (action.what === "worktree") return [];
    const pickedAtRunTime = action.includesIgnored ? "here" : "anywhere";
    const disk = diskOf(call);
    const folders = action.command.folders.map((folder) => disk.realPath(folder ?? call.cwd));
    const existing = folders.filter((folder) => disk.isFolder(folder));
    return existing.map((folder) => ({ ...deletionOf(folder), pickedAtRunTime }));
  });
}

function pathsIn({ files = [], atRisk = [] }: Loss): string[] {
  return [...files.map(({ path }) => path), ...atRisk];
}
