// What the rules about disks, volumes, databases and clouds share.
import type { Analysis } from "@codex-kit/hooks/files";
import { quote } from "../../quote.js";
import type { RuleResult } from "../../rule.js";
import { type ActionOf, actionsOf, judge } from "./actions.js";

type Destruction = ActionOf<"destroys">;

const USUAL_LOSSES = {
  disk: "all the data on the disk",
  volume: "all the data in the volume",
  database: "the data in the database",
  cloud: "the resources, with the data in them",
};

export function destructionsOf(call: Analysis, what: Destruction["what"]): Destruction[] {
  return actionsOf(call, "destroys").filter((action) => action.what === what);
}

export function textOfTarget({ target }: Destruction): string | undefined {
  return typeof target === "object" ? target.text : target;
}

/** Denies these actions with a reason that names what would be lost. */
export function judgeDestruction(actions: Destruction[], advice: string): RuleResult {
  return judge(actions, (action) => {
    const { command, what, loses = USUAL_LOSSES[what] } = action;
    const program = quote([command.name, ...command.subcommands].join(" "));
    const target = textOfTarget(action);
    const subject = target === undefined ? program : `${program} on ${quote(target)}`;
    // The names in `loses` may come from the line, and so are masked like any other part of it.
    const loss = quote(loses).slice(1, -1);
    return `${subject} would destroy ${loss}, and no copy can be saved. ${advice}`;
  });
}
