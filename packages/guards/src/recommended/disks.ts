// Rules for formatting a device, and for destroying a volume.
import type { Analysis } from "@codex-kit/hooks/files";
import { asksForHelp, commandsNamed, programOf, textsOf } from "../commands.js";
import { quote } from "../quote.js";
import type { RuleResult } from "../rule.js";

const ADVICE = "If it is really needed, ask the user to run it.";

/** Programs with such a name, and the arguments with which they destroy data. */
interface Tool {
  names: RegExp;
  destroys(args: string[]): boolean;
}

/** The same tools are harmless on an image file, so they must be given a device, or a variable. */
function namesDevice(args: string[]): boolean {
  const mayBeDevice = (arg: string) => /^[$`]/.test(arg) && !/im(g|age)|file|\.\w+$/i.test(arg);
  return args.some((arg) => arg.startsWith("/dev/") || mayBeDevice(arg));
}

function hasAny(args: string[], pattern: RegExp): boolean {
  return args.some((arg) => pattern.test(arg));
}

const FORMATTERS: Tool[] = [
  {
    names:
      /^(mkfs(\..+)?|mk(e2|dos|nt|exfat|reiser|udf)fs|mkswap|newfs(_.+)?|blkdiscard|pvcreate|n?wipe|scrub|sg_(format|sanitize))$/,
    destroys: namesDevice,
  },
  {
    names: /^([cs]?fdisk|c?gdisk)$/,
    destroys: (args) =>
      namesDevice(args) && !hasAny(args, /^(-[lxdJsV]|-lu|--(list.*|dump|json|verify|no-act))$/),
  },
  {
    names: /^sgdisk$/,
    destroys: (args) =>
      namesDevice(args) && hasAny(args, /^(-[ZzodnNgl]|--(zap|clear|delete|new|largest|load))/),
  },
  {
    names: /^parted$/,
    destroys: (args) =>
      namesDevice(args) && hasAny(args, /^(mklabel|mktable|mkpart|rm|resizepart)\b/),
  },
  {
    names: /^wipefs$/,
    destroys: (args) =>
      namesDevice(args) &&
      hasAny(args, /^(-[a-z]*[ao]|--all|--offset)/) &&
      !hasAny(args, /^(-[a-z]*n|--no-act)/),
  },
  {
    names: /^diskutil$/,
    destroys: (args) => hasAny(args, /^(erase|(zero|random|partition)disk|secureerase|reformat)/i),
  },
  {
    names: /^cryptsetup$/,
    destroys: (args) => hasAny(args, /^(luksFormat|luksErase|erase|luksKillSlot|luksRemoveKey)$/),
  },
  { names: /^(gpart|gpt)$/, destroys: ([action = ""]) => /^(destroy|delete|remove)$/.test(action) },
  { names: /^asr$/, destroys: (args) => hasAny(args, /^--?erase$/) },
  { names: /^nvme$/, destroys: (args) => hasAny(args, /^(format|sanitize|delete-ns)$/) },
  { names: /^hdparm$/, destroys: (args) => hasAny(args, /^--(security-erase|trim-sector)/) },
  { names: /^badblocks$/, destroys: (args) => namesDevice(args) && hasAny(args, /^-[a-z]*w/) },
  { names: /^format$/, destroys: (args) => hasAny(args, /^[a-z]:\\?$/i) },
  {
    names: /^(diskpart|format-volume|clear-disk|initialize-disk|remove-partition)$/,
    destroys: (args) => !hasAny(args, /^-whatif$/i),
  },
];

const VOLUME_MANAGERS: Tool[] = [
  {
    names: /^(zfs|zpool)$/,
    destroys: (args) =>
      /^(destroy|labelclear|rollback|create -f)\b/.test(args.join(" ")) &&
      !hasAny(args, /^-[a-zA-Z]*n/),
  },
  {
    names: /^((lv|vg|pv)remove|lvreduce)$/,
    destroys: (args) => args.length > 0 && !hasAny(args, /^(-t|--test)$/),
  },
  { names: /^dmsetup$/, destroys: (args) => hasAny(args, /^(remove_all|wipe_table)$/) },
  { names: /^ceph$/, destroys: (args) => /\b(pool|volume) (delete|rm)\b/.test(args.join(" ")) },
  { names: /^rbd$/, destroys: ([action]) => action === "rm" || action === "remove" },
  {
    names: /^virsh$/,
    destroys: (args) =>
      hasAny(args, /^(vol-(delete|wipe)|pool-delete|--remove-all-storage|--storage(=.*)?)$/),
  },
  { names: /^mdadm$/, destroys: (args) => hasAny(args, /^(--zero-superblock|--create|-C)$/) },
  {
    names: /^btrfs$/,
    destroys: ([group = "", action = ""]) => /^su/.test(group) && /^d/.test(action),
  },
  { names: /^diskutil$/, destroys: (args) => hasAny(args, /^delete(volume|container)$/i) },
  {
    names: /^(docker|podman)$/,
    destroys: (args) =>
      /^(-\S+ (\S+ )?){0,3}(volume (prune|rm|remove)|system (reset|prune .*--volumes))/.test(
        args.join(" "),
      ),
  },
  { names: /^wsl$/, destroys: ([first]) => first === "--unregister" },
  { names: /^vssadmin$/, destroys: (args) => hasAny(args, /^delete$/i) },
  {
    names: /^remove-(virtualdisk|storagepool)$/,
    destroys: (args) => !hasAny(args, /^-whatif$/i),
  },
];

/** The name of the first of these tools that the call uses to destroy data. */
function destructiveTool(call: Analysis, tools: Tool[]): string | undefined {
  for (const { names, destroys } of tools) {
    for (const command of commandsNamed(call, names)) {
      if (destroys(textsOf(command.args)) && !asksForHelp(command)) return programOf(command);
    }
  }
  return undefined;
}

export function formats(call: Analysis): RuleResult {
  const tool = destructiveTool(call, FORMATTERS);
  return (
    tool &&
    `${quote(tool)} would format, wipe or repartition a disk, and all its data would be lost. ${ADVICE}`
  );
}

export function destroysVolume(call: Analysis): RuleResult {
  const tool = destructiveTool(call, VOLUME_MANAGERS);
  return (
    tool && `${quote(tool)} would destroy a volume or a pool, with all the data in it. ${ADVICE}`
  );
}
