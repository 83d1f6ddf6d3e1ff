// The ways in which a line lists the names in a file of settings, and none of their values.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { remembered } from "../../remembered.js";
import { actionsOf } from "./actions.js";

/** A file of settings is far smaller than this. */
const MAX_BYTES = 1024 * 1024;
/** A blank line, a comment or an assignment. Any other line goes on with the value before it. */
const STANDS_ALONE = /^\s*($|#|(export\s+)?[\w.-]+\s*=\s*([^\s"'`]|(["'`]).*\4|$))/;

/** Whether the file is read as in `cut -d= -f1 .env` or `sed 's/=.*$/=<set>/' .env`. */
export function showsOnlyNames(call: Analysis, file: NamedFile): boolean {
  const { command, path, realPath = path } = file;
  if (!command?.isReadOnly || realPath === undefined || !listersOf(call).has(command)) return false;
  const lines = diskOf(call).startOf(realPath, MAX_BYTES).split(/\r?\n/);
  return lines.every((line) => STANDS_ALONE.test(line));
}

const listersOf = /*@__PURE__*/ remembered((call: Analysis) => {
  const commands = actionsOf(call, "prints-names").map(({ command }) => command);
  return new Set(commands.filter(({ args }) => args.every(({ known }) => known)));
});
