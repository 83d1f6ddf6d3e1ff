// The rule for commands that change the hooks, or the settings of Codex that they depend on.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { allCommands, asksForHelp, commandsNamed, programOf, textsOf } from "../commands.js";
import type { RuleResult } from "../rule.js";
import { ADVICE } from "./guard-files.js";

export function runsGuardCommand(call: Analysis): RuleResult {
  const changesHooks = toolkitArguments(call).some(toolkitChangesHooks);
  const changesCodex = allCommands(call).some(codexChangesSettings);
  if (!changesHooks && !changesCodex) return undefined;
  return `This command changes the hooks or settings that guard this session, or the trust in them. ${ADVICE}`;
}

/** The arguments of each use of codex-kit: by one of its names, or by its package or script. */
function toolkitArguments(call: Analysis): string[][] {
  const byName = commandsNamed(call, /^codex-(kit|hooks)(@.*|\.ps1)?$/);
  const uses = byName.filter((command) => !asksForHelp(command)).map(({ args }) => textsOf(args));
  for (const command of allCommands(call)) {
    if (!/^(node|npx|bunx|pnpx|npm|pnpm|yarn|bun)$/.test(programOf(command))) continue;
    const args = textsOf(command.args);
    const index = args.findIndex((arg) => /@codex-kit\/cli(@.*|\/dist\/bin\.js)?$/.test(arg));
    if (index !== -1 && !asksForHelp(command)) uses.push(args.slice(index + 1));
  }
  return uses;
}

function toolkitChangesHooks(args: string[]): boolean {
  const subcommand = args.find((arg) => !arg.startsWith("-"));
  if (subcommand === "remove" || subcommand === "trust") return true;
  // A build is the default command. One that writes elsewhere, as for a plugin, is ordinary work.
  const startsWithFlag = /^(-[io]|--(input|output|watch))(=|$)/.test(args[0] ?? "");
  if (subcommand !== "build" && !startsWithFlag) return false;
  if (args.includes("--check") || args.includes("--scaffold")) return false;
  const namesOutput = args.some((arg) => /^(-o|--output)(=|$)/.test(arg));
  return !namesOutput || args.some((arg) => /(^|[\\/=])\.codex[\\/]hooks\.json$/.test(arg));
}

function codexChangesSettings(command: AnalysedCommand): boolean {
  if (programOf(command) !== "codex" || asksForHelp(command)) return false;
  // With a home of its own, this Codex has other settings than the one that is guarded.
  if (command.assignments.some(({ name }) => name === "CODEX_HOME")) return false;
  const args = textsOf(command.args);
  const optionWithValue = /^(-[cp]|--(config|profile|enable|disable))$/;
  while (optionWithValue.test(args[0] ?? "")) args.splice(0, 2);
  const action = args.slice(0, 3).join(" ");
  return /^(features (enable|disable)|(mcp|plugin( marketplace)?) (add|remove))( |$)/.test(action);
}
