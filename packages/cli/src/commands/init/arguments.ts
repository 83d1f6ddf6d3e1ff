import { CODEX_FLAGS, inFolder } from "../../arguments/codex-flags.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag } from "../../arguments/flags.js";

export const initCommand: CommandDefinition = (program, choose) => {
  program.command(
    "init",
    "Guard this repository with the recommended rules",
    { user: switchFlag("Guard every project, from the Codex home"), ...CODEX_FLAGS },
    choose(async (flags) => {
      const { init } = await import("./command.js");
      return init(inFolder(flags));
    }),
  );
};
