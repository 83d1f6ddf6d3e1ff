import type { ShellWord } from "../../../model/types.js";
import { bindArguments } from "./parameters.js";
import { plainCmdlets } from "./plain.js";
import { readingCmdlets } from "./reading.js";
import { runningCmdlets } from "./running.js";
import type { Cmdlet } from "./types.js";
import { writingCmdlets } from "./writing.js";

/** It is filled on first use, so that a Bash call never pays for it. */
let byName: Map<string, Cmdlet> | undefined;

/** Every cmdlet that has a record, by its name and by each alias, in lower case. */
export function cmdlets(): Map<string, Cmdlet> {
  if (byName) return byName;
  byName = new Map();
  const table = {
    ...readingCmdlets(),
    ...writingCmdlets(),
    ...runningCmdlets(),
    ...plainCmdlets(),
  };
  for (const [key, record] of Object.entries(table)) {
    for (const group of key.split(/\s+/)) {
      const names = group.split("|");
      const cmdlet: Cmdlet = { ...record, names, parse: (args) => bindArguments(record, args) };
      for (const name of names) byName.set(name.toLowerCase(), cmdlet);
    }
  }
  return byName;
}

/** Finds a cmdlet by its name or an alias, which may follow the name of PowerShell's own module. */
export function findCmdlet(name: string): Cmdlet | undefined {
  return cmdlets().get(name.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, ""));
}

/**
 * Whether an alias is written as the Unix program of that name. Which of the two runs depends on
 * the version of PowerShell and on the system, and only the program would accept `rm -rf`.
 */
export function isMeantAsUnixProgram(name: string, cmdlet: Cmdlet, args: ShellWord[]): boolean {
  if (/^(curl|wget)$/i.test(name))
    return !args.some(({ text }) => /^-(uri|outfile|useb\w*|method|headers)$/i.test(text));
  if (/^sc$/i.test(name))
    return /^(query\w*|qc|start|stop|config|create|delete)$/i.test(args[0]?.text ?? "");
  if (!/^(rm|rmdir|cp|mv|ls|cat|tee|mkdir|sort)$/i.test(name)) return false;
  const hasLongOption = args.some(({ text }) => /^--\w/.test(text));
  return hasLongOption || bindArguments(cmdlet, args).hasUnlistedOption;
}
