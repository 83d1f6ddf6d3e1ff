import { error, type Facts, warning } from "./wording.js";

/** The words for the faults that `doctor` finds in pinned hooks. */
export const PINNED_MESSAGES = {
  "pinned-copy-behind": ({ changes }: Facts<"changes">) =>
    warning(
      `The checkout has other code than the pinned copy. ${changes}`.trimEnd(),
      "Codex goes on running the copy.",
      "Run `codex-kit trust` to review and approve the change.",
    ),
  "pinned-copy-lacks-entry": ({ event }: Facts<"event">) =>
    error(
      `The pinned copy has no code for this ${event} entry.`,
      "The entry fails at every call, and a guard then withholds every output.",
      "Run `codex-kit trust` to approve the checkout's code.",
    ),
  "pinned-copy-damaged": ({ folder }: Facts<"folder">) =>
    error(
      `The pinned copy in ${folder} is damaged.`,
      "The hook cannot run, so a guard denies every call.",
      "Run `codex-kit trust`, which makes the copy again.",
    ),
  "pinned-bundle-unusable": ({ hasCopy }: { hasCopy: boolean }) =>
    error(
      "This bundle, or another of the same source, is missing or damaged.",
      hasCopy
        ? "The pinned copy runs here, but in a fresh clone the hook cannot run."
        : "There is no working copy either, so the hook cannot run, and a guard denies every call.",
      "Run `codex-kit build`, or restore the bundles from git.",
    ),
  "not-pinned": ({ folder }: Facts<"folder">) =>
    warning(
      `The pinned copy cannot be written to ${folder}.`,
      "The checkout's bundle runs, so any branch's code runs without review.",
      "Make the git folder writable, and run `codex-kit trust`.",
    ),
  "branch-lacks-hook": ({ name, folder }: Facts<"name" | "folder">) =>
    warning(
      `This repository has pinned the hook ${name}, but this checkout has no entry for it.`,
      "A session that starts here runs without it. Only a guard in the Codex home covers every branch.",
      `Merge the commit that adds it, or run \`codex-kit init --user\`. If it is gone for good, delete ${folder}.`,
    ),
};
