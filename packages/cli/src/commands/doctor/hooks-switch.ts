import { join } from "node:path";
import { codexHome } from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { isFile } from "../../files.js";
import { shortPath } from "../../text/phrases.js";
import { type Config, type ConfigLayer, type Features, pathOfLayer } from "./config-layers.js";
import { readToml } from "./hook-files.js";

/** What an administrator enforces through requirements.toml. */
export interface Requirements {
  allowManagedHooksOnly?: boolean | null;
  featureRequirements?: Features | null;
}

/** A file that `codex --profile NAME` lays over the user's config. */
export interface Profile {
  name: string;
  path: string;
  /** Whether it turns hooks on or off, if it does either. */
  hooks?: boolean;
  config: Config;
}

const ASK_ADMINISTRATOR = "Ask your administrator to turn them on.";
const REMOVE_SETTING = "Remove `hooks = false` from [features] in that file.";

export function readProfile(name: string): Profile {
  const path = join(codexHome(), `${name}.config.toml`);
  if (!isFile(path)) throw new UserError(`There is no profile ${name}: ${path} is not a file.`);
  try {
    const config: Config = readToml(path);
    return { name, path, hooks: hooksSetting(config.features), config };
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${(error as Error).message}`);
  }
}

/** Finds the setting that has the last word on hooks, and reports it if it turns them off. */
export function checkHooksSwitch(
  layers: ConfigLayer[],
  requirements: Requirements | null,
  profile: Profile | undefined,
  cwd: string,
): Diagnostic | undefined {
  const enforced = hooksSetting(requirements?.featureRequirements);
  if (enforced === true) return undefined;
  if (enforced === false) {
    const facts = { by: "managed config", fix: ASK_ADMINISTRATOR };
    return diagnostic("hooks-off", "requirements.toml", facts);
  }

  for (const { name, config, disabledReason } of layers) {
    // The only session flag is the one by which we stand in for the profile.
    if (disabledReason || name.type === "sessionFlags") continue;
    if (name.type === "user" && profile?.hooks !== undefined) return checkProfile(profile, cwd);
    const setting = hooksSetting(config.features);
    if (setting === true) return undefined;
    if (setting === false) return turnedOffBy(name, cwd);
  }
  return undefined;
}

function hooksSetting(features: Features | null | undefined): boolean | undefined {
  return features?.hooks ?? features?.codex_hooks;
}

function checkProfile({ name, path, hooks }: Profile, cwd: string): Diagnostic | undefined {
  if (hooks) return undefined;
  const facts = { by: `the profile ${name}`, fix: REMOVE_SETTING };
  return diagnostic("hooks-off", shortPath(path, cwd), facts);
}

function turnedOffBy(name: ConfigLayer["name"], cwd: string): Diagnostic {
  const { type } = name;
  const path = pathOfLayer(name);
  const place = path ? shortPath(path, cwd) : "managed config";
  if (type === "user" || type === "project") {
    return diagnostic("hooks-off", place, { by: `the ${type}'s config`, fix: REMOVE_SETTING });
  }
  return diagnostic("hooks-off", place, { by: "managed config", fix: ASK_ADMINISTRATOR });
}
