// The rule for writes to a raw device, or to a control of the kernel.
import type { AnalysedCommand, Analysis, FileEffect } from "@codex-kit/hooks/files";
import { commandsNamed, programOf, textsOf } from "../commands.js";
import { patternsOf } from "../paths.js";
import { quote, quoteFile } from "../quote.js";
import type { RuleResult } from "../rule.js";

/** Disks, partitions, logical volumes and memory on Linux, macOS and BSD, and drives on Windows. */
const RAW_DEVICE =
  /^(\/dev\/((s|h|v|xv)d[a-z*?[]|nvme|mmcblk|r?disk|md[\d/*]|dm-|mapper\/|loop[\d*]|nbd|zd\d|zvol\/|mtd|a?da\d|dasd|pmem|block\/|sg\d|rbd|root$|k?mem$|port$|(vg|lvm)[^/]*\/|[^/]*[-_]vg\d*\/)|\/\/\.\/(physicaldrive|[a-z]:))/;
const KERNEL_CONTROL = /^\/(proc\/(sys\/|sysrq-trigger|kcore|\d+\/mem)|sys\/)/;

/** A variable whose name says that it holds a device, such as `$DISK` or `$USB_DEV`. */
const DEVICE_VARIABLE = /^\$\{?(\w+_)?(disk|dev|device|drive)\}?$/i;

/** The file that a relative of `dd` fills. These programs have no record. */
function outputOf(command: AnalysedCommand): string | undefined {
  const args = textsOf(command.args);
  const operands = args.filter((text) => !text.startsWith("-"));
  const valueAfter = (start: string) =>
    args.find((arg) => arg.startsWith(start))?.slice(start.length);
  switch (programOf(command)) {
    case "ddrescue":
      return operands[1];
    case "qemu-img":
    case "bmaptool":
      return operands[0] === "convert" || operands[0] === "copy" ? operands.at(-1) : undefined;
    case "fio": {
      const writes = /write|rw|trim/.test(valueAfter("--rw=") ?? "");
      return writes ? valueAfter("--filename=") : undefined;
    }
    default:
      return valueAfter("of=");
  }
}

/** Names the raw device that the call writes to, if there is one. */
function writtenDevice(call: Analysis, changes: FileEffect[]): string | undefined {
  const effect = changes.find((one) => {
    const fillsDeviceVariable = one.command?.name === "dd" && DEVICE_VARIABLE.test(one.word);
    return fillsDeviceVariable || patternsOf(one).some((path) => RAW_DEVICE.test(path));
  });
  if (effect) return quoteFile(call, effect);

  const copiers = commandsNamed(call, /^(dcfldd|dc3dd|ddrescue|qemu-img|bmaptool|fio)$/);
  const device = copiers.map(outputOf).find((output) => output && RAW_DEVICE.test(output));
  return device && quote(device);
}

/** Names the control of the kernel that the call sets, by its file or with `sysctl`. */
function writtenControl(call: Analysis, changes: FileEffect[]): string | undefined {
  const isControl = (one: FileEffect) => patternsOf(one).some((path) => KERNEL_CONTROL.test(path));
  const effect = changes.find(isControl);
  if (effect) return quoteFile(call, effect);

  const args = commandsNamed(call, /^sysctl$/).flatMap((command) => textsOf(command.args));
  const assignment = args.find((text) => /^\w+\.[\w.-]+=/.test(text));
  return assignment && quote(assignment.slice(0, assignment.indexOf("=")));
}

export function writesToDevice(call: Analysis): RuleResult {
  const changes = call.effects.filter(({ kind, how }) => kind !== "read" && how !== "permissions");
  const device = writtenDevice(call, changes);
  if (device) {
    return `${device} is a raw device, and a write to it can destroy a disk. Use an image file in its place, or ask the user.`;
  }
  const control = writtenControl(call, changes);
  return (
    control &&
    `${control} controls the kernel, and so affects the whole machine. Ask the user to set it.`
  );
}
