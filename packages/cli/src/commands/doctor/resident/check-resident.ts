import { dirname, join } from "node:path";
import { diagnostic } from "../../../diagnostics/diagnostic.js";
import { shortPath } from "../../../text/phrases.js";
import type { CodexView } from "../ask-codex.js";
import type { ConfiguredHook } from "../configured-hooks.js";
import type { HandlerCheck } from "../handler-check.js";
import type { Surroundings } from "../read-hook-command.js";
import {
  checkEnabled,
  checkRequiredKey,
  checkShadowing,
  isRequired,
  reportUndeclared,
} from "./check-declaration.js";
import { checkResidentBundle, startFault } from "./check-files.js";
import { findServer } from "./declared-server.js";
import type { ResidentEntry } from "./resident-entry.js";
import { launchOf, serverFileOf } from "./server-launch.js";

/** Follows a resident hook from its entry to its server's declaration, and on to its bundle. */
export function checkResident(
  hook: ConfiguredHook,
  { server: name, bundle, sha256 }: ResidentEntry,
  view: CodexView | undefined,
  around: Surroundings,
): HandlerCheck {
  const { cwd, checkout } = around;
  const server = findServer(name, hook, view, checkout);
  const { settings } = server;
  if (!settings) {
    return { findings: [reportUndeclared(server, hook, around)], scripts: [], programs: [] };
  }
  const shadowed = checkShadowing(server, settings, hook, cwd);
  const launch = launchOf(settings, cwd);
  const file = launch && serverFileOf(launch);
  if (shadowed || !launch || !file) {
    return { findings: shadowed ? [shadowed] : [], scripts: [], programs: [] };
  }

  const findings = [
    checkEnabled(server, settings, bundle, cwd),
    checkRequiredKey(server, hook, cwd),
  ];
  const bundlePath = join(dirname(file.path), bundle);
  const fault = startFault(launch, file, hook, around);
  if (fault) {
    const facts = { name, ...fault, isRequired: isRequired(server) };
    findings.push(diagnostic("server-cannot-start", shortPath(server.ownPath, cwd), facts));
  } else if (!hook.pin) {
    findings.push(checkResidentBundle(bundlePath, sha256, hook, around));
  }
  return {
    findings: findings.filter((finding) => finding !== undefined),
    scripts: [bundlePath],
    programs: [launch.command],
    launch,
  };
}
