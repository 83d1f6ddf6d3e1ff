import { CODEX_FLAGS, inFolder } from "./codex-flags.js";
import type { CommandDefinition } from "./command.js";
import { switchFlag } from "./flags.js";

export const doctorCommand: CommandDefinition = (program, choose) => {
  program.command(
    "doctor",
    "Say whether the hooks that Codex would load here will run",
    { ...CODEX_FLAGS, json: switchFlag("Print the findings as JSON") },
    choose(async (flags) => (await import("../commands/doctor.js")).doctor(inFolder(flags))),
  );
};
