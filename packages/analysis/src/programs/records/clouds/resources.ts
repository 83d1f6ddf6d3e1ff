// The clients of most clouds name a kind of resource and a verb, in either order:
// `gcloud sql instances delete`, `heroku apps:destroy`, `eksctl delete cluster`.
import type { Destroys, ProgramAction } from "../../../model/action.js";
import { RecordedCall } from "../../interpret.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { destruction } from "../destroying.js";
import { withCommands } from "../subcommands.js";

const VERBS = ["delete", "destroy", "terminate", "remove", "rm", "drop", "purge"];

/** After one of these, the rest are names, values or another machine's command. */
const OTHER_VERBS = ["ssh", "set", "get", "describe", "show", "list", "create"];

/** A kind and its verb come within this many words. Later ones are names and values. */
const MAX_WORDS = 10;

/**
 * The kinds of resource that hold data, or that a running service is made of. Rules, tags, messages
 * and single objects are not among them, since deleting those is everyday work.
 */
const KINDS = `account addon api app application backup bucket cluster container database dataset db
  disk distribution droplet environment filesystem firestore flexible-server fs
  function functionapp group instance keyvault kubernetes aks acr cosmosdb linode machine namespace network nodegroup
  node-pool nodepool postgres project queue redis registry repository resource server service share site snapshot
  stack stream table topic vault vm vmss volume vpc webapp workspace zone managed-zone d1`;

/** The kinds of several words in AWS's names that end like one of the above, and hold nothing. */
const HOLDS_NOTHING =
  /(security|target|subnet|parameter|option|placement)-group$|(access|api|public)-key$|route-table$/;
const MORE_AWS_KINDS = /(^|-)(domain|key|secret|file-system|user-pool|load-balancer|objects)$/;

function isKindWorthKeeping(name: string): boolean {
  const kinds = KINDS.split(/\s+/);
  return [name, name.replace(/s$/, ""), name.replace(/ies$/, "y")].some((one) =>
    kinds.includes(one),
  );
}

/** The kind of resource that an operation of AWS such as `delete-db-instance` destroys, if it is worth keeping. */
export function kindDeletedBy(operation: string): string | undefined {
  if (operation === "schedule-key-deletion") return "key";
  const kind = /^(?:batch-)?(?:delete|terminate|purge)-(.+)/.exec(operation)?.[1];
  if (!kind || HOLDS_NOTHING.test(kind)) return undefined;
  const lastWord = kind.slice(kind.lastIndexOf("-") + 1);
  return isKindWorthKeeping(lastWord) || MORE_AWS_KINDS.test(kind) ? kind : undefined;
}

export function destroyingResource(
  call: Invocation,
  kind: string,
  target?: Destroys["target"],
): ProgramAction[] {
  return destruction(call, {
    what: "cloud",
    loses: `a cloud resource (${kind}), with all that it holds`,
    target,
  });
}

/** The action of a call whose operands name a kind of resource next to a verb that destroys it. */
function resourceActions(call: Invocation): ProgramAction[] {
  const operands = call.operands.slice(0, MAX_WORDS);
  const words = operands.flatMap(({ text }) => text.split(":"));
  const index = words.findIndex((word) => VERBS.includes(word));
  if (index === -1 || words.slice(0, index).some((word) => OTHER_VERBS.includes(word))) return [];
  const comesFirst = index === 0;
  const kind = words[comesFirst ? 1 : index - 1];
  if (!kind || !isKindWorthKeeping(kind)) return [];
  const target = words[comesFirst ? 2 : index + 1] ?? call.value("--name", "--app");
  return destroyingResource(call, kind, target);
}

/** The record of such a client. `commands` are those that say it in another way. */
export function cloudClient(
  options: string,
  commands: Record<string, CommandRecord> = {},
): CommandRecord {
  return {
    subcommands: {},
    ...withCommands(options, commands),
    actions: (call) => {
      // The kind and the verb are no subcommands of the record, so options may stand among them.
      const whole = new RecordedCall({ options }, "", call.args, call);
      return resourceActions(whole);
    },
  };
}
