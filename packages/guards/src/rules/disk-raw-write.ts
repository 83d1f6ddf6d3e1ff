import type { Analysis } from "@codex-kit/hooks/files";
import { patternsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import { destructionsOf } from "./support/destruction.js";
import type { RuleManual } from "./support/manual.js";

export const diskRawWrite = { id: "disk.raw-write", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Writing to a raw device, or to a control of the kernel.",
  denies: ["dd if=a.img of=/dev/sda", "sysctl -w kernel.panic=1"],
  allows: ["dd if=a.img of=/dev/null"],
};

/** How the paths of raw devices start. A wildcard stands where a glob may have one. */
const RAW_DEVICES = [
  // Disks and their partitions on Linux.
  /^\/dev\/((s|h|v|xv)d[a-z*?[]|nvme|mmcblk|mtd|dasd|pmem|sg\d|block\/|root$)/,
  // Disks on macOS and BSD.
  /^\/dev\/(r?disk|a?da\d)/,
  // RAID, loop, network and ZFS devices.
  /^\/dev\/(md[\d/*]|loop[\d*]|nbd|rbd|zd\d|zvol\/)/,
  // Logical volumes.
  /^\/dev\/(dm-|mapper\/|(vg|lvm)[^/]*\/|[^/]*[-_]vg\d*\/)/,
  // Memory and I/O ports.
  /^\/dev\/(k?mem|port)$/,
  // Drives on Windows.
  /^\/\/\.\/(physicaldrive|[a-z]:)/,
];
const KERNEL_CONTROL = /^\/(proc\/(sys\/|sysrq-trigger|kcore|\d+\/mem)|sys\/)/;

const DEVICE_REASON =
  "A write to a device can destroy a disk. Use an image file in its place, or ask the user.";

function check(call: Analysis): RuleResult {
  const disks = destructionsOf(call, "disk");
  // Formatting a device also writes to it, and has a rule of its own.
  const formatters = new Set(
    disks.flatMap(({ how, command }) => (how === "copy" ? [] : [command])),
  );
  for (const effect of call.effects) {
    const { kind, how, command } = effect;
    if (kind === "read" || how === "permissions" || (command && formatters.has(command))) continue;
    const paths = patternsOf(effect);
    if (paths.some((path) => RAW_DEVICES.some((device) => device.test(path)))) {
      return `${quoteFile(call, effect)} is a raw device. ${DEVICE_REASON}`;
    }
    if (paths.some((path) => KERNEL_CONTROL.test(path))) {
      return `${quoteFile(call, effect)} controls the kernel, and so affects the whole machine. Ask the user to set it.`;
    }
  }
  return judge(
    disks.filter(({ how }) => how === "copy"),
    () => DEVICE_REASON,
  );
}
