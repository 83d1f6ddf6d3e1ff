// Programs that format, wipe, repartition or fill a disk. On an image file, they only write that file.
import type { ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { hasUnknownPiece, known, leadingText } from "../../model/words.js";
import type { CommandRecord, Invocation } from "../types.js";
import { type Conditions, destroys, destruction } from "./destroying.js";
import { mayBeOption, mentioning, reading, valuesAfter, writing } from "./effects.js";
import type { Family } from "./family.js";
import { withCommands } from "./subcommands.js";

const LOSES = "all the data on the disk";

const FORMATTING = "t|type= L|label= U|uuid= b= E= O= m= i= I= N=";
const PARTED_CHANGE = /^(mklabel|mktable|mkpart|rm|resizepart)\b/;

export const DISKS: Family = {
  "mkfs mke2fs mkswap newfs mkdosfs mkntfs mkexfatfs mkreiserfs mkudffs": () => ({
    options: FORMATTING,
    effects: (call) => writing(lastNamedOperand(call)),
    actions: (call) => onDevices(call),
  }),
  wipefs: () => ({
    options: "a|all f|force n|no-act o|offset= t|types= O|output=",
    effects: (call) =>
      call.has("--all", "--offset") && !call.has("--no-act") ? writing(call.operands) : [],
    actions: (call) => onDevices(call, { needs: ["--all", "--offset"], unless: ["--no-act"] }),
  }),
  blkdiscard: () => ({
    options: "f|force o|offset= l|length= p|step=",
    effects: (call) => writing(call.operands),
    actions: (call) => onDevices(call),
  }),
  "pvcreate wipe nwipe scrub sg_format sg_sanitize": () =>
    changesDevice("test", { unless: ["--test"] }),
  "fdisk cfdisk sfdisk gdisk cgdisk": () =>
    changesDevice("l|list x|list-details F|list-free d|dump J|json s V|verify n|no-act", {
      unless: ["--list", "-x", "-F", "--dump", "--json", "-s", "--verify", "--no-act"],
    }),
  sgdisk: () =>
    changesDevice(
      "Z|zap-all z|zap o|clear d|delete= n|new= N|largest-new= g|mbrtogpt l|load-backup= b|backup= i|info= P|pretend",
      { needs: ["-Z", "-z", "-o", "-d", "-n", "-N", "-g", "-l"] },
    ),
  parted: () => ({
    options: "a|align=",
    actions: (call) => {
      const changes = call.operands.some(({ text }) => PARTED_CHANGE.test(text));
      return changes ? onDevices(call, {}, call.operands.slice(0, 1)) : [];
    },
  }),
  badblocks: () => changesDevice("b= c= i= o= p= t=", { needs: ["-w"] }),
  cryptsetup: () =>
    withCommands("M|type= d|key-file= c|cipher= s|key-size= q|batch-mode", {
      "luksFormat luksErase|erase luksKillSlot luksRemoveKey": destroys("disk", LOSES),
    }),
  "gpart gpt": () => withCommands("i=", { "destroy delete remove": destroys("disk", LOSES) }),
  nvme: () => withCommands("", { "format sanitize delete-ns": destroys("disk", LOSES) }),
  asr: () => erasesWith("erase|-erase", "--erase"),
  hdparm: () =>
    erasesWith(
      "security-erase|security-erase-enhanced= trim-sector-ranges|trim-sector-ranges-stdin",
      "--security-erase",
      "--trim-sector-ranges",
    ),
  diskutil: () => ({ actions: diskutilActions }),
  "format|format.com": () => ({
    actions: (call) => {
      const target = call.operands.find(({ text }) => /^[a-z]:\\?$/i.test(text));
      return target ? destruction(call, { what: "disk", loses: LOSES, target }) : [];
    },
  }),
  diskpart: () => ({
    // It takes its commands from stdin, or from the script after `/s`.
    actions: (call) =>
      /^(\/s)?$/i.test(call.args[0]?.text ?? "")
        ? destruction(call, { what: "disk", loses: LOSES })
        : [],
  }),
  "format-volume clear-disk initialize-disk remove-partition": () => storageCmdlet("disk", LOSES),

  "dd dcfldd dc3dd": () => ({
    effects: ({ args }) => [
      ...reading(valuesAfter("if=", args)),
      ...writing(valuesAfter("of=", args)),
      ...writing(args.filter(mayBeOption), { doubt: "option" }),
    ],
    actions: ({ args }) => {
      const words = valuesAfter("of=", args).filter(mayBeDevice);
      const doubt = { words, mayBe: "device" } as const;
      return words.length > 0 ? [{ kind: "destroys", what: "disk", how: "copy", doubt }] : [];
    },
  }),
  ddrescue: () => ({
    options:
      "b|sector-size= c|cluster-size= i|input-position= o|output-position= r|retry-passes= s|size=",
    effects: ({ operands }) => [...reading(operands[0]), ...writing(operands.slice(1))],
  }),
  "qemu-img": () => withCommands("f= O= o= t= T= B=", { convert: copiesImage() }),
  bmaptool: () => withCommands("bmap=", { copy: copiesImage() }),
  fio: () => ({
    options: "filename= rw|readwrite= name=",
    effects: (call) => {
      const writes = /write|rw|trim/.test(call.value("--rw")?.text ?? "");
      const files = call.values("--filename");
      return [...mentioning(call.operands), ...(writes ? writing(files) : reading(files))];
    },
  }),
  sysctl: () => ({
    options: "w|write p|load? r|pattern=",
    effects: ({ operands }) => writing(operands.flatMap(fileOfSetting)),
  }),
};

/** A size may follow the device. */
function lastNamedOperand({ operands }: Invocation): ShellWord[] {
  return operands.filter(({ text }) => !/^\d+[kmgt]?$/i.test(text)).slice(-1);
}

function mayBeDevice(word: ShellWord): boolean {
  const hasExtension = /\.\w+$/.test(word.text);
  return hasUnknownPiece(word) && leadingText(word) === "" && !hasExtension;
}

/** The action of a program that destroys any device among its operands. */
function onDevices(
  call: Invocation,
  conditions?: Conditions,
  likeliest = lastNamedOperand(call),
): ProgramAction[] {
  const device = call.operands.find(({ text }) => text.startsWith("/dev/"));
  const words = likeliest.filter(mayBeDevice);
  const target = device ?? words[0];
  if (!target) return [];
  const actions = destruction(call, { what: "disk", loses: LOSES, target }, conditions);
  if (device) return actions;
  return actions.map((action) => ({
    doubt: { words, mayBe: "device", isLikely: true },
    ...action,
  }));
}

function changesDevice(options: string, conditions: Conditions): CommandRecord {
  return { options, actions: (call) => onDevices(call, conditions) };
}

function erasesWith(options: string, ...erasing: string[]): CommandRecord {
  return {
    options,
    actions: (call) =>
      call.has(...erasing) ? destruction(call, { what: "disk", loses: LOSES }) : [],
  };
}

/** diskutil takes its verbs in any letter case, and some after the name of a kind of volume. */
function diskutilActions(call: Invocation): ProgramAction[] {
  const verbs = call.operands.slice(0, 3).map(({ text }) => text.toLowerCase());
  const target = call.operands.at(-1);
  if (
    verbs.some((verb) => /^(erase|(zero|random|partition)disk|secureerase|reformat)/.test(verb))
  ) {
    return destruction(call, { what: "disk", loses: LOSES, target });
  }
  const deletes = verbs.includes("deletevolume") || verbs.includes("deletecontainer");
  return deletes ? destruction(call, { what: "volume", loses: "all its files", target }) : [];
}

export function storageCmdlet(what: "disk" | "volume", loses: string): CommandRecord {
  return {
    actions: (call) => {
      const onlyTries = call.args.some(({ text }) => text.toLowerCase() === "-whatif");
      return onlyTries ? [] : destruction(call, { what, loses });
    },
  };
}

function copiesImage(): CommandRecord {
  return {
    effects: ({ operands }) => [...reading(operands.slice(0, -1)), ...writing(operands.at(-1))],
  };
}

/** To set `kernel.panic=1` is to write `/proc/sys/kernel/panic`. */
function fileOfSetting({ text }: ShellWord): ShellWord[] {
  const name = /^\w+[./][\w./-]+(?==)/.exec(text)?.[0];
  return name ? [known(`/proc/sys/${name.replaceAll(".", "/")}`)] : [];
}
