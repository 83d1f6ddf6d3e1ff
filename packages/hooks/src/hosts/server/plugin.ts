// Codex starts a plugin's server in the plugin's folder, and a command in the session's.

import { fs, paths } from "@codex-kit/protocol/internal";
import { readSession } from "@codex-kit/protocol/sessions";

/**
 * The argument that tells the server that it belongs to a plugin.
 * @internal
 */
export const PLUGIN_ARGUMENT = "--plugin";

/** Gives this process, and so its workers, the folder and the variable that a command would have. */
export async function enterSessionFolder(input: Record<string, unknown>): Promise<void> {
  process.env.PLUGIN_ROOT ??= process.cwd();
  const sessionFolder = await folderInTranscript(input.transcript_path);
  enterNearest(sessionFolder ?? String(input.cwd));
}

/**
 * Enters a folder, or else the nearest one above it that can be entered. The server does this only
 * once, so a failure here would fail every call of the session.
 */
function enterNearest(folder: string): void {
  try {
    process.chdir(folder);
  } catch {
    const parent = paths.dirname(folder);
    if (parent !== folder) enterNearest(parent);
  }
}

/** The input's own `cwd` is only a fallback, since on a tool call the model can choose it. */
async function folderInTranscript(path: unknown): Promise<string | undefined> {
  if (typeof path !== "string") return undefined;
  try {
    const session = await readSession(fs.createReadStream(path));
    return session.turns.at(-1)?.cwd ?? session.cwd;
  } catch {
    // Codex has not written the transcript yet.
    return undefined;
  }
}
