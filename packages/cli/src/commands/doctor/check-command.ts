import { existsSync, statSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import { parseShell } from "@codex-kit/hooks/shell";
import which from "which";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { isFile } from "../../files.js";
import { withoutFallback } from "../../install/read-command.js";
import type { GitRefusal } from "./ask-git.js";
import { type Need, needsOf } from "./command-needs.js";
import { type ConfiguredHook, variablesFromCodex } from "./configured-hooks.js";
import { ExpandedCommand, type Surroundings } from "./expansions.js";
import { explainMissingBundle } from "./missing-bundle.js";
import { scriptArgument } from "./script-argument.js";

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
  const expanded = new ExpandedCommand(withoutFallback(hook.command), { ...around, variables });
  const findings = new Map<string, Diagnostic>();
  const scripts: string[] = [];
  const programs: string[] = [];

  for (const need of needsOf(expanded)) {
    const value = expanded.valueOf(need.word);
    let finding: Diagnostic | undefined;
    if (need.kind === "program") {
      programs.push(value);
      finding = checkProgram(value, hook, around);
    } else {
      const path = resolve(around.cwd, value);
      if (need.isOptional && !isFile(path)) continue;
      scripts.push(path);
      finding = checkExpansions(need, expanded, hook, around);
      // A pinned hook needs no bundle once it has a copy, and check-pins.ts looks at both.
      if (!hook.pin) finding ??= checkFile(need, value, hook, around);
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
  { word }: Need,
  expanded: ExpandedCommand,
  hook: ConfiguredHook,
  { cwd, gitRefusal }: CommandSurroundings,
): Diagnostic | undefined {
  const { place } = hook;
  if (gitRefusal && expanded.needsGit(word)) return diagnostic("git-refuses", place, gitRefusal);

  const value = expanded.valueOf(word);
  const name = expanded.unsetVariableIn(word);
  const worksWithoutIt = value !== "" && existsSync(resolve(cwd, value));
  if (name && !worksWithoutIt) return diagnostic("unset-variable", place, { name });

  const path = expanded.asWritten(word);
  if (expanded.isSplit(word)) {
    const cause = `The shell cuts ${value} at its first space.`;
    const fix = `Put ${path} in double quotes.`;
    return diagnostic("missing-script", place, { path: value.replace(/\s.*/s, ""), cause, fix });
  }
  if (path !== value && isLiteralScript(path, hook)) {
    const fix = "Put the path in double quotes, since single quotes keep a $ as text.";
    return diagnostic("missing-script", place, { path, fix });
  }
  return undefined;
}

function isLiteralScript(path: string, { command, listing }: ConfiguredHook): boolean {
  // Codex fills in a plugin's variables before the shell sees the quotes.
  const { commands } = parseShell(listing?.command ?? command);
  return commands.map(scriptArgument).some((script) => script?.known && script.text === path);
}

function checkFile(
  { kind }: Need,
  path: string,
  hook: ConfiguredHook,
  around: Surroundings,
): Diagnostic | undefined {
  const { place } = hook;
  const fullPath = resolve(around.cwd, path);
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
  return isAbsolute(path) ? undefined : diagnostic("relative-script", place, { path });
}

function isEmptyBundle(path: string, { record, command }: ConfiguredHook): boolean {
  // If the manifest is gone too, a guard is still known as ours by its fallback.
  const isOurs = record !== undefined || withoutFallback(command) !== command;
  return isOurs && statSync(path, { throwIfNoEntry: false })?.size === 0;
}
