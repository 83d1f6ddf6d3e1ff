import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { readSessionHeader } from "../sessions/read.js";
import type { SessionHeader } from "../sessions/types.js";
import { codexHome } from "./codex-home.js";
import { readSessionFile, sessionBytes } from "./session-file.js";

/** Which sessions to find. A session must fit every field that is given. */
export interface SessionQuery {
  /** Codex's home. Default: `CODEX_HOME`, or else `~/.codex`. */
  home?: string;
  /** Finds the sessions that started in this folder or below it. */
  project?: string;
  /** Finds the sessions that were in use at this time or later. */
  since?: Date;
  /** Finds the sessions that started before this time. */
  until?: Date;
  /** A thread's id, or the start of one. */
  id?: string;
  /** Hears each file that is left out because it cannot be read. */
  onUnreadable?: (path: string, error: Error) => void;
}

/** A session file in Codex's home, and what its first lines say. */
export interface FoundSession extends SessionHeader {
  /** The path to give to `readSessionFile`. */
  path: string;
  archived: boolean;
}

const SESSION_FILE = /\.jsonl(\.zst)?$/i;
const ID_IN_FILE_NAME = /^rollout-[\dT-]{19}-([\da-f-]{36})/;

/**
 * Finds session files in Codex's home, oldest first, with archived and compressed ones. A thread
 * that was reverted has several files.
 *
 * @example
 * for (const { path } of await findSessions({ project: process.cwd() })) {
 *   const session = await readSessionFile(path);
 * }
 */
export async function findSessions(query: SessionQuery = {}): Promise<FoundSession[]> {
  const home = query.home ?? codexHome();
  const current = await findIn(join(home, "sessions"), false, query);
  const archived = await findIn(join(home, "archived_sessions"), true, query);
  return [...current, ...archived].sort((a, b) => timeOf(a.startedAt) - timeOf(b.startedAt));
}

/**
 * The paths of the files that may be sessions, at any depth below a folder.
 * @internal
 */
export function sessionPathsIn(folder: string): string[] {
  const paths: string[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    // Codex keeps both forms of a file while it compresses or unpacks it.
    const isSecondCopy = /\.zst$/i.test(path) && existsSync(path.slice(0, -".zst".length));
    if (entry.isDirectory()) {
      for (const inner of sessionPathsIn(path)) paths.push(inner);
    } else if (SESSION_FILE.test(path) && !isSecondCopy) {
      paths.push(path);
    }
  }
  return paths.sort();
}

async function findIn(
  folder: string,
  archived: boolean,
  query: SessionQuery,
): Promise<FoundSession[]> {
  if (!existsSync(folder)) return [];
  const found: FoundSession[] = [];
  for (const path of sessionPathsIn(folder)) {
    try {
      const header = await headerIfWanted(path, query);
      if (header) found.push({ ...header, path, archived });
    } catch (error) {
      query.onUnreadable?.(path, error as Error);
    }
  }
  return found;
}

async function headerIfWanted(
  path: string,
  { id, project, since, until }: SessionQuery,
): Promise<SessionHeader | undefined> {
  // The id in a file's name rules out the other threads without opening their files.
  const idInName = ID_IN_FILE_NAME.exec(basename(path))?.[1];
  const wantedId = id?.toLowerCase() ?? "";
  if (idInName && !idInName.startsWith(wantedId)) return undefined;

  const header = await readSessionHeader(sessionBytes(path));
  header.id ??= idInName;
  if (!(header.id ?? "").toLowerCase().startsWith(wantedId)) return undefined;
  if (project !== undefined && !isInProject(header.cwd, project)) return undefined;
  const startTime = timeOf(header.startedAt);
  if (until && startTime >= until.getTime()) return undefined;

  if (since && startTime < since.getTime() && !(await wasUsedSince(path, since))) return undefined;
  return header;
}

/** A session can be resumed long after it started. */
async function wasUsedSince(path: string, since: Date): Promise<boolean> {
  if (statSync(path).mtime < since) return false;
  // The time of the last write proves nothing more, as copying or compressing a file renews it.
  const { updatedAt } = await readSessionFile(path);
  return timeOf(updatedAt) >= since.getTime();
}

function isInProject(cwd: string | undefined, project: string): boolean {
  if (cwd === undefined || !isAbsolute(cwd)) return false;
  const route = relative(withLinksResolved(project), withLinksResolved(cwd));
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

function withLinksResolved(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : resolve(folder);
}

function timeOf(date: string | undefined): number {
  return Date.parse(date ?? "") || 0;
}
