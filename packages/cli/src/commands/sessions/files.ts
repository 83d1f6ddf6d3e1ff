import { projectRoot } from "@codex-kit/hooks/files";
import { codexHome } from "@codex-kit/protocol/internal";
import { type FoundSession, findSessions, readSessionFile } from "@codex-kit/protocol/node";
import type { Session, SessionOptions } from "@codex-kit/protocol/sessions";
import { UserError } from "../../errors.js";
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
  const found = await findSessions({ project, since, onUnreadable: warnOfSkippedFile });
  if (found.length > 0) return found;

  const ofProject = project === undefined ? "" : ` of ${project}`;
  const ofPeriod = since === undefined ? "" : ` since ${since.toISOString()}`;
  printError(`No session${ofProject}${ofPeriod} was found in ${codexHome()}.`);
  if (!all) printError("Add --all to take the sessions of every project.");
  return found;
}

/** Reads a file that the user named. If it cannot be read, that ends the command. */
export async function readNamedFile(path: string, options?: SessionOptions): Promise<Session> {
  try {
    return await readAndWarn(path, options);
  } catch (error) {
    throw new UserError(`${oneLine(path)}: ${(error as Error).message}`);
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
  printError(oneLine(`Skipped ${path}: ${error.message}`));
}

async function readAndWarn(path: string, options?: SessionOptions): Promise<Session> {
  let problemCount = 0;
  const session = await readSessionFile(path, { ...options, onProblem: () => problemCount++ });
  const [first] = session.problems;
  if (first) {
    const lines = count(problemCount, "line");
    printError(oneLine(`${path}: ${lines} could not be read. ${first.message}`));
  }
  return session;
}
