import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { destructionsOf, judgeDestruction } from "./support/destruction.js";
import type { RuleManual } from "./support/manual.js";
import { isMarkedAsTest } from "./support/test-data.js";

export const dataReset = { id: "data.reset", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Resetting, dropping or emptying a database or a table.",
  denies: [
    "prisma migrate reset",
    "rails db:drop",
    "psql -c 'DELETE FROM users'",
    "redis-cli flushall",
  ],
  allows: ["dropdb app_test", "psql -c 'DELETE FROM users WHERE id = 7'"],
};

const ADVICE = "Make the change with a new migration, use a test database, or ask the user.";

function check(call: Analysis): RuleResult {
  const resets = destructionsOf(call, "database").filter((one) => !isMarkedAsTest(call, one));
  return judgeDestruction(resets, ADVICE);
}
