import { CODEX_FLAGS, inFolder } from "../../arguments/codex-flags.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag } from "../../arguments/flags.js";

export const trustCommand: CommandDefinition = (program, choose) => {
  program.command(
    "trust",
    "Review our hooks, and record trust in Codex",
    {
      ...CODEX_FLAGS,
      all: switchFlag("Other tools' hooks too"),
      yes: { ...switchFlag("Do not ask"), alias: "y" },
    },
    choose(async (flags) => {
      const { trust } = await import("./command.js");
      return trust(inFolder(flags));
    }),
  );
};
