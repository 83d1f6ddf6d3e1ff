import { HOOK_EVENT_NAMES, type HookEventName } from "@codex-kit/protocol";
import { CODEX_FLAGS, inFolder } from "../../arguments/codex-flags.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag, textFlag } from "../../arguments/flags.js";

const FLAGS = {
  ...CODEX_FLAGS,
  profile: { ...textFlag("The profile that Codex is started with"), alias: "p" },
  probe: switchFlag("Also run each trusted guard once, with a harmless input"),
  "probe-event": {
    ...textFlag("Probe this event's hooks too, such as Stop, or all (repeatable)"),
    coerce: eventsNamed,
  },
  require: {
    ...textFlag("Fail unless this hook will run: guard, guard.ts or a path (repeatable)"),
    coerce: hookNames,
  },
  json: switchFlag("Print the findings as JSON"),
} as const;

export const doctorCommand: CommandDefinition = (program, choose) => {
  program.command(
    "doctor",
    "Say whether the hooks that Codex would load here will run",
    FLAGS,
    choose(async (flags) => {
      const { doctor } = await import("./command.js");
      return doctor(inFolder(flags));
    }),
  );
};

function hookNames(given: string | string[]): string[] {
  const names = [given].flat();
  if (names.some((name) => typeof name !== "string" || name.trim() === "")) {
    throw new Error("--require needs the name of a hook.");
  }
  return names;
}

function eventsNamed(given: string | string[]): HookEventName[] {
  const names = [given].flat().join(",").split(",");
  return names.flatMap((name) => {
    const wanted = name.trim().toLowerCase();
    if (wanted === "all") return HOOK_EVENT_NAMES;
    const event = HOOK_EVENT_NAMES.find((known) => known.toLowerCase() === wanted);
    if (event) return event;
    throw new Error(`--probe-event takes all or one of ${HOOK_EVENT_NAMES.join(", ")}: ${name}`);
  });
}
