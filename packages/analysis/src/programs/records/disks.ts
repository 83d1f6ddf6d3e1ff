// Programs that overwrite a whole device, or a file that holds the image of one.
import { writing } from "./effects.js";
import type { Family } from "./family.js";

export const DISKS: Family = {
  "mkfs mke2fs mkswap newfs": () => ({
    options: "t|type= L|label= U|uuid= b= E= O= m= i= I= N=",
    // A size may follow the device.
    effects: (call) =>
      writing(call.operands.filter(({ text }) => !/^\d+[kmgt]?$/i.test(text)).slice(-1)),
  }),
  wipefs: () => ({
    options: "a|all f|force n|no-act o|offset= t|types= O|output=",
    effects: (call) =>
      call.has("--all", "--offset") && !call.has("--no-act") ? writing(call.operands) : [],
  }),
  blkdiscard: () => ({
    options: "f|force o|offset= l|length= p|step=",
    effects: (call) => writing(call.operands),
  }),
};
