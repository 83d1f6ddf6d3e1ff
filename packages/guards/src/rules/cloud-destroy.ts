import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { destructionsOf, judgeDestruction } from "./support/destruction.js";
import type { RuleManual } from "./support/manual.js";

export const cloudDestroy = { id: "cloud.destroy", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Destroying infrastructure, a namespace or a bucket's contents.",
  denies: [
    "terraform destroy",
    "kubectl delete namespace shop",
    "aws s3 rm s3://uploads --recursive",
    "gcloud sql instances delete main",
  ],
  allows: ["terraform plan -destroy", "kubectl delete namespace shop --dry-run=client"],
};

const ADVICE = "Show the user a plan or a dry run, and let them decide.";

function check(call: Analysis): RuleResult {
  return judgeDestruction(destructionsOf(call, "cloud"), ADVICE);
}
