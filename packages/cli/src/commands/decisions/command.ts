import { DECISION_OUTCOMES } from "@codex-kit/hooks/decisions";
import { decisionLogFolder, readUnmaskedDecisions } from "@codex-kit/hooks/internal";
import { errorMessage, projectRoot } from "@codex-kit/protocol/internal";
import { parseOutcomes } from "../../arguments/outcomes.js";
import { UserError } from "../../errors.js";
import { outputDrained } from "../../output.js";
import { chosenMask } from "../../text/mask.js";
import { recordFilter } from "./filter.js";
import { JsonListing } from "./json-listing.js";
import { RecentListing } from "./recent-listing.js";
import { oldestFirst, sortFolders } from "./sources.js";
import { Totals } from "./totals.js";

export interface DecisionsOptions {
  cwd: string;
  folders?: string[];
  since?: Date;
  all?: boolean;
  session?: string;
  outcome?: string | string[];
  rule?: string | string[];
  json?: boolean;
  markdown?: boolean;
  mask?: boolean;
}

export async function decisions(options: DecisionsOptions): Promise<void> {
  const { cwd, folders = [], since, session, outcome, rule = [], markdown = false } = options;
  const outcomes =
    outcome === undefined ? [] : parseOutcomes("--outcome", outcome, DECISION_OUTCOMES);
  const named = sortFolders(folders, cwd);
  const logs = named.logs.length > 0 ? named.logs : [ownLog()];
  const wantsOwnProject = folders.length === 0 && !options.all && !session;
  const projects = wantsOwnProject ? [projectRoot(cwd)] : named.projects;
  const isWanted = recordFilter({ projects, session, outcomes, rules: ruleIds(rule) });

  const mask = chosenMask(options);
  const listing = options.json
    ? new JsonListing(mask)
    : new RecentListing({ logs, projects, markdown, mask });
  const totals = new Totals();
  const streams = logs.map((folder) => readUnmaskedDecisions({ folder, since }));
  try {
    for await (const record of oldestFirst(streams)) {
      if (!isWanted(record)) continue;
      totals.add(record);
      listing.add(record);
      if (options.json) await outputDrained();
    }
  } catch (error) {
    throw new UserError(`The decision log cannot be read: ${errorMessage(error)}`);
  }
  const skipped = streams.reduce((sum, stream) => sum + stream.skipped, 0);
  listing.finish(totals.summary(mask, skipped));
}

function ownLog(): string {
  const folder = decisionLogFolder();
  if (folder) return folder;
  throw new UserError("The decision log is off. Unset CODEX_KIT_DECISIONS to use it.");
}

/** Commas separate ids, but the id of a policy may hold one too, so both readings count. */
function ruleIds(given: string | string[]): string[] {
  const ids = [given].flat().flatMap((list) => [list, ...list.split(",")]);
  return ids.map((id) => id.trim());
}
