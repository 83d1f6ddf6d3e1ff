// Codex lists a hook as sound even when its server is undeclared, replaced or switched off.
import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../../../diagnostics/diagnostic.js";
import { shortPath } from "../../../text/phrases.js";
import type { ConfiguredHook } from "../configured-hooks.js";
import type { Surroundings } from "../read-hook-command.js";
import { type DeclaredServer, tableThatSets } from "./declared-server.js";
import { rebuildFix, worktreeFix } from "./fixes.js";
import { launchOf, serverFileOf } from "./server-launch.js";

/** The keys that say which program a server is. */
const LAUNCH_KEYS = ["command", "args", "url"];

export function reportUndeclared(
  { name, ownPath }: DeclaredServer,
  hook: ConfiguredHook,
  around: Surroundings,
): Diagnostic {
  const place = shortPath(ownPath, around.cwd);
  const fix = worktreeFix(ownPath, (text) => text.includes(name), around);
  if (fix) return diagnostic("server-not-in-worktree", place, { name, fix });
  return diagnostic("server-undeclared", place, { name, fix: rebuildFix(hook, around.cwd) });
}

/** Reports a declaration that has Codex start some other program under the server's name. */
export function checkShadowing(
  server: DeclaredServer,
  settings: JsonObject,
  hook: ConfiguredHook,
  cwd: string,
): Diagnostic | undefined {
  if (isOwnProgram(server, settings, cwd)) return undefined;
  const { name, ownPath, tables } = server;
  const table = tables.find(({ settings }) => LAUNCH_KEYS.some((key) => key in settings));
  const place = shortPath(table?.path ?? ownPath, cwd);
  const deletion = `Delete the table [${table?.header}] from ${place}.`;

  let fix: string;
  if (table && table.path !== ownPath) fix = deletion;
  else if (table && hook.listing?.source !== "plugin") fix = `${deletion} ${rebuildFix(hook, cwd)}`;
  else fix = `Remove any other plugin that declares it. ${rebuildFix(hook, cwd)}`;
  return diagnostic("server-shadowed", place, { name, fix });
}

function isOwnProgram({ own }: DeclaredServer, settings: JsonObject, cwd: string): boolean {
  const launch = launchOf(settings, cwd);
  if (!launch || !serverFileOf(launch)) return false;
  // The user may have moved the declaration to another file.
  if (!own) return true;
  return launch.command === own.command && isDeepStrictEqual(launch.args, own.args ?? []);
}

/** Reports a setting that keeps Codex from calling this bundle on the server. */
export function checkEnabled(
  server: DeclaredServer,
  settings: JsonObject,
  bundle: string,
  cwd: string,
): Diagnostic | undefined {
  const { name, ownPath } = server;
  if (settings.disabled_reason) {
    const state = "is not among the servers that managed config allows";
    const fix = "Ask your administrator to allow it, or run `codex-kit build --no-resident`.";
    return diagnostic("server-disabled", "requirements.toml", { name, state, fix });
  }

  const key = keyThatDisables(settings, bundle);
  if (!key) return undefined;
  const { path = ownPath, header = name } = tableThatSets(server, key) ?? {};
  const place = shortPath(path, cwd);
  const state =
    key === "enabled" ? "has `enabled = false`" : `may not run ${bundle}, by its ${key}`;
  const fix = `Delete \`${key}\` from [${header}] in ${place}.`;
  return diagnostic("server-disabled", place, { name, state, fix });
}

function keyThatDisables(settings: JsonObject, bundle: string): string | undefined {
  const { enabled, enabled_tools: allowed, disabled_tools: refused } = settings;
  if (enabled === false) return "enabled";
  if (Array.isArray(allowed) && !allowed.includes(bundle)) return "enabled_tools";
  if (Array.isArray(refused) && refused.includes(bundle)) return "disabled_tools";
  return undefined;
}

export function isRequired(server: DeclaredServer): boolean {
  return tableThatSets(server, "required")?.settings.required === true;
}

export function checkRequiredKey(
  server: DeclaredServer,
  hook: ConfiguredHook,
  cwd: string,
): Diagnostic | undefined {
  if (isRequired(server)) return undefined;
  const { name, ownPath } = server;
  const table = tableThatSets(server, "required");
  if (!table || table.path === ownPath) {
    const fix = rebuildFix(hook, cwd);
    return diagnostic("server-not-required", shortPath(ownPath, cwd), { name, fix });
  }
  const place = shortPath(table.path, cwd);
  const fix = `Delete \`required\` from [${table.header}] in ${place}.`;
  return diagnostic("server-not-required", place, { name, fix });
}
