// Tools that build infrastructure from a description, and can tear all of it down.
import { known } from "../../../model/words.js";
import type { CommandRecord } from "../../types.js";
import { type Conditions, destruction } from "../destroying.js";
import { mentioning } from "../effects.js";
import type { Family } from "../family.js";
import { withCommands } from "../subcommands.js";

const LOSES = "every resource that it manages, with the data in them";

const TERRAFORM =
  "-auto-approve|auto-approve -destroy|destroy -target= -var= -var-file= -out= -help|help";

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
    runs: ({ args, assignments }) => {
      const implied = assignments.filter(({ name }) => /^TF_CLI_ARGS(_apply)?$/.test(name));
      const words = [...args, ...implied.map(({ value }) => value)];
      const destroys = words.some(({ text }) => /(^| )--?destroy(=true)?( |$)/.test(text));
      return destroys ? [{ words: [known(name), known("destroy"), ...args] }] : [];
    },
    effects: ({ args }) => mentioning(args),
  };
  return {
    options: "-chdir= -help|help",
    folders: (call) => call.values("-chdir"),
    subcommands: { plan: { options }, destroy: { options, ...tearsDown() }, apply },
  };
}
