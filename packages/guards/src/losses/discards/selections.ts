// What is saved before git discards it, as when the user has allowed a reset.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Action, Analysis } from "@codex-kit/hooks/files";
import type { RuleContext } from "../../rule.js";
import type { Selection } from "../selections.js";
import { restoresNamedFiles } from "./changes.js";
import { askAbout } from "./judge.js";
import type { LosingAction } from "./loss-of.js";

export function discardsFiles(action: Action): action is LosingAction & { kind: "discards" } {
  return action.kind === "discards" && ["changes", "untracked", "worktree"].includes(action.what);
}

export function selectionsOfDiscards(call: Analysis, context: RuleContext): Selection[] {
  const whole = (fate: Selection["fate"]) => (path: string) => ({ path, fate, isDeep: true });

  return call.actions.filter(discardsFiles).flatMap((action): Selection[] => {
    const realPathOf = (path = call.cwd): string => diskOf(call).realPath(path, false);
    if (restoresNamedFiles(call, action)) {
      return action.files.map(({ path }) => realPathOf(path)).map(whole("deleted"));
    }
    const answer = context.kind === "test" ? undefined : askAbout(call, context, action);
    if (Array.isArray(answer)) {
      const lost = answer.flatMap(({ files = [] }) => files.map(({ path }) => path));
      const atRisk = answer.flatMap((loss) => loss.atRisk ?? []);
      return [...lost.map(whole("deleted")), ...atRisk.map(whole("overwritten"))];
    }
    // Git could not say what goes, so all that may go is saved.
    const pickedAtRunTime = action.includesIgnored ? "here" : "anywhere";
    const folders = action.command.folders.map(realPathOf);
    return folders.map((path) => ({ ...whole("deleted")(path), pickedAtRunTime }));
  });
}
