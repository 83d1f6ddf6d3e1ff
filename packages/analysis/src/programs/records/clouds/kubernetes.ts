// The client of Kubernetes.
import type { ProgramAction } from "../../../model/action.js";
import type { ShellWord } from "../../../model/types.js";
import { sourcesOf } from "../../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../../types.js";
import { containerCopy, runsInContainer } from "../containers.js";
import { destruction } from "../destroying.js";
import { reading, valuesAfter } from "../effects.js";
import { type Family, withoutFiles } from "../family.js";

const KUBECTL = "n|namespace= context= kubeconfig= cluster= user= s|server= as= request-timeout=";

/** The kinds of resource that no manifest brings back as they were, and what goes with each. */
const KEEPS_DATA = {
  "namespace|namespaces|ns": "the namespace, with every workload and volume in it",
  "project|projects": "the project, with every workload and volume in it",
  "persistentvolume|persistentvolumes|pv": "all the data in the volume",
  "persistentvolumeclaim|persistentvolumeclaims|pvc": "all the data in the volume",
  "customresourcedefinition|customresourcedefinitions|crd|crds": "every resource of that kind",
  "statefulset|statefulsets|sts": "the running copies of a service that keeps data",
  "node|nodes|no": "the node, with every pod on it",
};

/** A controller starts these again, or they have ended. */
const SHORT_LIVED = "pod|pods|po job|jobs";

const OTHER_KINDS = `secret|secrets deployment|deployments|deploy daemonset|daemonsets|ds
  service|services|svc ingress|ingresses|ing configmap|configmaps|cm cronjob|cronjobs|cj`;

export const KUBERNETES: Family = { "kubectl oc": kubectl };

function allKinds(): string {
  return [...Object.keys(KEEPS_DATA), SHORT_LIVED, OTHER_KINDS].join(" ");
}

function kubectl(): CommandRecord {
  const options = `${KUBECTL} f|filename= k|kustomize= l|selector= o|output= c|container=
    A|all-namespaces all force dry-run? from-file= from-env-file= from-literal= grace-period= timeout=
    field-selector= ignore-not-found now`;
  const sending: CommandRecord = { options, effects: sentManifests };
  // The kinds of resource are subcommands, so that `delete ns` is known as `delete namespace`.
  // All the options still belong to `delete` itself, wherever they stand.
  const resource: CommandRecord = {
    options,
    effects: (call) => sentManifests(call.parent ?? call),
  };
  return {
    options: KUBECTL,
    hasGlobalOptions: true,
    subcommands: {
      "exec run debug": runsInContainer(`${KUBECTL} c|container= i|stdin t|tty`),
      cp: { options, effects: containerCopy },
      "apply replace diff": sending,
      create: { ...sending, secrets: literalsOfSecret },
      delete: {
        ...sending,
        optionsComeFirst: false,
        subcommands: { [allKinds()]: resource },
        actions: deletions,
      },
      config: {
        options: KUBECTL,
        subcommands: {
          view: {
            options: `${KUBECTL} raw flatten minify o|output=`,
            actions: (call) => (call.has("--raw", "--flatten") ? [{ kind: "prints-secret" }] : []),
          },
        },
      },
      "get describe scale rollout drain top explain": withoutFiles(options),
      logs: withoutFiles(`${KUBECTL} f|follow c|container=`),
    },
  };
}

function literalsOfSecret(call: Invocation): ShellWord[] {
  const makesSecret = call.operands[0]?.text === "secret";
  return makesSecret ? valuesAfter(/^[^=]*=/, call.values("--from-literal")) : [];
}

function sentManifests(call: Invocation): ProgramEffect[] {
  const files = call.values("--filename", "--from-file", "--from-env-file");
  // --from-file may give a key first.
  return reading(files.map((file) => valuesAfter(/^[\w.-]+=/, [file])[0] ?? file));
}

/** The resources are written as `kind name`, `kind,kind name` or `kind/name kind/name`. */
function kindsIn(operands: ShellWord[]): string[] {
  const [first] = operands;
  if (!first) return [];
  const isPaired = first.text.includes("/");
  const written = isPaired ? operands.map(({ text }) => text) : first.text.split(",");
  // The name of its API group may follow a kind, as in `statefulsets.apps`.
  return written.map((text) => text.toLowerCase().split(/[./]/)[0] ?? "");
}

/** The operands from the kind on. Those before it are the values of options that are not listed. */
function resourcesOf({ args, operands, hasUnlistedOption }: Invocation): ShellWord[] {
  const before = args[args.indexOf(operands[0] as ShellWord) - 1]?.text ?? "";
  if (!hasUnlistedOption || !/^-[^=]+$/.test(before)) return operands;
  const names = allKinds().split(/[\s|]+/);
  const start = operands.findIndex((word) => kindsIn([word]).some((kind) => names.includes(kind)));
  return operands.slice(Math.max(start, 0));
}

/** The kinds that come from `kubectl get KIND -o name`, or from a manifest on stdin. */
function kindsGivenAtRunTime({ stdin }: Invocation, first: ShellWord | undefined): string[] {
  const listings = first ? sourcesOf(first) : [];
  const listed = listings.flatMap(({ subcommands, operands }) =>
    subcommands[0] === "get" ? kindsIn(operands) : [],
  );
  const described = first ? [] : (stdin.text?.text.match(/(?<=^kind: )\w+/gm) ?? []);
  return [...listed, ...described.map((kind) => kind.toLowerCase())];
}

function deletions(call: Invocation): ProgramAction[] {
  const resources = resourcesOf(call);
  const [first, name] = resources;
  const target = first?.text.includes("/") ? first : name;
  const kinds = [...kindsIn(resources), ...kindsGivenAtRunTime(call, first)];

  for (const [names, loses] of Object.entries(KEEPS_DATA)) {
    const isDeleted = names.split("|").some((one) => kinds.includes(one));
    if (isDeleted) return destruction(call, { what: "cloud", loses, target });
  }
  const areShortLived = kinds.every((kind) => SHORT_LIVED.split(/[| ]/).includes(kind));
  if (areShortLived || !call.has("--all")) return [];
  return destruction(call, { what: "cloud", loses: "every resource of that kind", target: first });
}
