import { projectRoot } from "@codex-kit/hooks/files";
import { maskSecrets } from "@codex-kit/hooks/secrets";
import { codexHome } from "@codex-kit/protocol/internal";
import {
  type FoundSession,
  findSessions,
  readSessionFile,
  type SessionQuery,
} from "@codex-kit/protocol/node";
import type { Session, SessionOptions } from "@codex-kit/protocol/sessions";
import { UserError } from "../../errors.js";
import { clearProgress, showProgress } from "../../progress.js";
import { printError } from "../../terminal.js";
import { count } from "../../text/phrases.js";
import { oneLine } from "../../text/printable.js";

/** The flags that choose sessions from Codex's home. */
export interface SessionChoice {
  cwd: string;
  all?: boolean;
  since?: Date;
}

/** Finds the chosen sessions, and tells the user where it looked if there are none. */
export async function chosenSessions({ cwd, all, since }: SessionChoice): Promise<FoundSession[]> {
  const project = all ? undefined : projectRoot(cwd);
  const found = await searchHome({ project, since });
  if (found.length > 0) return found;

  const ofProject = project === undefined ? "" : ` of ${project}`;
  const ofPeriod = since === undefined ? "" : ` since ${since.toISOString()}`;
  printError(`No session${ofProject}${ofPeriod} was found in ${codexHome()}.`);
  if (!all) printError("Add --all to take the sessions of every project.");
  return found;
}

/** Finds sessions in Codex's home, with a warning for each file or folder that cannot be read. */
export async function searchHome(query: SessionQuery): Promise<FoundSession[]> {
  const found = await findSessions({
    ...query,
    onUnreadable: warnOfSkippedFile,
    onProgress: (done, total) => showProgress(`Looking at file ${done} of ${total}`),
  });
  clearProgress();
  return found;
}

/** Reads a file that the user named. If it cannot be read, that ends the command. */
export async function readNamedFile(path: string, options?: SessionOptions): Promise<Session> {
  try {
    return await readAndWarn(path, options);
  } catch (error) {
    throw new UserError(`${oneLine(path)}: ${maskSecrets((error as Error).message)}`);
  }
}

/** Reads a file that a search found. If it cannot be read, it is skipped with a warning. */
export async function readFoundFile(
  path: string,
  options?: SessionOptions,
): Promise<Session | undefined> {
  try {
    return await readAndWarn(path, options);
  } catch (error) {
    warnOfSkippedFile(path, error as Error);
    return undefined;
  }
}

export function warnOfSkippedFile(path: string, error: Error): void {
  warn(`Skipped ${path}: ${error.message}`);
}

/** An error can quote the start of a file. */
function warn(text: string): void {
  clearProgress();
  printError(oneLine(maskSecrets(text)));
}

async function readAndWarn(path: string, options?: SessionOptions): Promise<Session> {
  let problemCount = 0;
  const session = await readSessionFile(path, { ...options, onProblem: () => problemCount++ });
  const [first] = session.problems;
  if (first) {
    const lines = count(problemCount, "line");
    warn(`${path}: ${lines} could not be read. ${first.message}`);
  } else if (session.id === undefined && session.turns.length === 0) {
    warn(`${path}: The file is empty.`);
  }
  return session;
}
