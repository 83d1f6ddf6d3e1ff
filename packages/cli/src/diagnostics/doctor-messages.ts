import { TESTED_CLI_VERSIONS } from "@codex-kit/protocol";
import { error, type Facts, type None, warning } from "./wording.js";

const REBUILD = "Build again with codex-hooks.";
const REVIEW =
  "Review it with /hooks in Codex, or with `codex-kit trust` (`--all` for another tool's hook).";

/** The words for the faults that only `doctor` finds. */
export const DOCTOR_MESSAGES = {
  "codex-unavailable": ({ reason }: Facts<"reason">) =>
    warning(
      reason,
      "Not checked: Codex's version, trust of the project and of each hook, whether hooks are on, plugins.",
      "Put codex on PATH, or pass --codex PATH.",
    ),
  "codex-untested": ({ version }: Facts<"version">) =>
    warning(
      `Codex ${version} is outside the tested range, ${TESTED_CLI_VERSIONS.min} to ${TESTED_CLI_VERSIONS.max}.`,
      "It may treat hooks differently.",
      "Try a deny under it with @codex-kit/testing, or use a version in that range.",
    ),
  "codex-warning": ({ text }: Facts<"text">) =>
    warning(`Codex says: ${text}.`, "A hook may not run as written.", "Change what it names."),
  "config-invalid": ({ text }: Facts<"text">) =>
    error(
      `Codex's config cannot be read: ${text}.`,
      "Codex will not start with it.",
      "Correct that in the file.",
    ),
  "hooks-off": (_: None) =>
    error(
      "Hooks are turned off.",
      "None runs.",
      "Remove `hooks = false` from [features] in config.toml.",
    ),
  "no-hooks": (_: None) =>
    warning(
      "No hook is configured for this folder.",
      "Nothing guards it.",
      "Build hooks into .codex/hooks.json, or run doctor in the folder where you start Codex.",
    ),
  "project-untrusted": (_: None) =>
    error(
      "Codex does not trust this project.",
      "It loads no hook from the project.",
      "Start codex in the project once, and trust it when asked.",
    ),
  "hook-untrusted": (_: None) =>
    error(
      "This hook has not been reviewed.",
      "Codex skips it, and `codex exec` says nothing.",
      REVIEW,
    ),
  "hook-modified": (_: None) =>
    error(
      "This hook changed or moved since its review.",
      "Codex skips it, and `codex exec` says nothing.",
      REVIEW,
    ),
  "hook-disabled": (_: None) =>
    error("This hook is switched off.", "Codex skips it.", "Switch it on with /hooks in Codex."),
  "hook-not-loaded": ({ reason }: Facts<"reason">) =>
    error(
      `Codex does not list this hook: ${reason}.`,
      "It never runs.",
      "Change the entry, or upgrade Codex.",
    ),
  "missing-program": ({ program }: Facts<"program">) =>
    error(
      `The program ${program} is not on PATH, or cannot be run.`,
      "The hook fails at every call.",
      "Install it or make it executable, or give its full path in the command.",
    ),
  "missing-script": ({ path }: Facts<"path">) =>
    error(
      `${path} does not exist.`,
      "The hook fails at every call.",
      "Build or restore it. In a linked worktree, build with --worktrees.",
    ),
  "stale-bundle": ({ reason }: Facts<"reason">) =>
    error(`${reason}.`, "Codex does not run what the source says.", REBUILD),
  "ignored-bundle": (_: None) =>
    warning(
      "git ignores this bundle, but not the hooks.json that calls it.",
      "In a fresh clone the hook fails until someone builds.",
      "Commit the bundles, or build after each checkout.",
    ),
  "manifest-unreadable": ({ text }: Facts<"text">) =>
    warning(
      text,
      "Whether the bundles are stale was not checked.",
      "Restore the manifest from git, or delete it and build again.",
    ),
};
