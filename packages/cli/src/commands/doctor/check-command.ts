import { existsSync, statSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import type { ShellWord } from "@codex-kit/analysis";
import which from "which";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { isFile } from "../../files.js";
import { withoutFallback } from "../../install/read-command.js";
import type { GitRefusal } from "./ask-git.js";
import { type NeededFile, needsOf } from "./command-needs.js";
import { type ConfiguredHook, variablesFromCodex } from "./configured-hooks.js";
import { explainMissingBundle } from "./missing-bundle.js";
import {
  isAnchored,
  isSplit,
  needsGit,
  readHookCommand,
  type Surroundings,
  unsetVariableIn,
} from "./read-hook-command.js";

/** Node adds these endings to a script's name, when the name alone is not a file. */
const IMPLIED_ENDINGS = ["", ".js"];

export interface CommandSurroundings extends Surroundings {
  gitRefusal: GitRefusal | undefined;
}

export interface CommandCheck {
  findings: Diagnostic[];
  /** The full paths of the scripts that the command runs. */
  scripts: string[];
  /** The programs that it looks for on PATH. */
  programs: string[];
}

/** Checks the programs and scripts of a hook's command, as far as its text shows them. */
export function checkCommand(hook: ConfiguredHook, around: CommandSurroundings): CommandCheck {
  const variables = { ...around.variables, ...variablesFromCodex(hook) };
  const analysis = readHookCommand(withoutFallback(hook.command), { ...around, variables });
  const findings = new Map<string, Diagnostic>();
  const scripts: string[] = [];
  const programs: string[] = [];

  for (const need of needsOf(analysis)) {
    let finding: Diagnostic | undefined;
    if (need.kind === "program") {
      if (!isAbsolute(need.name)) programs.push(need.name);
      finding = checkProgram(need.name, hook, around);
    } else {
      if (need.isOptional && !isFile(need.path)) continue;
      if (isFilledInByCodex(need, hook)) continue;
      scripts.push(need.path);
      finding = checkExpansions(need, hook, around);
      // A pinned hook needs no bundle once it has a copy, and check-pins.ts looks at both.
      if (!hook.pin) finding ??= checkFile(need, hook, around);
    }
    if (finding) findings.set(finding.message, finding);
  }
  return { findings: [...findings.values()], scripts, programs };
}

function checkProgram(
  program: string,
  { place }: ConfiguredHook,
  { variables }: Surroundings,
): Diagnostic | undefined {
  if (which.sync(program, { path: variables.PATH, nothrow: true })) return undefined;
  return diagnostic("missing-program", place, { program });
}

/** Finds a part of a script's path that the shell will not fill in as its author expects. */
function checkExpansions(
  { path, words }: NeededFile,
  { place }: ConfiguredHook,
  around: CommandSurroundings,
): Diagnostic | undefined {
  const { gitRefusal } = around;
  if (gitRefusal && words.some(needsGit)) return diagnostic("git-refuses", place, gitRefusal);

  const name = words.map(unsetVariableIn).find((one) => one !== undefined);
  if (name && !isFile(path)) return diagnostic("unset-variable", place, { name });

  const split = words.find((word) => isSplit(word, around));
  if (split) {
    const cause = `The shell cuts ${path} at its first space.`;
    const fix = `Put ${split.text} in double quotes.`;
    return diagnostic("missing-script", place, { path: path.replace(/\s.*/s, ""), cause, fix });
  }
  const [word] = words;
  if (hasQuotedDollar(word) && !isFile(path)) {
    const fix = "Put the path in double quotes, since single quotes keep a $ as text.";
    return diagnostic("missing-script", place, { path: word.text, fix });
  }
  return undefined;
}

function hasQuotedDollar({ known, text }: ShellWord): boolean {
  return known && /^\$[\w{(]/.test(text);
}

/** Codex fills in a plugin's variables before the shell sees the quotes. */
function isFilledInByCodex({ words: [word] }: NeededFile, { listing }: ConfiguredHook): boolean {
  return hasQuotedDollar(word) && listing?.command?.includes(word.text) === false;
}

function checkFile(
  { kind, path: fullPath, words }: NeededFile,
  hook: ConfiguredHook,
  around: Surroundings,
): Diagnostic | undefined {
  const { place } = hook;
  const isRelative = !words.some(isAnchored);
  const asWritten = words
    .map(({ text }) => text)
    .reverse()
    .join("/");
  const path = isRelative ? asWritten : fullPath;
  const endings = kind === "script" ? IMPLIED_ENDINGS : [""];
  if (!endings.some((ending) => existsSync(fullPath + ending))) {
    // A shell looks on PATH for a script that has no folder in its name.
    const isOnPath = path === basename(path) && !checkProgram(path, hook, around);
    if (isOnPath) return undefined;
    const explanation = explainMissingBundle(fullPath, hook, around);
    return diagnostic("missing-script", place, { path: fullPath, ...explanation });
  }
  if (isEmptyBundle(fullPath, hook)) return diagnostic("empty-bundle", place, { path: fullPath });

  if (kind === "executable" && !which.sync(fullPath, { nothrow: true })) {
    return diagnostic("missing-program", place, { program: path });
  }
  return isRelative ? diagnostic("relative-script", place, { path }) : undefined;
}

function isEmptyBundle(path: string, { record, command }: ConfiguredHook): boolean {
  // If the manifest is gone too, a guard is still known as ours by its fallback.
  const isOurs = record !== undefined || withoutFallback(command) !== command;
  return isOurs && statSync(path, { throwIfNoEntry: false })?.size === 0;
}
