// Finds the package.json scripts that would undo a switch to resident hooks, or a switch back.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseShell, type ShellCommand } from "@codex-kit/hooks/shell";
import { isRecord, realPathOf } from "@codex-kit/protocol/internal";
import { readPackageJson } from "../compile/packages.js";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { findUp } from "../files.js";
import { shortPath } from "../text/phrases.js";

const OUR_COMMANDS = ["codex-kit", "codex-hooks"];

const FLAGS_OF_INTEREST = {
  input: { type: "string", short: "i" },
  output: { type: "string", short: "o" },
  resident: { type: "boolean" },
} as const;

/** Where a build goes, and whether it makes the hooks resident. */
interface BuildKind {
  hooksPath: string;
  isResident: boolean;
}

/** Warns if scripts of the nearest package build the same hooks.json the other way. */
export function checkBuildScripts(current: BuildKind, cwd: string): Diagnostic[] {
  const folder = findUp(cwd, "package.json");
  if (!folder) return [];

  const currentOutput = realPathOf(current.hooksPath);
  const undoesSwitch = ({ hooksPath, isResident }: BuildKind): boolean =>
    realPathOf(hooksPath) === currentOutput && isResident !== current.isResident;

  const names: string[] = [];
  for (const [name, line] of scriptsIn(folder)) {
    const { commands } = parseShell(line);
    const builds = commands.flatMap((command) => buildOf(command, folder) ?? []);
    if (builds.some(undoesSwitch)) names.push(name);
  }
  if (names.length === 0) return [];

  const place = shortPath(join(folder, "package.json"), cwd);
  const facts = { names: names.join(", "), isResident: current.isResident };
  return [diagnostic("script-undoes-switch", place, facts)];
}

function scriptsIn(folder: string): [name: string, line: string][] {
  const scripts = readPackageJson(folder)?.scripts;
  if (!isRecord(scripts)) return [];
  return Object.entries(scripts).map(([name, line]) => [name, String(line)]);
}

/** The build that a command asks for. Without -i it repeats the last one, and undoes nothing. */
function buildOf({ name, args }: ShellCommand, folder: string): BuildKind | undefined {
  if (!OUR_COMMANDS.includes(name)) return undefined;
  const words = args.map(({ text }) => text);
  const { values } = parseArgs({ args: words, options: FLAGS_OF_INTEREST, strict: false });
  if (values.input === undefined || typeof values.output !== "string") return undefined;
  return { hooksPath: resolve(folder, values.output), isResident: values.resident === true };
}
