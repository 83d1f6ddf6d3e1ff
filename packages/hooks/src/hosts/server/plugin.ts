// Codex starts a plugin's server in the plugin's folder, and a command in the session's.
import { readSession } from "@codex-kit/protocol/sessions";
import { fs } from "../../builtins.js";

/**
 * The argument that tells the server that it belongs to a plugin.
 * @internal
 */
export const PLUGIN_ARGUMENT = "--plugin";

/** Gives this process, and so its workers, the folder and the variable that a command would have. */
export async function enterSessionFolder(input: Record<string, unknown>): Promise<void> {
  process.env.PLUGIN_ROOT ??= process.cwd();
  process.chdir((await folderInTranscript(input.transcript_path)) ?? String(input.cwd));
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
