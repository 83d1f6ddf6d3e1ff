import { decisionLogFolder, readDecisions } from "@codex-kit/hooks/decisions";
import { projectRoot } from "@codex-kit/hooks/files";
import { parseOutcomes } from "../../arguments/outcomes.js";
import { UserError } from "../../errors.js";
import { outputDrained } from "../../output.js";
import { recordFilter } from "./filter.js";
import { JsonListing } from "./json-listing.js";
import { TextListing } from "./text-listing.js";
import { Totals } from "./totals.js";

export interface DecisionsOptions {
  cwd: string;
  since?: Date;
  all?: boolean;
  session?: string;
  outcome?: string | string[];
  json?: boolean;
}

export async function decisions(options: DecisionsOptions): Promise<void> {
  const { cwd, since, session } = options;
  const outcomes =
    options.outcome === undefined ? undefined : parseOutcomes("--outcome", options.outcome);
  const folder = decisionLogFolder();
  if (!folder) throw new UserError("The decision log is off. Unset CODEX_KIT_DECISIONS to use it.");

  const project = options.all || session ? undefined : projectRoot(cwd);
  const isWanted = recordFilter({ project, session, outcomes });
  const listing = options.json ? new JsonListing() : new TextListing(folder, project);
  const totals = new Totals();
  const records = readDecisions({ folder, since });
  try {
    for await (const record of records) {
      if (!isWanted(record)) continue;
      totals.add(record);
      listing.add(record);
      if (options.json) await outputDrained();
    }
  } catch (error) {
    throw new UserError(`The decision log cannot be read: ${(error as Error).message}`);
  }
  listing.finish(totals.byRule(), records.skipped);
}
