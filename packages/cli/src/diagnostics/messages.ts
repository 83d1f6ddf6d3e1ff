import { TESTED_CLI_VERSIONS } from "@codex-kit/protocol";

/** What is so, why it matters, and what to do. An error stops a build, and in `doctor` means that a hook will not work. */
export interface Wording {
  severity: "error" | "warning";
  message: string;
  consequence: string;
  fix: string;
}

const worded =
  (severity: Wording["severity"]) =>
  (message: string, consequence: string, fix: string): Wording => ({
    severity,
    message,
    consequence,
    fix,
  });
const error = worded("error");
const warning = worded("warning");
const quoted = (text: string): string => JSON.stringify(text);

type None = Record<string, never>;
type Facts<Name extends string> = Record<Name, string>;

const REBUILD = "Build again with codex-hooks.";
const REVIEW =
  "Review it with /hooks in Codex, or with `codex-kit trust` (`--all` for another tool's hook).";

/** The words for each code. docs/diagnostics.md has a heading for each. */
export const MESSAGES = {
  "no-hook": (_: None) =>
    warning(
      "Its default export is not a hook.",
      "It gets no entry in hooks.json.",
      "Export a hook as default, or leave the file out of the glob.",
    ),
  "bundler-warning": ({ text }: Facts<"text">) =>
    warning(`${text}.`, "The bundle may not do what the source means.", "Change that line."),
  "invalid-config": ({ key, expected, got }: Facts<"key" | "expected" | "got">) =>
    error(`${key} is ${got}.`, "Codex or the runtime could not use it.", `Make it ${expected}.`),
  "unknown-option": ({ key, known }: Facts<"key" | "known">) =>
    warning(
      `${quoted(key)} is not an option here.`,
      "It has no effect.",
      `Remove it, or use one of ${known}.`,
    ),
  "block-not-possible": ({ event, guards }: Facts<"event" | "guards">) =>
    error(
      `unexpectedError is "block" on ${event}.`,
      "That event has nothing to deny.",
      `Remove it. It is for ${guards}.`,
    ),
  "async-guard": ({ event }: Facts<"event">) =>
    error(
      `This ${event} guard is async.`,
      "Codex never lets an async hook block.",
      "Remove async.",
    ),
  "continue-on-guard": ({ event }: Facts<"event">) =>
    warning(
      `unexpectedError is "continue" on ${event}.`,
      "When the hook breaks, the call goes ahead with no sign.",
      'Use "block" for a guard.',
    ),
  "invalid-timeout": ({ got }: Facts<"got">) =>
    error(
      `timeout is ${got}.`,
      "The hook would have no time to answer.",
      "Give a positive number of milliseconds, below 2,147,483,000.",
    ),
  "timeout-over-cap": ({ event, cap }: Facts<"event" | "cap">) =>
    error(
      `The timeout is over ${cap} s.`,
      `Codex ends a ${event} hook after ${cap} s whatever it says.`,
      `Lower it to ${cap} s or less.`,
    ),
  "timeout-in-seconds": ({ timeout }: Facts<"timeout">) =>
    warning(
      `timeout is ${timeout}, in milliseconds.`,
      "The hook gets one second.",
      `For ${timeout} seconds, write ${Number(timeout) * 1000}.`,
    ),
  "needs-newer-codex": ({ what, since }: Facts<"what" | "since">) =>
    warning(
      `Codex ${TESTED_CLI_VERSIONS.min} lacks ${what}.`,
      "It skips the hook.",
      `Use Codex ${since} or later.`,
    ),
  "invalid-matcher": ({ matcher, reason }: Facts<"matcher" | "reason">) =>
    error(
      `The matcher ${quoted(matcher)} is not a Rust regex: ${reason}.`,
      "Codex drops the hook.",
      "List exact names joined by |, or write a regex with no look-around.",
    ),
  "matcher-never-matches": ({ matcher, advice }: Facts<"matcher" | "advice">) =>
    error(
      `The matcher ${quoted(matcher)} matches nothing that Codex sends.`,
      "The hook never runs.",
      advice,
    ),
  "matcher-part-unused": ({ parts, advice }: Facts<"parts" | "advice">) =>
    warning(
      `In the matcher, ${parts} can never match.`,
      "The hook runs only for the rest.",
      advice,
    ),
  "matcher-ignored": ({ event }: Facts<"event">) =>
    warning(
      `Codex ignores a matcher on ${event}.`,
      "The hook runs every time.",
      "Remove it, and test the input in the handler.",
    ),
  "file-dropped": ({ fault }: Facts<"fault">) =>
    error(
      `Codex cannot read this file: ${fault}.`,
      "It drops every hook in it.",
      "Correct that in the file.",
    ),
  "file-not-loaded": (_: None) =>
    warning(
      "Codex does not look for hooks in this file.",
      "They will not run from here.",
      "Build to .codex/hooks.json in a project, to hooks.json in CODEX_HOME, or into a plugin.",
    ),
  "unknown-event": ({ event, advice }: Facts<"event" | "advice">) =>
    error(
      `${quoted(event)} is not a hook event.`,
      "Codex ignores its hooks and says nothing.",
      advice,
    ),
  "worktrees-not-possible": (_: None) =>
    warning(
      "This checkout's .git is not a folder of its own, as in a submodule.",
      "The commands have the usual form, which does not work from linked worktrees.",
      "Leave out --worktrees here.",
    ),
  "linked-worktree": ({ main }: Facts<"main">) =>
    warning(
      "This is a linked git worktree.",
      `Codex loads the hooks.json of ${main}, not this one.`,
      "Build in the main checkout, with --worktrees.",
    ),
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
