// Analyses a call together with what it does at one remove: through a script, an alias of git, or
// `codex-kit undo`. Every rule then judges that like the rest of the line.
import { type Supplement, supplementKey } from "@codex-kit/analysis/internal";
import { type AnalyseOptions, type Analysis, analyse, type Command } from "@codex-kit/hooks/files";
import { attempt } from "@codex-kit/protocol/internal";
import type { RuleContext } from "../../rule.js";
import { aliasesIn } from "./aliases.js";
import type { Lead } from "./lead.js";
import { packageScriptsIn } from "./package-scripts.js";
import { restoresIn } from "./restores.js";
import { scriptsIn } from "./scripts.js";

/** A script may run a script that uses an alias. Anything deeper is left unread. */
const MAX_ROUNDS = 3;
/** How many commands are looked up in each round. */
const MAX_LEADS = 20;

export function analyseWithIndirect(context: RuleContext, options: AnalyseOptions): Analysis {
  const plain = analyse(context.input, options);
  if (context.kind === "test") return plain;

  const supplements = new Map<string, Supplement>();
  const lookedUp = new Set<string>();
  const readWith = (leads: Lead[]): Analysis => {
    const added = leads.map((lead) => [supplementKey(lead.command), lead.supplement] as const);
    return analyse(context.input, { ...options, supplements: new Map([...supplements, ...added]) });
  };

  let call = plain;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const leads = newLeadsIn(call, context, lookedUp);
    if (leads.length === 0) break;
    const withAll = readWith(leads);
    const kept = leads.filter((lead) => lead.matters?.(withAll) ?? true);
    if (kept.length === 0) break;
    call = kept.length === leads.length ? withAll : readWith(kept);
    for (const { command, supplement } of kept) supplements.set(supplementKey(command), supplement);
  }
  return call === plain ? plain : withOnlyDeedsOfScripts(call, plain, supplements);
}

function newLeadsIn(call: Analysis, context: RuleContext, lookedUp: Set<string>): Lead[] {
  const finders = [scriptsIn, packageScriptsIn, aliasesIn, restoresIn];
  // One command may be looked up in several ways: `bun run x` runs a file or a package's script.
  const lookUps = finders.flatMap((finder, way) =>
    finder(call, context).map((lookUp) => ({ ...lookUp, way })),
  );
  const leads: Lead[] = [];
  for (const { command, find, way } of lookUps) {
    const key = `${way} ${supplementKey(command)}`;
    if (lookedUp.has(key) || leads.length === MAX_LEADS) continue;
    lookedUp.add(key);
    // What cannot be read stays as unknown as any other program.
    const found = attempt(find);
    if (found) leads.push({ command, ...found });
  }
  return leads;
}

/**
 * A program that is being worked on reads its `.env`, and deletes paths that it computes. To deny or
 * save for that at each run would help nobody, so only the changes that a script spells out count.
 */
function withOnlyDeedsOfScripts(
  call: Analysis,
  plain: Analysis,
  supplements: Map<string, Supplement>,
): Analysis {
  const runsScript = (command: Command): boolean => {
    const supplement = supplements.get(supplementKey(command));
    return (supplement?.script ?? supplement?.packageScripts) !== undefined;
  };
  const runners = new Set(call.commands.filter(runsScript));
  if (runners.size === 0) return call;
  const wordsOfLine = new Set(plain.effects.map(({ word }) => word));

  const effects = call.effects.filter(({ command, word, kind, path, pathIfEmpty }) => {
    const isOfScript = command && [command, ...command.wrappers].some((one) => runners.has(one));
    const isSpeltOut = (path ?? pathIfEmpty) !== undefined;
    return !isOfScript || wordsOfLine.has(word) || (kind !== "read" && isSpeltOut);
  });
  const { mentions, texts, opaque } = plain;
  return { ...call, effects, mentions, texts, opaque };
}
