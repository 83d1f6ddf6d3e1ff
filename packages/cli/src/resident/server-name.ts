import type { JsonObject } from "@codex-kit/protocol/internal";
import { realPathOf } from "@codex-kit/protocol/internal";
import { digest, portablePath } from "../files.js";
import { pluginNameAt } from "../install/plugin.js";
import type { Target } from "../install/target.js";

/** The server's file, which lies beside the bundles. */
export const SERVER_FILE = "codex-kit.server.mjs";

const PREFIX = "codex-kit-hooks-";
const IDENTITY = new RegExp(`^mcp_tool "(${PREFIX}[\\da-f]+)/`);

/**
 * A project's server replaces a user's server of the same name, and the user's guards are then lost.
 * So the name comes from the place of the hooks.json, in a way that is the same in every checkout.
 */
export function serverNameFor({ mode, anchor, hooksPath }: Target): string {
  if (!anchor) return PREFIX + digest(mode, realPathOf(hooksPath));
  const owner = mode === "plugin" ? pluginNameAt(anchor.folder) : "";
  return PREFIX + digest(mode, owner, portablePath(anchor.folder, hooksPath));
}

/**
 * What stands for a resident entry where another entry has its command, as in the manifest. It has
 * a command's form, with the server as the bundle's folder.
 */
export function residentIdentity(server: string, bundle: string): string {
  return `mcp_tool "${server}/${bundle}"`;
}

/** Whether a handler of a hooks.json calls one of our servers. */
export function isResidentHandler(
  handler: JsonObject,
): handler is JsonObject & { server: string; tool: string } {
  const { type, server, tool } = handler;
  return type === "mcp_tool" && isOurServer(server) && typeof tool === "string";
}

export function isOurServer(name: unknown): name is string {
  return typeof name === "string" && name.startsWith(PREFIX);
}

/** The server that an identity names. It is undefined for a command. */
export function serverIn(identity: string): string | undefined {
  return IDENTITY.exec(identity)?.[1];
}
