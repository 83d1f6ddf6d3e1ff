// The clients of container engines, clusters and clouds. None is read-only, since each
// can send what it is given to another machine.
import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { mentioning, reading, valuesAfter, writingOutput } from "./effects.js";
import { type Family, withoutFiles } from "./family.js";

const COMPOSE = "f|file= p|project-name= profile= env-file= project-directory=";
const KUBECTL = "n|namespace= context= kubeconfig= cluster= user= s|server= as= request-timeout=";
const KUBECTL_RESOURCES = `namespace|namespaces|ns node|nodes|no pod|pods|po secret|secrets job|jobs
  deployment|deployments|deploy statefulset|statefulsets|sts daemonset|daemonsets|ds
  service|services|svc ingress|ingresses|ing configmap|configmaps|cm cronjob|cronjobs|cj
  persistentvolume|persistentvolumes|pv persistentvolumeclaim|persistentvolumeclaims|pvc
  customresourcedefinition|customresourcedefinitions|crd|crds`;

export const SERVICES: Family = {
  "docker podman nerdctl": docker,
  "docker-compose podman-compose": compose,
  "kubectl oc": kubectl,
  terraform: () => terraform("terraform"),
  tofu: () => terraform("tofu"),
  // `codex-kit run --command` only shows its command to a hook.
  "codex-kit|codex-hooks": () => ({}),
};

function terraform(name: string): CommandRecord {
  const options = "-auto-approve|auto-approve -destroy|destroy -target= -var= -var-file= -out=";
  const apply: CommandRecord = {
    options,
    // `destroy` is only another name for `apply -destroy`.
    runs: ({ args }) => {
      const destroys = args.some(({ text }) => /^--?destroy(=true)?$/.test(text));
      return destroys ? [{ words: [known(name), known("destroy"), ...args] }] : [];
    },
    effects: ({ args }) => mentioning(args),
  };
  return {
    options: "-chdir=",
    folders: (call) => call.values("-chdir"),
    subcommands: { "plan destroy": { options }, apply },
  };
}

/** The command runs in a container, so the files that it names are not ours. */
function runsElsewhere(options: string): CommandRecord {
  return {
    options,
    runs: ({ args }) => [{ suspects: args, folder: "remote" }],
    effects: (call) =>
      mentioning([...call.values("--env-file"), ...call.values("--volume").flatMap(hostPath)]),
  };
}

/** The part of a volume such as `./data:/data` that is on this machine. */
function hostPath(volume: ShellWord): ShellWord[] {
  const [path = ""] = volume.text.split(":");
  return volume.known ? [{ text: path, known: true }] : [];
}

/** A copy in which one of the two paths, written as `name:path`, is in a container. */
function containerCopy({ operands: [source, destination] }: Invocation): ProgramEffect[] {
  const isLocal = (word: ShellWord | undefined): boolean =>
    !/^[^.:~]?[^:]*\w:/.test(word?.text ?? "");
  return [
    ...(isLocal(source) ? reading(source, { recursive: true }) : []),
    ...(isLocal(destination)
      ? writingOutput(destination, { recursive: true, covers: "some" })
      : []),
  ];
}

function containerCommands(): Record<string, CommandRecord> {
  return {
    "run exec create": runsElsewhere(`v|volume= env-file= e|env= name= p|publish= w|workdir= u|user=
      network= mount= entrypoint= d|detach i|interactive t|tty rm privileged`),
    cp: { effects: containerCopy },
    "rm|remove rmi prune": withoutFiles("f|force a|all v|volumes filter="),
    "ps ls|list images logs inspect pull push start stop restart kill tag": withoutFiles("a|all"),
  };
}

function docker(): CommandRecord {
  const commands = containerCommands();
  return {
    options: "H|host= c|context= config= l|log-level= D|debug",
    subcommands: {
      ...commands,
      "container image volume network system builder": { subcommands: commands },
      build: { options: "f|file= t|tag= build-arg= target= platform=" },
      compose: compose(),
    },
  };
}

function compose(): CommandRecord {
  return {
    options: COMPOSE,
    subcommands: {
      ...containerCommands(),
      "up build": withoutFiles("d|detach build"),
      down: withoutFiles("v|volumes rmi= remove-orphans t|timeout="),
    },
  };
}

function sentManifests(call: Invocation): ProgramEffect[] {
  const files = call.values("--filename", "--from-file", "--from-env-file");
  // --from-file may give a key first.
  return reading(files.map((file) => valuesAfter(/^[\w.-]+=/, [file])[0] ?? file));
}

function kubectl(): CommandRecord {
  const options = `${KUBECTL} f|filename= k|kustomize= l|selector= o|output= c|container=
    A|all-namespaces all force dry-run? from-file= from-env-file=`;
  const sending: CommandRecord = { options, effects: sentManifests };
  // The kinds of resource are subcommands, so that `delete ns` is known as `delete namespace`.
  // All the options still belong to `delete` itself, wherever they stand.
  const resource: CommandRecord = {
    options,
    effects: (call) => sentManifests(call.parent ?? call),
  };
  const deleting: CommandRecord = {
    ...sending,
    optionsComeFirst: false,
    subcommands: { [KUBECTL_RESOURCES]: resource },
  };
  return {
    options: KUBECTL,
    hasGlobalOptions: true,
    subcommands: {
      "exec run debug": runsElsewhere(`${KUBECTL} c|container= i|stdin t|tty`),
      cp: { options, effects: containerCopy },
      "apply create replace diff": sending,
      delete: deleting,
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
