// Codex skips an untrusted hook in silence. So a guard counts as having seen a call only if it has
// left a note of it.
import { basename, join } from "node:path";
import type { CallNote } from "@codex-kit/hooks/internal";
import {
  ancestors,
  codexHome,
  errorMessage,
  isInside,
  matcherApplies,
  projectRoot,
  realPathOf,
} from "@codex-kit/protocol/internal";
import type { RunCall } from "@codex-kit/protocol/node";
import { isFolder } from "../../files.js";
import { groupBy } from "../../group-by.js";
import { readManifest } from "../../install/manifest.js";
import { count } from "../../text/phrases.js";
import type { Findings } from "./format.js";

const GUARDED_TOOL = /^(Bash|apply_patch|mcp__.+)$/;
/** A call that is known only from a script's text has an id that no hook was given. */
const MADE_UP_ID = /#\d+$/;
const ADVICE = "`codex-kit doctor` shows whether Codex trusts it and can start it.";

interface Guard {
  /** The name of its source file, by which its notes go. */
  name: string;
  /** A guard in a composition may match fewer tools than one on its own. */
  matcher: string | undefined;
}

/** Why it cannot be shown that each `guard()` of the project and the Codex home saw each call. */
export function doubtsAboutGuards(findings: Findings, cwd: string): string[] {
  const ownFolder = findings.run.session.turns[0]?.cwd;
  const folder = realPathOf(ownFolder !== undefined && isFolder(ownFolder) ? ownFolder : cwd);
  const home = realPathOf(codexHome());
  // A personal guard may have the same name. In Codex's own worktrees the two look alike.
  const liesInHome = isInside(folder, home);

  function doubtsIn(config: string): string[] {
    const notes = findings.decisions.notes.filter(
      (note) => liesInHome || note.isPersonal === (config === home),
    );
    return guardsIn(config).flatMap((guard) => {
      const ownNotes = notes.filter((note) => note.guard === guard.name);
      return doubtAbout(guard, ownNotes, findings) ?? [];
    });
  }

  try {
    return [...configFoldersAround(folder), home].flatMap(doubtsIn);
  } catch (error) {
    return [`It is unknown whether the project has a guard: ${errorMessage(error)}`];
  }
}

/** Codex loads the hooks of each `.codex` folder from the project's root down to its own folder. */
function configFoldersAround(folder: string): string[] {
  const root = projectRoot(folder);
  return ancestors(folder)
    .filter((ancestor) => isInside(ancestor, root))
    .map((ancestor) => realPathOf(join(ancestor, ".codex")));
}

function guardsIn(config: string): Guard[] {
  const hooks = readManifest(join(config, "hooks.json"))?.hooks ?? [];
  const firstEntries = hooks.filter(({ guard, part }) => guard && part === undefined);
  return firstEntries.map(({ source, matcher }) => ({ name: basename(source), matcher }));
}

function doubtAbout(guard: Guard, notes: CallNote[], findings: Findings): string | undefined {
  const { turns, subagentTurns, calls, gaps } = findings.run.session;
  if (gaps.length > 0) {
    // With no session, as under --ephemeral, the stream's calls have no ids and can only be counted.
    const isOneTurn = new Set(notes.map((note) => note.turnId)).size === 1;
    const isShown = turns.length === 0 && isOneTurn && notes.length >= findings.callCount;
    return isShown ? undefined : `Nothing shows that ${guard.name} saw each call. ${gaps[0]}`;
  }

  const dueCalls = calls.filter((call) => wasDueTo(guard, call));
  const callsByTurn = groupBy(dueCalls, (call) => call.turnId);
  const notesByTurn = groupBy(notes, (note) => note.turnId);
  let unseen = 0;
  // A review's turn is in both lists.
  const turnsById = new Map([...turns, ...subagentTurns].map((turn) => [turn.id, turn]));
  for (const { id, unreadableCalls } of turnsById.values()) {
    unseen += countUnseen(callsByTurn.get(id) ?? [], unreadableCalls, notesByTurn.get(id) ?? []);
  }
  if (unseen === 0) return undefined;
  return `Nothing shows that ${guard.name} saw ${count(unseen, "call")} of this run. ${ADVICE}`;
}

function wasDueTo({ matcher }: Guard, { tool, rejection, refusal }: RunCall): boolean {
  // Codex may turn down a malformed call before it asks any hook.
  const isMalformed = rejection !== undefined && refusal === undefined;
  if (isMalformed || !GUARDED_TOOL.test(tool)) return false;
  return matcherApplies("PreToolUse", matcher, { tool_name: tool });
}

function countUnseen(calls: RunCall[], unreadableCalls: number, notes: CallNote[]): number {
  const spareNotes = new Set(notes.map((note) => note.toolUseId));
  const unnoted = calls.filter((call) => !spareNotes.delete(call.id));
  const fromScripts = unnoted.filter((call) => MADE_UP_ID.test(call.id)).length;
  // A script's text does not say how often each call in it ran, so one spare note stands for all.
  const unseenInScripts = spareNotes.size > 0 ? 0 : fromScripts + unreadableCalls;
  return unnoted.length - fromScripts + unseenInScripts;
}
