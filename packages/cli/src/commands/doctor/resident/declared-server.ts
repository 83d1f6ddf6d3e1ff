// Finds out how the server of a resident hook is declared, and in which files.
import { dirname, join, relative } from "node:path";
import { isInside, isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import { UserError } from "../../../errors.js";
import type { Checkout } from "../../../git.js";
import { isUserFolder } from "../../../install/target.js";
import { mcpJsonOf, openConfigToml, openMcpJson } from "../../../resident/server-config.js";
import type { CodexView } from "../ask-codex.js";
import { type ConfiguredHook, pluginRootOf } from "../configured-hooks.js";

/** What one file says about a server. */
export interface ServerTable {
  path: string;
  /** The table's name in a config.toml. It is the server's own name in a plugin's file. */
  header: string;
  settings: JsonObject;
}

export interface DeclaredServer {
  name: string;
  /** The file in which a build declares the server, as Codex finds it from this folder. */
  ownPath: string;
  /** What that file declares. */
  own: JsonObject | undefined;
  /** Every table about the server. Each overrides the keys of those after it. */
  tables: ServerTable[];
  /** The settings that count. They are undefined if nothing declares the server. */
  settings: JsonObject | undefined;
}

export function findServer(
  name: string,
  hook: ConfiguredHook,
  view: CodexView | undefined,
  checkout: Checkout | undefined,
): DeclaredServer {
  const isPlugin = hook.listing?.source === "plugin";
  const { path: ownPath, settings: own } = isPlugin
    ? declarationInPlugin(name, pluginRootOf(hook.path))
    : declarationInConfig(name, configBeside(hook.path, checkout));

  const tables = view ? tablesInLayers(name, hook.listing?.pluginId, view) : [];
  const header = isPlugin ? name : `mcp_servers.${name}`;
  if (own) tables.push({ path: ownPath, header, settings: own });

  // Codex is asked only about the servers of the hooks that it lists.
  const wasAsked = view?.servers.has(name) === true;
  return { name, ownPath, own, tables, settings: wasAsked ? view.servers.get(name) : own };
}

/** The table that has the last word on a key. */
export function tableThatSets({ tables }: DeclaredServer, key: string): ServerTable | undefined {
  return tables.find(({ settings }) => settings[key] !== undefined);
}

/** A linked worktree takes hooks.json from the main checkout, but config.toml from itself. */
function configBeside(hooksPath: string, checkout: Checkout | undefined): string {
  const path = join(dirname(hooksPath), "config.toml");
  if (!checkout?.mainRoot || isUserFolder(dirname(path))) return path;
  const { root, mainRoot } = checkout;
  if (isInside(path, root) || !isInside(path, mainRoot)) return path;
  return join(root, relative(mainRoot, path));
}

interface OwnDeclaration {
  path: string;
  settings?: JsonObject;
}

function declarationInConfig(name: string, path: string): OwnDeclaration {
  try {
    return { path, settings: openConfigToml(path).declarationOf(name) };
  } catch (error) {
    // A config.toml that cannot be read has a finding of its own.
    if (error instanceof UserError) return { path };
    throw error;
  }
}

function declarationInPlugin(name: string, root: string): OwnDeclaration {
  try {
    const config = openMcpJson(mcpJsonOf(root));
    return { path: config.path, settings: config.declarationOf(name) };
  } catch (error) {
    // Codex's answer shows whether it found the server all the same.
    if (error instanceof UserError) return { path: root };
    throw error;
  }
}

function tablesInLayers(
  name: string,
  pluginId: string | null | undefined,
  { configFiles }: CodexView,
): ServerTable[] {
  const tables: ServerTable[] = [];
  for (const { path, config } of configFiles) {
    const declared = config.mcp_servers?.[name];
    if (isRecord(declared)) {
      tables.push({ path, header: `mcp_servers.${name}`, settings: declared });
    }
    // A user cannot edit a plugin's declaration, and so switches its server off here.
    const policy = pluginId && config.plugins?.[pluginId]?.mcp_servers?.[name];
    if (isRecord(policy)) {
      tables.push({ path, header: `plugins."${pluginId}".mcp_servers.${name}`, settings: policy });
    }
  }
  return tables;
}
