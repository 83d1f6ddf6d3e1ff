// The ways in which a line lists the names in a file of settings, and none of their values.
import { valuesOf } from "@codex-kit/analysis/internal";
import type { Command, NamedFile } from "@codex-kit/hooks/files";
import { attempt } from "@codex-kit/protocol/internal";
import { contentOf, entryAt } from "../../losses/entry.js";

/** A script of sed that puts fixed text in the place of all that follows the first `=`. */
const REPLACES_VALUE = /^s([/|#])=\.\*\$?\1[^/|#&\\\n]*\1[gp]*$/;
/** A blank line, a comment or an assignment. Any other line goes on with the value before it. */
const STANDS_ALONE = /^\s*($|#|(export\s+)?[\w.-]+\s*=\s*([^\s"'`]|(["'`]).*\4|$))/;

/** Whether the file is read as in `cut -d= -f1 .env` or `sed 's/=.*$/=<set>/' .env`. */
export function showsOnlyNames({ command, path, realPath = path }: NamedFile): boolean {
  if (!command?.isReadOnly || realPath === undefined || !dropsValues(command)) return false;
  const entry = attempt(() => entryAt(realPath));
  const text = entry?.kind === "file" ? attempt(() => contentOf(entry).toString()) : undefined;
  return (text ?? "").split(/\r?\n/).every((line) => STANDS_ALONE.test(line));
}

function dropsValues(command: Command): boolean {
  const { canonicalName, options, operands, args } = command;
  if (!args.every(({ known }) => known)) return false;
  if (canonicalName === "cut") {
    const textOf = (option: string) => valuesOf(command, option)[0]?.text;
    return options.length === 2 && textOf("-d") === "=" && textOf("-f") === "1";
  }
  const isPlain = options.every(({ names }) => names.includes("-n") || names.includes("-E"));
  return canonicalName === "sed" && isPlain && REPLACES_VALUE.test(operands[0]?.text ?? "");
}
