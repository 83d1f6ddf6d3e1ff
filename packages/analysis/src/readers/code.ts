// Lists the code that a line runs, with the commands from which it comes.
import type { Command } from "../model/command.js";
import type { ShellWord } from "../model/types.js";
import { sourcesOf } from "../model/words.js";
import type { Trace } from "./trace.js";

/** How many commands are listed as the sources of one piece of code. */
const MAX_SOURCES = 100;

/** Lists code that is run, with every command whose output reaches it through `directSources`. */
export function addCode(
  trace: Trace,
  command: Command | undefined,
  text: ShellWord | undefined,
  directSources: Command[],
): void {
  if (!command && directSources.length === 0) return;
  // A Set also visits what is added to it during the loop.
  const from = new Set(directSources.slice(0, MAX_SOURCES));
  for (const source of from) {
    if (from.size >= MAX_SOURCES) break;
    const words = source.args.slice(0, MAX_SOURCES);
    const earlier = [...source.stdin.from.slice(0, MAX_SOURCES), ...words.flatMap(sourcesOf)];
    for (const one of earlier) from.add(one);
  }
  trace.code.push({ command, text, from: [...from] });
}
