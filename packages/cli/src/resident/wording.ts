import { OLDEST_RESIDENT_CODEX } from "@codex-kit/hooks/internal";
import { shortPath } from "../text/phrases.js";
import type { ServerChange } from "./plan-server.js";

/** The lines that tell the user what became of the server's declaration. */
export function describeServerChange(change: ServerChange | undefined, cwd: string): string[] {
  if (!change) return [];
  const file = shortPath(change.path, cwd);
  if (change.kind === "undeclared") {
    return [`Took the hooks' server out of ${file}. Restart any Codex that is running.`];
  }
  return [
    `Declared the hooks' server in ${file}. Restart any Codex that is running.`,
    `A Codex older than ${OLDEST_RESIDENT_CODEX} now stops with a message wherever these hooks apply.`,
  ];
}
