// The clients of clouds.
import { exposesFiles } from "./credentials.js";
import { type Family, storesArguments } from "./family.js";

export const CLOUDS: Family = {
  aws: () => ({
    subcommands: { configure: { subcommands: { set: { actions: storesArguments } } } },
  }),
  "rclone s3cmd azcopy sqlite3": () => ({ actions: exposesFiles }),
};
