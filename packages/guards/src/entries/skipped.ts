import { type PostToolUseOutput, postToolUseOutput } from "@codex-kit/hooks";
import { withFindings } from "@codex-kit/hooks/internal";
import type { GuardMode } from "./config.js";

/** The id under which the log records a call that the guard did not see. */
const SKIPPED = "guards.skipped";

const CAUSE =
  "Codex skips a hook that is not trusted, and an upgrade of Codex can take trust away.";
const CURE = "trust the guard in /hooks or with `codex-kit trust`, and then restart Codex";

/** The answer to a call that ran although the guard's PreToolUse entry did not. */
export function skippedOutput(guardName: string, mode: GuardMode): PostToolUseOutput {
  const fact = `The guard ${guardName} did not check this call, and the call has run. ${CAUSE}`;
  if (mode === "observe") {
    const notice = postToolUseOutput({ systemMessage: `${fact} To fix that, ${CURE}.` });
    return withFindings(notice, [{ outcome: "unchecked", rule: SKIPPED, reason: fact }]);
  }
  const reason = `${fact} The output is withheld. Stop, make no more calls, and tell the user to ${CURE}.`;
  const block = postToolUseOutput({ decision: "block", reason });
  return withFindings(block, [{ outcome: "denied", rule: SKIPPED, reason }]);
}
