// The clients of container engines. None is read-only, since each can send what it is given to
// another machine.
import type { ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import { parseOptions } from "../options.js";
import type { CommandRecord, Elsewhere, Invocation, ProgramEffect } from "../types.js";
import { type Conditions, destruction } from "./destroying.js";
import { mentioning, reading, writingOutput } from "./effects.js";
import { type Family, secretInput, withoutFiles } from "./family.js";
import { valuesAnywhere } from "./subcommands.js";
import { splitAssignments } from "./wrapper.js";

const COMPOSE = `f|file= p|project-name= profile= env-file= project-directory= ansi= progress= parallel=
  dry-run`;
const RUNNING = `v|volume= env-file= e|env= name= p|publish= w|workdir= u|user= network|net= mount=
  entrypoint= platform= l|label= index= pull= add-host= volumes-from= d|detach i|interactive t|tty
  T|no-tty rm privileged`;

export const CONTAINERS: Family = {
  "docker podman nerdctl": docker,
  "docker-compose podman-compose sail": compose,
};

/** The images whose entry point is a program that has a record, each with that program. */
const PROGRAM_OF_IMAGE = new Map([
  ["terraform", "terraform"],
  ["opentofu", "tofu"],
  ["aws-cli", "aws"],
  ["kubectl", "kubectl"],
  ["helm", "helm"],
  ["flyway", "flyway"],
  ["liquibase", "liquibase"],
  ["migrate", "migrate"],
  ["rclone", "rclone"],
]);

/** The command runs in a container, so the files that it names are not ours. */
export function runsInContainer(options: string): CommandRecord {
  return {
    options,
    runs: ({ args }) => [{ suspects: args, folder: "remote" }],
    runsElsewhere: (call) => commandInContainer(call, options),
    effects: (call) =>
      mentioning([...call.values("--env-file"), ...call.values("--volume").flatMap(hostPath)]),
  };
}

/** The command follows a `--`, or else the name of the container or image. */
function commandInContainer(call: Invocation, notation: string): Elsewhere {
  const { options, operands } = parseOptions(call.args, notation, true);
  const [container, ...rest] = operands;
  const dashes = rest.findIndex(({ text }) => text === "--");
  const takesDashes = dashes === 0 || rest[0]?.text.startsWith("-");
  const valuesOf = (name: string): ShellWord[] =>
    options.flatMap(({ names, value }) => (value && names.includes(name) ? [value] : []));
  const entryPoint = valuesOf("--entrypoint")[0] ?? programOfImage(container);
  const command = takesDashes ? rest.slice(dashes + 1) : rest;
  return {
    words: entryPoint ? [entryPoint, ...rest] : command,
    assignments: splitAssignments(valuesOf("--env")).assignments,
    scope: [...(container ? [container] : []), ...projectOf(call.parent)],
  };
}

/** Only a name with its owner, as in `hashicorp/terraform:1.9`, is sure to be an image's. */
function programOfImage(image: ShellWord | undefined): ShellWord | undefined {
  const name = /\/([\w-]+)(?:[:@][^/]*)?$/.exec(image?.text ?? "")?.[1];
  const program = PROGRAM_OF_IMAGE.get(name ?? "");
  return program === undefined ? undefined : known(program);
}

/** The words that say which Compose project or which namespace is meant. */
function projectOf(call: Invocation | undefined): ShellWord[] {
  return valuesAnywhere(call, "--file", "--project-name", "--profile", "--namespace", "--context");
}

/** The part of a volume such as `./data:/data` that is on this machine. */
function hostPath(volume: ShellWord): ShellWord[] {
  const [path = ""] = volume.text.split(":");
  return volume.known ? [{ text: path, known: true }] : [];
}

/** A copy in which one of the two paths, written as `name:path`, is in a container. */
export function containerCopy({ operands: [source, destination] }: Invocation): ProgramEffect[] {
  const isLocal = (word: ShellWord | undefined): boolean =>
    !/^[^.:~]?[^:]*\w:/.test(word?.text ?? "");
  return [
    ...(isLocal(source) ? reading(source, { recursive: true }) : []),
    ...(isLocal(destination)
      ? writingOutput(destination, { recursive: true, covers: "some" })
      : []),
  ];
}

function removes(): CommandRecord {
  return withoutFiles("f|force a|all v|volumes filter=");
}

function containerCommands(): Record<string, CommandRecord> {
  return {
    "run exec create": runsInContainer(RUNNING),
    cp: { effects: containerCopy },
    "rm|remove rmi prune": removes(),
    "ps ls|list images logs inspect pull push start stop restart kill tag": withoutFiles("a|all"),
  };
}

/** Most commands of Docker have a short name, and one under the kind of thing that they act on. */
function dockerSynonyms(): string[][] {
  const under = (kind: string, names: string): string[][] =>
    names.split(/\s+/).map((name) => [name, `${kind} ${name}`]);
  return [
    ...under("image", "history import load pull push save tag"),
    ...under(
      "container",
      `attach commit cp create diff exec export kill logs pause port rename restart
      run start stats stop top unpause update wait`,
    ),
    ...under("system", "events info"),
    ["build", "image build", "builder build", "buildx build"],
    ["rm", "container rm", "container remove"],
    ["rmi", "image rm", "image remove"],
    ["ps", "container ls", "container list", "container ps"],
    ["images", "image ls", "image list"],
  ];
}

function docker(): CommandRecord {
  const commands = containerCommands();
  const unused = "every volume that no container uses, with its data";
  const volume = {
    ...commands,
    "rm|remove": { ...removes(), actions: removesNamedVolumes },
    prune: removesVolumes(removes(), unused),
  };
  const system = {
    ...commands,
    prune: removesVolumes(removes(), unused, { needs: ["--volumes"] }),
    reset: removesVolumes(removes(), "every container, image and volume"),
  };
  return {
    synonyms: dockerSynonyms(),
    options: "H|host= c|context= config= l|log-level= D|debug",
    subcommands: {
      ...commands,
      "container image network builder": { subcommands: commands },
      volume: { subcommands: volume },
      system: { subcommands: system },
      build: { options: "f|file= t|tag= build-arg= target= platform=" },
      compose: compose(),
      login: {
        ...withoutFiles("u|username= p|password= password-stdin"),
        secrets: secretInput,
      },
    },
  };
}

function compose(): CommandRecord {
  const down = withoutFiles(`${COMPOSE} v|volumes rmi= remove-orphans t|timeout=`);
  const loses = "the project's volumes, with its databases and uploads";
  return {
    options: COMPOSE,
    subcommands: {
      ...containerCommands(),
      "up build": withoutFiles("d|detach build"),
      down: removesVolumes(down, loses, { needs: ["--volumes"] }),
    },
  };
}

function removesVolumes(
  record: CommandRecord,
  loses: string,
  conditions?: Conditions,
): CommandRecord {
  return {
    ...record,
    actions: (call) =>
      destruction(call, { what: "volume", loses, scope: projectOf(call) }, conditions),
  };
}

function removesNamedVolumes(call: Invocation): ProgramAction[] {
  const targets = call.operands.length > 0 ? call.operands : [undefined];
  const loses = "all the data in the volume";
  return targets.flatMap((target) => destruction(call, { what: "volume", loses, target }));
}
