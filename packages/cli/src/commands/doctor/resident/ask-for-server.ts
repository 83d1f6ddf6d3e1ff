import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { JsonObject } from "@codex-kit/protocol/internal";
import { UserError } from "../../../errors.js";

const TIMEOUT_MS = 20_000;

/** Which Codex to ask, and for which session. */
interface Session {
  codex: string;
  cwd: string;
  profile: string | undefined;
}

/**
 * A server's settings once Codex has joined its config layers, its plugins and what an administrator
 * allows. They have the keys of config.toml, but for `required`. Asking starts no server.
 *
 * @returns Undefined if nothing declares the server.
 */
export async function askForServer(
  name: string,
  { codex, cwd, profile }: Session,
): Promise<JsonObject | undefined> {
  const flags = profile === undefined ? [] : [`--profile=${profile}`];
  const args = [...flags, "mcp", "get", name, "--json"];
  try {
    const { stdout } = await promisify(execFile)(codex, args, { cwd, timeout: TIMEOUT_MS });
    // A script that wraps Codex may print lines of its own first.
    const { transport, ...settings } = JSON.parse(stdout.slice(stdout.search(/^\{/m)));
    return { ...settings, ...transport };
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    if (stderr?.includes("No MCP server named")) return undefined;
    throw new UserError((stderr || message).trim());
  }
}
