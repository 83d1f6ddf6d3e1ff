import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { readSessionHeader } from "../sessions/read.js";
import type { SessionHeader } from "../sessions/types.js";
import { codexHome } from "./codex-home.js";
import { projectTest } from "./project-folders.js";
import { readSessionFile, sessionBytes } from "./session-file.js";
import { sessionPathsIn } from "./session-paths.js";

/** Which sessions to find. A session must fit every field that is given. */
export interface SessionQuery {
  /** Codex's home. Default: `CODEX_HOME`, or else `~/.codex`. */
  home?: string;
  /** Finds the sessions that started in this folder or below it, in any worktree of its repository. */
  project?: string;
  /** Finds the sessions that were in use at this time or later. */
  since?: Date;
  /** Finds the sessions that started before this time. */
  until?: Date;
  /** A thread's id, or the start of one. */
  id?: string;
  /** Finds the subagents of the main thread that has this id. */
  rootId?: string;
  /** Hears how many of a folder's files have been looked at. */
  onProgress?: (done: number, total: number) => void;
  /** Hears each file or folder that is left out because it cannot be read. */
  onUnreadable?: (path: string, error: Error) => void;
}

/** A session file in Codex's home, and what its first lines say. */
export interface FoundSession extends SessionHeader {
  /** The path to give to `readSessionFile`. */
  path: string;
  archived: boolean;
}

/** A query, with a test for the folders of its project. */
interface Search extends SessionQuery {
  isInProject: ((folder?: string) => boolean) | undefined;
}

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
  const isInProject = query.project === undefined ? undefined : projectTest(query.project, home);
  const search = { ...query, isInProject };
  const current = await findIn(join(home, "sessions"), false, search);
  const archived = await findIn(join(home, "archived_sessions"), true, search);
  return [...current, ...archived].sort((a, b) => timeOf(a.startedAt) - timeOf(b.startedAt));
}

async function findIn(folder: string, archived: boolean, search: Search): Promise<FoundSession[]> {
  if (!existsSync(folder)) return [];
  const found: FoundSession[] = [];
  const paths = sessionPathsIn(folder, search.onUnreadable);
  for (const [index, path] of paths.entries()) {
    try {
      const header = await headerIfWanted(path, search);
      if (header) found.push({ ...header, path, archived });
    } catch (error) {
      search.onUnreadable?.(path, error as Error);
    }
    search.onProgress?.(index + 1, paths.length);
  }
  return found;
}

async function headerIfWanted(
  path: string,
  { id, rootId, isInProject, since, until }: Search,
): Promise<SessionHeader | undefined> {
  // The id in a file's name rules out the other threads without opening their files.
  const idInName = ID_IN_FILE_NAME.exec(basename(path))?.[1];
  const wantedId = id?.toLowerCase() ?? "";
  if (idInName && !idInName.startsWith(wantedId)) return undefined;
  // Ids start with their time, and a subagent is younger than the thread above it.
  if (idInName && rootId !== undefined && idInName <= rootId) return undefined;

  const header = await readSessionHeader(sessionBytes(path));
  header.id ??= idInName;
  if (!(header.id ?? "").toLowerCase().startsWith(wantedId)) return undefined;
  if (rootId !== undefined && header.rootId !== rootId) return undefined;
  if (isInProject && !isInProject(header.cwd)) return undefined;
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

function timeOf(date: string | undefined): number {
  return Date.parse(date ?? "") || 0;
}
