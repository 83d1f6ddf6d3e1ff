// Codex and codex-kit, whose commands can change the hooks that guard a session.
import type { ProgramAction } from "../../model/action.js";
import type { CommandRecord, Invocation } from "../types.js";
import { mentioning } from "./effects.js";
import { doing, type Family, withoutFiles } from "./family.js";
import { withCommands } from "./subcommands.js";

const CHANGES_HOOKS: ProgramAction = { kind: "configures", what: "hooks" };

const BUILD = "i|input= o|output= watch check scaffold?";

export const CODEX: Family = {
  "codex-kit|codex-hooks|codex-kit.ps1|codex-hooks.ps1": () => ({
    options: BUILD,
    // `codex-kit run --command` only shows its command to a hook, so no argument is a suspect.
    effects: (call) => mentioning(call.args),
    // A build is the default command.
    actions: (call) => (call.has("--input", "--output", "--watch") ? buildActions(call) : []),
    subcommands: {
      build: { options: BUILD, actions: buildActions },
      undo: withoutFiles("last all y|yes"),
      "init remove trust": { actions: doing(CHANGES_HOOKS) },
    },
  }),
  codex: () =>
    withCommands("c|config= p|profile= enable= disable= m|model= C|cd=", {
      "features/enable features/disable mcp/add mcp/remove plugin/add plugin/remove":
        changesSettings(),
      "plugin/marketplace/add plugin/marketplace/remove": changesSettings(),
    }),
};

function buildActions(call: Invocation): ProgramAction[] {
  if (call.has("--check", "--scaffold")) return [];
  return [{ ...CHANGES_HOOKS, files: call.values("--output") }];
}

function changesSettings(): CommandRecord {
  return {
    actions: ({ assignments }) => {
      // With a home of its own, this Codex has other settings than the one that is guarded.
      const hasOwnHome = assignments.some(({ name }) => name === "CODEX_HOME");
      return hasOwnHome ? [] : [{ kind: "configures", what: "codex" }];
    },
  };
}
