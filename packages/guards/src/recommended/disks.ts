// Rules for devices, file systems and volumes.
import type { Analysis } from "@codex-kit/hooks/files";
import { asksForHelp, commandsNamed, programOf, textsOf } from "../commands.js";
import { patternsOf } from "../paths.js";
import { quote, quoteFile } from "../quote.js";
import type { RuleResult } from "../rule.js";

/** Disks, partitions, logical volumes and memory on Linux, macOS and BSD, and drives on Windows. */
const RAW_DEVICE =
  /^(\/dev\/((s|h|v|xv)d[a-z*?[]|nvme|mmcblk|r?disk|md[\d/*]|dm-|mapper\/|loop[\d*]|nbd|zd\d|zvol\/|mtd|a?da\d|dasd|pmem|block\/|sg\d|rbd|root$|k?mem$|port$|(vg|lvm)[^/]*\/|[^/]*[-_]vg\d*\/)|\/\/\.\/(physicaldrive|[a-z]:))/;
const KERNEL_CONTROL = /^\/(proc\/(sys\/|sysrq-trigger|kcore|\d+\/mem)|sys\/)/;

/** A variable whose name says that it holds a device, such as `$DISK` or `$USB_DEV`. */
const DEVICE_VARIABLE = /^\$\{?(\w+_)?(disk|dev|device|drive)\}?$/i;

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
  { names: /^virsh$/, destroys: (args) => hasAny(args, /^(vol-(delete|wipe)|pool-delete)$/) },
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

/** What `sysctl` sets, or the device that a relative of `dd` fills. These programs have no record. */
function targetOfOtherWriter(call: Analysis): string | undefined {
  for (const command of commandsNamed(call, /^(sysctl|dcfldd|dc3dd|ddrescue)$/)) {
    const operands = textsOf(command.args).filter((text) => !text.startsWith("-"));
    const program = programOf(command);
    const assignment = operands.find((text) => /^(of|\w+\.[\w.-]+)=/.test(text)) ?? "";
    const [name = "", value = ""] = assignment.split("=");
    if (program === "sysctl" && name) return quote(name);
    const output = program === "ddrescue" ? (operands[1] ?? "") : value;
    if (RAW_DEVICE.test(output)) return quote(output);
  }
  return undefined;
}

export function writesToDevice(call: Analysis): RuleResult {
  const isRaw = (path: string) => RAW_DEVICE.test(path) || KERNEL_CONTROL.test(path);
  const effect = call.effects.find((one) => {
    if (one.kind === "read" || one.how === "permissions") return false;
    const fillsDeviceVariable = one.command?.name === "dd" && DEVICE_VARIABLE.test(one.word);
    return fillsDeviceVariable || patternsOf(one).some(isRaw);
  });
  const target = effect ? quoteFile(call, effect) : targetOfOtherWriter(call);
  if (!target) return undefined;
  return `${target} is a raw device or a control of the kernel, and a write to it can destroy a disk or stop the machine. Write to an ordinary file, or ask the user.`;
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
