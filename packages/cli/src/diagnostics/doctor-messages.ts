import { TESTED_CLI_VERSIONS } from "@codex-kit/protocol";
import { error, type Facts, type None, quoted, warning } from "./wording.js";

const REBUILD = "Build again with `codex-kit build`.";
const SKIPPED = "Codex skips it, and `codex exec` says nothing.";
const FAILS = "The hook fails at every call.";

function review(command: string): string {
  return `Run \`${command}\`, or review it with /hooks in Codex.`;
}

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
  "hooks-off": ({ by, fix }: Facts<"by" | "fix">) =>
    error(`Hooks are turned off by ${by}.`, "None runs.", fix),
  "managed-hooks-only": (_: None) =>
    error(
      "Managed config sets allow_managed_hooks_only.",
      "Codex loads no hook from you, the project or a plugin.",
      "Ask your administrator to lift that, or to add your hooks to the managed ones.",
    ),
  "shell-prints": ({ shell, output, file }: Facts<"shell" | "output" | "file">) =>
    error(
      `Codex runs hooks with ${shell}, which prints ${quoted(output)} when it starts.`,
      "That text comes before each hook's JSON answer and voids it, a deny included.",
      `In ${file}, print only in an interactive shell, or to stderr.`,
    ),
  "git-refuses": ({ reason, fix }: Facts<"reason" | "fix">) =>
    error(`The command finds its script through git rev-parse, but ${reason}.`, FAILS, fix),
  "node-from-version-manager": ({ path }: Facts<"path">) =>
    warning(
      `The only node on PATH, ${path}, comes from a version manager.`,
      "If an editor or a desktop app starts Codex without that PATH, hooks that need node fail.",
      "Install a Node for the whole system too, or link this one into /usr/local/bin.",
    ),
  "node-too-old": ({ path, version }: Facts<"path" | "version">) =>
    error(
      `The first node on PATH, ${path}, is ${version}.`,
      "Our hooks cannot run, so a guard denies every call.",
      "Put Node 20.19+ or 22.3+ first on the PATH that Codex starts with.",
    ),
  "daemon-version-differs": (facts: Facts<"version" | "daemonVersion" | "fix">) =>
    error(
      `Codex's terminal UI runs hooks in a daemon of version ${facts.daemonVersion}, and the CLI is ${facts.version}.`,
      "What is checked here holds for the CLI, and the daemon may skip a guard that the CLI trusts.",
      facts.fix,
    ),
  "worktree-hooks-ignored": ({ loaded, fix }: Facts<"loaded" | "fix">) =>
    error(
      `In this linked worktree Codex loads ${loaded}, which does not exist.`,
      "The worktree's own hooks never run.",
      fix,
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
  "hook-untrusted": ({ cause, command }: Facts<"cause" | "command">) =>
    error(`This hook has not been reviewed. ${cause}`.trimEnd(), SKIPPED, review(command)),
  "hook-modified": ({ cause, command }: Facts<"cause" | "command">) =>
    error(cause || "This hook changed or moved since its review.", SKIPPED, review(command)),
  "hook-disabled": (_: None) =>
    error("This hook is switched off.", "Codex skips it.", "Switch it on with /hooks in Codex."),
  "hook-not-loaded": ({ reason, fix }: Facts<"reason"> & Partial<Facts<"fix">>) =>
    error(
      `Codex does not list this hook: ${reason}.`,
      "It never runs.",
      fix ?? "Change the entry, or upgrade Codex.",
    ),
  "missing-program": ({ program }: Facts<"program">) =>
    error(
      `The program ${program} is not on PATH, or cannot be run.`,
      FAILS,
      program === "node"
        ? "Install Node 20.19 or later, and put it on the PATH that Codex starts with."
        : "Install it or make it executable, or give its full path in the command.",
    ),
  "missing-script": ({ path, cause, fix }: Facts<"path"> & Partial<Facts<"cause" | "fix">>) =>
    error(
      `${path} does not exist. ${cause ?? ""}`.trimEnd(),
      FAILS,
      fix ?? "Restore it, or correct the path in the command.",
    ),
  "empty-bundle": ({ path }: Facts<"path">) =>
    error(
      `The bundle ${path} is empty.`,
      "The hook decides nothing, so a guard denies every call.",
      REBUILD,
    ),
  "unset-variable": ({ name }: Facts<"name">) =>
    error(
      `The script's path uses $${name}, which neither Codex nor your environment sets.`,
      FAILS,
      'Start the path from "$(git rev-parse --show-toplevel)", or in a plugin from $PLUGIN_ROOT.',
    ),
  "relative-script": ({ path }: Facts<"path">) =>
    warning(
      `${path} is relative to the folder in which Codex starts.`,
      "The hook fails when Codex starts in any other folder.",
      'Start the path from "$(git rev-parse --show-toplevel)", or give it in full.',
    ),
  "timeout-in-milliseconds": ({ timeout, seconds }: Facts<"timeout" | "seconds">) =>
    warning(
      `The timeout is ${timeout}, which Codex reads as seconds.`,
      `A hook that hangs holds the turn for ${Math.round(Number(timeout) / 60)} minutes.`,
      `For ${timeout} milliseconds, write ${seconds}.`,
    ),
  "probe-crashed": ({ fault }: Facts<"fault">) =>
    error(
      `On a harmless input, the hook broke: ${fault}`,
      "Codex goes on without it, or blocks the call if the hook fails closed.",
      "Correct the hook. `codex-kit run SOURCE` shows the whole fault for one of ours.",
    ),
  "probe-timed-out": ({ seconds }: Facts<"seconds">) =>
    error(
      `On a harmless input, the hook had not finished after ${seconds} s.`,
      "Codex waits for it at each call, and drops its answer once the timeout is over.",
      "Make it faster or raise its timeout. A background process must not keep its stdout open.",
    ),
  "probe-answer-rejected": ({ reason }: Facts<"reason">) =>
    error(
      `Codex would reject the hook's answer: ${reason}.`,
      "It marks the hook as failed, and ignores the whole answer.",
      "Print nothing, or one JSON answer that this event takes.",
    ),
  "probe-answer-ignored": ({ output }: Facts<"output">) =>
    error(
      `The hook's stdout starts with ${quoted(output)}, which is not JSON.`,
      "Codex takes no decision from such output, so a deny after it is lost.",
      "Print only the JSON answer to stdout, and everything else to stderr.",
    ),
  "probe-denied": ({ reason }: Facts<"reason">) =>
    warning(
      `The hook blocked a harmless input: ${quoted(reason)}.`,
      "It may block every call.",
      "Check that this is meant. A program that cannot start may also exit with code 2.",
    ),
  "required-hook-missing": ({ name }: Facts<"name">) =>
    error(
      `No hook here is named ${name}.`,
      "This folder lacks a hook that is required.",
      "Build it with `codex-kit build`, or check out a branch that has it.",
    ),
  "required-hook-not-running": ({ name, state }: Facts<"name" | "state">) =>
    error(
      `The required hook ${name} ${state}.`,
      "Nothing shows that it guards this folder.",
      "Correct what the other findings name.",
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
