// The managers of volumes, pools and virtual machines.
import type { CommandRecord } from "../types.js";
import { type Conditions, destroys, destruction } from "./destroying.js";
import { storageCmdlet } from "./disks.js";
import type { Family } from "./family.js";
import { withCommands } from "./subcommands.js";

export const VOLUME_DATA = "all the data in the volume";

export const VOLUMES: Family = {
  zfs: () =>
    withCommands("", {
      destroy: destroysVolume({ unless: ["-n"] }),
      rollback: destroys("volume", "all that has changed since the snapshot"),
    }),
  zpool: () =>
    withCommands("o= O= m=", {
      "destroy labelclear": destroysVolume(),
      create: destroysVolume({ needs: ["-f"], unless: ["-n"] }),
    }),
  "lvremove vgremove pvremove lvreduce": () => ({
    options: "t|test L|size= l|extents= S|select=",
    actions: (call) => {
      if (call.args.length === 0) return [];
      const facts = { what: "volume", loses: VOLUME_DATA, target: call.operands[0] } as const;
      return destruction(call, facts, { unless: ["--test"] });
    },
  }),
  dmsetup: () => withCommands("", { "remove_all wipe_table": destroysVolume() }),
  mdadm: () => ({
    options: "C|create zero-superblock",
    ...destroysVolume({ needs: ["--create", "--zero-superblock"] }),
  }),
  btrfs: () => withCommands("", { "subvolume|subvol|subv|sub|su/delete|del|d": destroysVolume() }),
  ceph: () =>
    withCommands("c|conf= cluster= id=", {
      "osd/pool/delete|rm fs/volume/rm fs/subvolume/rm": destroysVolume(),
    }),
  rbd: () => withCommands("p|pool= c|conf= id=", { "rm|remove": destroysVolume() }),
  virsh: () =>
    withCommands("c|connect= pool= storage= remove-all-storage", {
      "vol-delete vol-wipe pool-delete": destroysVolume(),
      undefine: destroysVolume({ needs: ["--remove-all-storage", "--storage"] }),
    }),
  vssadmin: () =>
    withCommands("", { "delete|Delete|DELETE": destroys("volume", "the shadow copies") }),
  "remove-virtualdisk remove-storagepool": () => storageCmdlet("volume", VOLUME_DATA),
  "colima limactl": () => withCommands("p|profile=", { "delete|rm": destroysVolume() }),
  ddev: () => withCommands("", { delete: destroysVolume() }),
  lando: () => withCommands("", { destroy: destroysVolume() }),
  vagrant: () =>
    withCommands("", {
      destroy: destroysVolume(),
      ssh: {
        options: "c|command=",
        runs: ({ args }) => [{ suspects: args, folder: "remote" }],
        runsElsewhere: (call) => ({ script: call.value("-c") ?? "stdin", scope: call.operands }),
      },
    }),
};

export function destroysVolume(conditions?: Conditions): CommandRecord {
  return destroys("volume", VOLUME_DATA, conditions);
}
