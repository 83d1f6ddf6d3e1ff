import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { destructionsOf, judgeDestruction } from "./support/destruction.js";
import type { RuleManual } from "./support/manual.js";

export const diskFormat = { id: "disk.format", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Formatting, wiping or repartitioning a device.",
  denies: ["mkfs.ext4 /dev/sda1", "sgdisk --zap-all /dev/sda", "cryptsetup luksFormat /dev/sda2"],
  allows: ["fdisk -l /dev/sda", "mkfs.ext4 blank.img"],
};

const ADVICE = "If it is really needed, ask the user to run it.";

function check(call: Analysis): RuleResult {
  const formats = destructionsOf(call, "disk").filter(({ how }) => how !== "copy");
  return judgeDestruction(formats, ADVICE);
}
