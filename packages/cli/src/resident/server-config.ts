import { dirname, join, resolve } from "node:path";
import { isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import { UserError } from "../errors.js";
import { readIfFile } from "../files.js";
import { pluginManifestAt } from "../install/plugin.js";
import type { Target } from "../install/target.js";
import { JsonFileError } from "../json/errors.js";
import { formatJson, readJsonFile } from "../json/file.js";
import { serversInToml, withServerInToml } from "./config-toml.js";

/** The file in which the server of a hooks.json is declared. Edits are made in memory. */
export interface ServerConfig {
  path: string;
  declarationOf(name: string): JsonObject | undefined;
  /** With no declaration, the server is taken out. */
  set(name: string, declaration: JsonObject | undefined): void;
  /** The file's text after the edits. It is empty if nothing is left. */
  text(): string;
}

export function openServerConfig({ mode, anchor, hooksPath }: Target): ServerConfig {
  if (mode === "plugin" && anchor) return openMcpJson(mcpJsonOf(anchor.folder));
  return openConfigToml(join(dirname(hooksPath), "config.toml"));
}

export function openConfigToml(path: string): ServerConfig {
  let text = readIfFile(path) ?? "";
  return {
    path,
    declarationOf: (name) => asObject(serversInToml(text, path)[name]),
    set(name, declaration) {
      text = withServerInToml(text, path, name, declaration);
    },
    text: () => text,
  };
}

export function mcpJsonOf(pluginRoot: string): string {
  const { mcpServers } = pluginManifestAt(pluginRoot);
  if (typeof mcpServers === "string") return resolve(pluginRoot, mcpServers);
  if (mcpServers === undefined || mcpServers === null) return join(pluginRoot, ".mcp.json");
  throw new UserError(
    `The manifest of the plugin in ${pluginRoot} lists its servers itself. Move them to .mcp.json, where a build can add one.`,
  );
}

export function openMcpJson(path: string): ServerConfig {
  const file = readJsonFile(path);
  const document = asObject(file.value ?? { mcpServers: {} });
  // Codex also accepts a file that is the map of servers itself.
  const servers = asObject(document?.mcpServers ?? document);
  if (!document || !servers) throw new JsonFileError(path, "it holds no object of servers");
  return {
    path,
    declarationOf: (name) => asObject(servers[name]),
    set(name, declaration) {
      if (declaration) servers[name] = declaration;
      else delete servers[name];
    },
    text() {
      const isEmpty = Object.keys(servers).length === 0 && Object.keys(document).length <= 1;
      return isEmpty ? "" : formatJson(document, path, file);
    },
  };
}

function asObject(value: unknown): JsonObject | undefined {
  return isRecord(value) ? value : undefined;
}
