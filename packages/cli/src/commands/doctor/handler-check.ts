import type { CommandCheck } from "./check-command.js";
import type { ServerLaunch } from "./resident/server-launch.js";

/** What the checks of a hook's handler found. */
export interface HandlerCheck extends CommandCheck {
  /** How the server of a resident hook starts. */
  launch?: ServerLaunch;
}
