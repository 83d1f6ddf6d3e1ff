import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { sessionPathsIn } from "@codex-kit/protocol/internal";
import { UserError } from "../../errors.js";
import { printError } from "../../terminal.js";
import { chosenSessions, type SessionChoice, warnOfSkippedFile } from "../sessions/files.js";

/** A file to replay. */
export interface SessionSource {
  path: string;
  /** Whether the user named the file itself, so that it must be a session. */
  isNamed: boolean;
}

/** The files that the paths lead to, each once. With no path, the sessions in Codex's home. */
export async function sessionSources(
  paths: string[],
  choice: SessionChoice,
): Promise<SessionSource[]> {
  if (paths.length === 0) {
    const found = await chosenSessions(choice);
    return found.map(({ path }) => ({ path, isNamed: false }));
  }

  const byRealPath = new Map<string, SessionSource>();
  for (const source of paths.flatMap((path) => sourcesAt(path, choice.cwd))) {
    // A link to nothing has no real path. Reading it gives the warning.
    const exists = statSync(source.path, { throwIfNoEntry: false }) !== undefined;
    byRealPath.set(exists ? realpathSync(source.path) : source.path, source);
  }
  return [...byRealPath.values()];
}

function sourcesAt(given: string, cwd: string): SessionSource[] {
  const path = resolve(cwd, given);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${given} does not exist. Give a session file or a folder.`);
  if (!stats.isDirectory()) return [{ path, isNamed: true }];

  const paths = sessionPathsIn(path, warnOfSkippedFile);
  if (paths.length === 0) printError(`${given} holds no .jsonl or .jsonl.zst file.`);
  return paths.map((inner) => ({ path: inner, isNamed: false }));
}
