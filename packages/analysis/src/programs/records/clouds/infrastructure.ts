// Tools that build infrastructure from a description, and can tear all of it down.
import { known } from "../../../model/words.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { type Conditions, destruction } from "../destroying.js";
import { mentioning, writing } from "../effects.js";
import type { Family } from "../family.js";
import { withCommands } from "../subcommands.js";

const LOSES = "every resource that it manages, with the data in them";

const TERRAFORM =
  "-auto-approve|auto-approve -destroy|destroy -target= -var= -var-file= -out|out= -help|help";

/** It stands for the content of a saved plan, so that a later command of the line can tell its kind. */
const PLAN_TO_DESTROY = "A plan to destroy every resource.";

export const INFRASTRUCTURE: Family = {
  terraform: () => terraform("terraform"),
  tofu: () => terraform("tofu"),
  terragrunt: () =>
    withCommands(`${TERRAFORM} working-dir|terragrunt-working-dir= a|all`, {
      "destroy destroy-all run-all/destroy run/destroy stack/run/destroy": tearsDown(),
      "apply run-all/apply run/apply": tearsDown({ needs: ["-destroy"] }),
    }),
  pulumi: () =>
    withCommands("C|cwd= s|stack= t|target= f|force y|yes", {
      "destroy|down|dn": tearsDown(),
      "stack/rm": tearsDown({ needs: ["--force"] }),
    }),
  "cdk|aws-cdk cdktf": () => withCommands("a|app= c|context= profile=", { destroy: tearsDown() }),
  "serverless|sls sst": () => withCommands("s|stage= r|region= c|config=", { remove: tearsDown() }),
  "sam amplify": () => withCommands("stack-name= profile= region=", { delete: tearsDown() }),
  azd: () => withCommands("e|environment= C|cwd=", { down: tearsDown() }),
  helm: () =>
    withCommands("", {
      "uninstall|delete|del|un": tearsDown(),
    }),
  helmfile: () =>
    withCommands("f|file= e|environment= l|selector=", { "destroy|delete": tearsDown() }),
};

function tearsDown(conditions?: Conditions): CommandRecord {
  return {
    actions: (call) => {
      // After an option that is not listed, the first operand may be its value.
      const operand = call.hasUnlistedOption ? undefined : call.operands[0];
      const target = call.value("--stack", "--stage", "--stack-name") ?? operand;
      return destruction(call, { what: "cloud", loses: LOSES, target }, conditions);
    },
  };
}

function terraform(name: string): CommandRecord {
  const options = TERRAFORM;
  const apply: CommandRecord = {
    options,
    // `destroy` is only another name for `apply -destroy`.
    runs: (call) => {
      const { args, operands, textOf } = call;
      const hasPlanToDestroy = operands.some((plan) => textOf?.(plan)?.text === PLAN_TO_DESTROY);
      const destroys = hasPlanToDestroy || isToldToDestroy(call, "apply");
      return destroys ? [{ words: [known(name), known("destroy"), ...args] }] : [];
    },
    effects: ({ args }) => mentioning(args),
  };
  const plan: CommandRecord = {
    options,
    effects: (call) => {
      const text = isToldToDestroy(call, "plan") ? known(PLAN_TO_DESTROY) : undefined;
      return [...mentioning(call.args), ...writing(call.value("-out"), { text })];
    },
  };
  return {
    options: "-chdir= -help|help",
    folders: (call) => call.values("-chdir"),
    subcommands: { plan, destroy: { options, ...tearsDown() }, apply },
  };
}

function isToldToDestroy({ args, assignments }: Invocation, subcommand: string): boolean {
  const variables = ["TF_CLI_ARGS", `TF_CLI_ARGS_${subcommand}`];
  const implied = assignments.filter(({ name }) => variables.includes(name));
  const words = [...args, ...implied.map(({ value }) => value)];
  return words.some(({ text }) => /(^| )--?destroy(=true)?( |$)/.test(text));
}
