import type { Analysis, Command } from "@codex-kit/hooks/files";
import { Repository, repositoriesOf } from "../git/repository.js";
import type { Clock } from "../obstacle.js";
import type { LookUp } from "./lead.js";

/** A subcommand of git that has no record may be an alias from the config. */
export function aliasesIn({ commands, cwd }: Analysis, clock: Clock): LookUp[] {
  return commands.filter(hasUnknownSubcommand).map((command) => ({
    command,
    find() {
      const folder = command.folders[0] ?? cwd;
      // Outside a repository, the user's own config still counts.
      const repository = repositoriesOf(clock).around(folder) ?? new Repository(cwd, clock);
      const alias = repository.setting(`alias.${command.operands[0]?.text}`);
      return alias ? { supplement: { alias } } : undefined;
    },
  }));
}

export function hasUnknownSubcommand({ canonicalName, subcommands, operands }: Command): boolean {
  return canonicalName === "git" && subcommands.length === 0 && operands[0]?.known === true;
}
