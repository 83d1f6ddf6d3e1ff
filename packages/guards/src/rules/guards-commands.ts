import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { codexHome } from "@codex-kit/protocol/internal";
import { doubtAboutUnnamed } from "../doubts.js";
import { comparable, patternsOf } from "../paths.js";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { pathsWith } from "./support/variables.js";

export const guardsCommands = { id: "guards.commands", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Commands that change the hooks, the trust in them, or Codex's settings.",
  denies: ["codex-kit remove --all", "npx codex-kit trust", "codex features disable hooks"],
  allows: ["npx codex-kit doctor", "codex-kit build --check"],
};

const REASON =
  "This command changes the hooks or settings that guard this session, or the trust in them. Tell the user what should change, and let them do it.";

function check(call: Analysis): RuleResult {
  return judge(actionsOf(call, "configures"), ({ files }) => {
    // A build that writes elsewhere, as for a plugin, is ordinary work.
    if (files.length === 0 || files.some(isInstalledHooks)) return REASON;
    return doubtAboutUnnamed(files);
  });
}

function isInstalledHooks(file: NamedFile): boolean {
  const home = comparable(codexHome());
  const paths = [...patternsOf(file), ...pathsWith({ CODEX_HOME: home }, file)];
  return paths.some((path) => path.endsWith("/.codex/hooks.json") || path === `${home}/hooks.json`);
}
