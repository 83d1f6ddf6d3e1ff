import { type Analysis, type FileEffect, matchesFile } from "@codex-kit/hooks/files";
import { doubtAboutMention, doubtAboutUnnamed } from "../doubts.js";
import { isMatchingFolder } from "../exceptions.js";
import { checkedGlobs, checkOptions } from "../options.js";
import { quoteFile } from "../quote.js";
import type { PolicyOptions, Rule, RuleResult } from "../rule.js";

/** What `protect` allows and denies. */
export interface ProtectOptions extends PolicyOptions {
  /** `"create"` lets new files be added, which makes a folder append-only. */
  allow?: "create";
  /** Also denies reading, copying or sending the files. Default: false. */
  denyReading?: boolean;
}

const VERBS = { read: "read", write: "change", delete: "remove" } as const;

/**
 * Denies any change to these files, by patch or by shell, also as part of a folder.
 *
 * @param globs Relative to the project's root, unless one starts with `/`, `~/` or `**`. In a
 * list, `!` excludes.
 * @example
 * protect(["pnpm-lock.yaml", "vendor/**"]);
 * protect("db/migrations/**", { allow: "create", reason: "Add a new migration instead." });
 */
export function protect(globs: string | readonly string[], options: ProtectOptions = {}): Rule {
  const list = checkedGlobs("protect", globs);
  checkOptions("protect", options, {
    allow: ["create"],
    denyReading: [true, false],
    reason: "any",
    id: "any",
  });
  const { id = `protect:${list.join(",")}`, allow, denyReading = false } = options;
  const { reason = "If that is needed, ask the user." } = options;

  return {
    id,
    check(call) {
      let effects = call.effects.filter(({ kind }) => denyReading || kind !== "read");
      // Making a folder that is already there changes nothing.
      effects = effects.filter(({ how, exists }) => !(how === "folder" && exists));
      if (allow === "create") effects = withoutCreations(effects);

      // A name that comes at run time, as in `touch "db/${n}_users.sql"`, may well be a new one.
      const mayBeAllowed = (effect: FileEffect) =>
        allow === "create" && effect.path === undefined && canCreate(effect);
      const denied = effects.find((one) => !mayBeAllowed(one) && isSureToMatch(call, one, list));
      if (!denied) return doubtAbout(call, effects, list);
      const action = `${VERBS[denied.kind]} ${quoteFile(call, denied)}`;
      return `This would ${action}, and this project protects \`${list.join(", ")}\`. ${reason}`;
    },
  };
}

function isSureToMatch(call: Analysis, effect: FileEffect, globs: string[]): boolean {
  const answer = matchesFile(call, effect, globs);
  if (answer !== "unknown") return answer === "yes";
  // Which files `rg text folder` picks does not matter if a file of any name there is protected.
  const { path, covers } = effect;
  return covers === "some" && path !== undefined && isMatchingFolder(call, path, globs);
}

/** Leaves out the making of new files, and what the same call then does to them. */
function withoutCreations(effects: FileEffect[]): FileEffect[] {
  const created = new Set<string | undefined>();
  return effects.filter((effect) => {
    if (isCreation(effect)) created.add(effect.path);
    return effect.how !== "folder" && (effect.kind === "read" || !created.has(effect.path));
  });
}

function isCreation(effect: FileEffect): boolean {
  return canCreate(effect) && effect.path !== undefined && !effect.exists;
}

function canCreate({ kind, how, covers }: FileEffect): boolean {
  const needsFile = how === "edit" || how === "permissions";
  return kind === "write" && covers === "path" && !needsFile;
}

function doubtAbout(call: Analysis, effects: FileEffect[], globs: string[]): RuleResult {
  const unnamed = doubtAboutUnnamed(effects);
  if (unnamed) return unnamed;
  const near = effects.find((effect) => matchesFile(call, effect, globs) !== "no");
  if (near) return { unchecked: `${quoteFile(call, near)} may take in a protected file.` };
  return doubtAboutMention(call.mentions.find((file) => matchesFile(call, file, globs) === "yes"));
}
