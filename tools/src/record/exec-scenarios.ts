import { commandScenarios } from "./exec-scenarios/commands.js";
import { failureScenarios } from "./exec-scenarios/failures.js";
import { messageScenarios } from "./exec-scenarios/messages.js";
import { patchScenarios } from "./exec-scenarios/patches.js";
import type { Scenario } from "./exec-scenarios/scenario.js";
import { toolScenarios } from "./exec-scenarios/tools.js";
import { turnScenarios } from "./exec-scenarios/turns.js";

export { envelope } from "./exec-scenarios/patches.js";
export { MCP_CONFIG } from "./exec-scenarios/tools.js";
export type { Scenario };

/** Every scenario by name. They are made anew each time, because some scripts count their steps. */
export function execScenarios(): Record<string, Scenario> {
  return {
    ...messageScenarios(),
    ...commandScenarios(),
    ...patchScenarios(),
    ...toolScenarios(),
    ...turnScenarios(),
    ...failureScenarios(),
  };
}
