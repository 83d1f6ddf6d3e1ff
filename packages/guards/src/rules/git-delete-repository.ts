import type { Analysis } from "@codex-kit/hooks/files";
import { repositoriesDeletedBy } from "../losses/deleted-repositories.js";
import { lossOfRepository } from "../losses/git/whole-repository.js";
import { quotePath } from "../quote.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";

export const gitDeleteRepository = { id: "git.delete-repository", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting another repository that holds work which no remote has.",
  denies: [],
  allows: ["rm -rf node_modules"],
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  // Which folders are repositories differs between machines, and a test must not.
  if (!context || context.kind === "test") return undefined;
  for (const repository of repositoriesDeletedBy(call, context)) {
    const loss = lossOfRepository(repository);
    if (loss === undefined) continue;
    return `${quotePath(call, repository.root)} is a repository of its own, and this would destroy it with ${loss}. Leave it there.`;
  }
  return undefined;
}
