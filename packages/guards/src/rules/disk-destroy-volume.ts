import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { destructionsOf, judgeDestruction } from "./support/destruction.js";
import type { RuleManual } from "./support/manual.js";
import { isMarkedAsTest } from "./support/test-data.js";

export const diskDestroyVolume = { id: "disk.destroy-volume", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Destroying a volume or a pool, also Docker's.",
  denies: ["docker compose down --volumes", "zfs destroy tank/data", "docker volume rm uploads"],
  allows: ["docker compose down", "zfs destroy -n tank/data"],
};

const ADVICE = "If it is really needed, ask the user to run it.";

function check(call: Analysis): RuleResult {
  const volumes = destructionsOf(call, "volume").filter((one) => !isMarkedAsTest(call, one));
  return judgeDestruction(volumes, ADVICE);
}
