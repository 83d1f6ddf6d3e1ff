import { TESTED_CLI_VERSIONS } from "@codex-kit/protocol";
import { error, type Facts, type None, quoted, warning } from "./wording.js";

/** The words for the faults that a build can find. `doctor` reports some of them too. */
export const BUILD_MESSAGES = {
  "no-hook": (_: None) =>
    warning(
      "Its default export is not a hook.",
      "It gets no entry in hooks.json.",
      "Export a hook as default, or leave the file out of the glob.",
    ),
  "bundler-warning": ({ text }: Facts<"text">) =>
    warning(`${text}.`, "The bundle may not do what the source means.", "Change that line."),
  "large-bundle": ({ size, name, share }: Facts<"size" | "name" | "share">) =>
    warning(
      `Its bundle holds ${size} of code, and ${share} of that comes from ${quoted(name)}.`,
      "Node reads and parses all of it at every call.",
      "Import a smaller part or a lighter package, or read large data from a file when it is needed.",
    ),
  "resident-reads-environment": (_: None) =>
    warning(
      "It reads environment variables that its code does not name.",
      "A resident hook gets only named ones, so this one stays a command.",
      "Write each variable out, as in process.env.NAME.",
    ),
  "resident-field-missing": ({ fields }: Facts<"fields">) =>
    warning(
      `Its code mentions ${fields}, which a resident hook never gets.`,
      "Codex can pass the server only those fields that every call has.",
      "Do without it, or build this hook without --resident.",
    ),
  "invalid-config": ({ key, expected, got }: Facts<"key" | "expected" | "got">) =>
    error(`${key} is ${got}.`, "Codex or the runtime could not use it.", `Make it ${expected}.`),
  "unknown-option": ({ key, known }: Facts<"key" | "known">) =>
    error(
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
      'Use "block" for a guard. This suits only a hook that advises.',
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
      "The hook gets one second, and Codex drops a later answer.",
      `For ${timeout} seconds, write ${timeout}000. For one second, write 1000.`,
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
  "file-dropped": ({ fault, fix }: Facts<"fault"> & Partial<Facts<"fix">>) =>
    error(
      `Codex cannot read this file: ${fault}.`,
      "It drops every hook in it.",
      fix ?? "Correct that in the file.",
    ),
  "file-not-loaded": (_: None) =>
    warning(
      "Codex does not look for hooks in this file.",
      "They will not run from here.",
      "Build to .codex/hooks.json in a project, to hooks.json in CODEX_HOME, or into a plugin.",
    ),
  "plugin-loads-other-file": ({ loaded, output }: Facts<"loaded" | "output">) =>
    warning(
      `With this manifest, Codex loads the plugin's hooks from ${loaded}.`,
      `The hooks in ${output} will not run.`,
      `Set "hooks" to ${quoted(`./${output}`)} in the manifest, or build to the file that Codex loads.`,
    ),
  "plugin-manifest-unreadable": ({ fault }: Facts<"fault">) =>
    warning(
      `The plugin's manifest cannot be read: ${fault}.`,
      "The build cannot tell whether Codex will load these hooks.",
      "Correct that in the file.",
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
  "linked-worktree": ({ main, fix }: Facts<"main" | "fix">) =>
    warning(
      "This is a linked git worktree.",
      `Codex loads the hooks.json of ${main}, not this one.`,
      fix,
    ),
};
