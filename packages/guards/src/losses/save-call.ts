// Saves what a call is about to delete or overwrite, and says so.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { count, errorMessage, paths } from "@codex-kit/protocol/internal";
import { quote, quotePath } from "../quote.js";
import type { Preparation, RuleContext } from "../rule.js";
import { discardsFiles, selectionsOfDiscards } from "./discards/selections.js";
import { isTemporary } from "./disposable.js";
import { guessesOf } from "./guesses.js";
import type { Limits } from "./limits.js";
import { isObstacle, TooLarge } from "./obstacle.js";
import { builtPartOf } from "./rebuildable.js";
import { type Selection, selectionsOf } from "./selections.js";
import { filesOf, folderOfSave, sizeOf } from "./store/layout.js";
import { writeSave } from "./store/write.js";
import { findUnsaved, type Unsaved, withGuesses } from "./survey.js";
import { sizeText } from "./wording.js";

export function saveCall(
  call: Analysis,
  context: RuleContext,
  limits: Limits,
): Preparation | undefined {
  const effects = plainEffects(call);
  const selections = [...selectionsOf(call, effects), ...selectionsOfDiscards(call, context)];
  if (context.kind === "test") return assumeSaved(call, selections);
  const guesses = guessesOf(call, effects);
  if (selections.length + guesses.length === 0) return undefined;

  const prepare = (unsaved: Unsaved): Preparation | undefined => {
    if (unsaved.entries.length === 0) return undefined;
    return context.kind === "trial"
      ? describeTrial(call, unsaved)
      : save(call, context, unsaved, limits);
  };
  try {
    const settings = { call, limits, clock: context };
    const sure = findUnsaved(selections, settings);
    try {
      return prepare(withGuesses(sure, guesses, settings));
    } catch (error) {
      // A guess that cannot be saved is no reason to deny.
      if (!isObstacle(error) || guesses.length === 0) throw error;
      return prepare(sure);
    }
  } catch (error) {
    if (isObstacle(error)) return refuse(error);
    throw error;
  }
}

/** Of a command such as `git clean`, git itself says better which files of a folder go. */
function plainEffects({ actions, effects }: Analysis): FileEffect[] {
  const discarding = new Set(actions.filter(discardsFiles).map(({ command }) => command));
  return effects.filter(({ command, covers }) => {
    return covers !== "some" || !command || !discarding.has(command);
  });
}

/** A test gives the same result on every checkout, so only the names of the files count. */
function assumeSaved(call: Analysis, selections: Selection[]): Preparation | undefined {
  const mayHoldWork = ({ path }: Selection): boolean => {
    const name = paths.relative(call.root, path).replaceAll(paths.sep, "/");
    return !isTemporary(call, path) && builtPartOf(name) === undefined;
  };
  if (!selections.some(mayHoldWork)) return undefined;
  const reason = "Under Codex, any of these files that git has no copy of would be saved.";
  return { finding: { outcome: "saved", reason } };
}

function describeTrial(call: Analysis, unsaved: Unsaved): Preparation {
  const reason = `Under Codex, this would first save ${describe(call, unsaved)}.`;
  return { finding: { outcome: "saved", reason }, userMessage: reason };
}

function save(
  call: Analysis,
  context: RuleContext,
  unsaved: Unsaved,
  limits: Limits,
): Preparation | undefined {
  const { input } = context;
  // Codex shows a patch that is sent through the shell twice, and the second call names the first.
  const callId = `${input.session_id} ${input.parent_tool_use_id ?? input.tool_use_id}`;
  const { entries, hasDeletion } = unsaved;
  const { id, isNew } = writeSave({ callId, entries, project: call.root, limits, clock: context });
  if (!isNew) return undefined;

  const reason = `Saved ${describe(call, unsaved)} as ${id}.`;
  const finding = { outcome: "saved", reason, save: id } as const;
  if (!hasDeletion) return { finding };
  const undo = `\`codex-kit undo ${id}\` restores the save`;
  return {
    finding,
    userMessage: `${reason} ${undo}, which lies in ${folderOfSave(id)}`,
    modelMessage: `${reason} Git had no copy. If this call was a mistake, ${undo}.`,
  };
}

/** Such as "`a.txt` (2 kB)" or "`a.txt` and 2 more files (9 kB)". */
function describe(call: Analysis, { entries }: Unsaved): string {
  const [first, ...others] = filesOf(entries);
  const name = quotePath(call, first?.path ?? "").replaceAll("\n", "?");
  const more = others.length > 0 ? ` and ${count(others.length, "more file")}` : "";
  return `${name}${more} (${sizeText(sizeOf(entries))})`;
}

function refuse(error: unknown): Preparation {
  if (error instanceof TooLarge) {
    return {
      denial: `This would destroy ${error.message} that git has no copy of, which is too much to save first. Name only the files that the task needs.`,
      ifItRuns: `Not saved: the call destroys ${error.message}.`,
    };
  }
  const cause = quote(errorMessage(error));
  return {
    denial: `This would destroy files that git may have no copy of, and they could not be saved first: ${cause}.`,
    ifItRuns: `Not saved: ${cause}.`,
  };
}
