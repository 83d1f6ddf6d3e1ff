import { join } from "node:path";

/** `codex_hooks` is the feature's older name. */
export interface Features {
  hooks?: boolean;
  codex_hooks?: boolean;
}

/** The settings of a config.toml that `doctor` reads. */
export interface Config {
  features?: Features;
  hooks?: { state?: Record<string, { trusted_hash?: string }> };
  mcp_servers?: Record<string, unknown>;
  plugins?: Record<string, { mcp_servers?: Record<string, unknown> }>;
}

/** One source of config, such as the user's config.toml. */
export interface ConfigLayer {
  name: { type: string; file?: string; dotCodexFolder?: string };
  config: Config;
  disabledReason?: string | null;
}

/** Codex's reply to `config/read`. A layer overrides those that come after it. */
export interface ConfigReply {
  layers?: ConfigLayer[] | null;
}

export interface ConfigFile {
  path: string;
  config: Config;
}

/** It is undefined for a layer that comes from no file. */
export function pathOfLayer({ file, dotCodexFolder }: ConfigLayer["name"]): string | undefined {
  return dotCodexFolder ? join(dotCodexFolder, "config.toml") : file;
}

/** The layers that count, in their order. A profile lies just over the user's config. */
export function configFilesOf(
  layers: ConfigLayer[],
  profile: ConfigFile | undefined,
): ConfigFile[] {
  const files: ConfigFile[] = [];
  for (const { name, config, disabledReason } of layers) {
    if (disabledReason) continue;
    if (name.type === "user" && profile) files.push(profile);
    files.push({ path: pathOfLayer(name) ?? "managed config", config });
  }
  return files;
}
