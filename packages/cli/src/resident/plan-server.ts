import { lstatSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isForeignFile, isOurBundle } from "../compile/banner.js";
import { UserError } from "../errors.js";
import { entriesOf, type HooksDocument } from "../install/hooks-document.js";
import type { HookRecord } from "../install/manifest.js";
import type { Request } from "../install/request.js";
import type { Target } from "../install/target.js";
import { differsFromDisk, textWrite, type Write } from "../install/write.js";
import { declarationFor } from "./declaration.js";
import { canBeResident } from "./entry.js";
import { openServerConfig } from "./server-config.js";
import { SERVER_FILE, serverIn, serverNameFor } from "./server-name.js";

/** What a build changes about the server. No entry may ever name a server that cannot start. */
export interface ServerPlan {
  /** The server's own file, which is written with the bundles. */
  files: Write[];
  /** These are written before hooks.json. */
  declaring: Write[];
  /** These are written after hooks.json. */
  undeclaring: Write[];
  deletions: string[];
  change?: ServerChange;
}

/** What happens to the server's declaration, and in which file. */
export interface ServerChange {
  kind: "declared" | "undeclared";
  path: string;
}

/** What is known of a hooks.json around a build. */
export interface ServerUsers {
  before: HooksDocument;
  after: HooksDocument;
  /** The manifest's records before the build, and those of removed hooks after it. */
  earlier: HookRecord[];
  retired: HookRecord[];
}

export function planServer(request: Request, target: Target, users: ServerUsers): ServerPlan {
  const { serverCode, executable = "node" } = request;
  const residentHooks = serverCode ? request.hooks.filter(canBeResident) : [];
  const inUse = serversNamedBy(users.after);
  const known = [...serversNamedBy(users.before), ...serversOf(users.earlier)];
  const plan: ServerPlan = { files: [], declaring: [], undeclaring: [], deletions: [] };
  // A build that has nothing to do with a server does not even read the config.
  if (residentHooks.length === 0 && known.length === 0) return plan;

  const config = openServerConfig(target);
  const unused = known.filter((name) => !inUse.includes(name) && config.declarationOf(name));
  for (const name of unused) config.set(name, undefined);

  const serverPath = join(target.bundleFolder, SERVER_FILE);
  if (serverCode && residentHooks.length > 0) {
    plan.files = serverFileWrites(serverPath, serverCode);
    const name = serverNameFor(target);
    const existing = config.declarationOf(name);
    const declaration = declarationFor(target, residentHooks, executable, existing);
    if (!isDeepStrictEqual(declaration, existing) || unused.length > 0) {
      config.set(name, declaration);
      plan.declaring.push(textWrite(config.path, config.text()));
      plan.change = { kind: "declared", path: config.path };
    }
    return plan;
  }

  if (unused.length > 0) {
    const isLeftEmpty = config.text() === "" && lstatSync(config.path).isFile();
    if (isLeftEmpty) plan.deletions.push(config.path);
    else plan.undeclaring.push(textWrite(config.path, config.text()));
    plan.change = { kind: "undeclared", path: config.path };
  }
  // Like a removed hook's bundle, the server's file stays for a Codex that is still running.
  const isNeeded = inUse.length > 0 || serversOf(users.retired).length > 0;
  if (!isNeeded && isOurBundle(serverPath)) plan.deletions.push(serverPath);
  return plan;
}

function serversNamedBy(document: HooksDocument): string[] {
  return entriesOf(document).flatMap(({ identity }) => serverIn(identity) ?? []);
}

function serversOf(records: HookRecord[]): string[] {
  return records.flatMap(({ command }) => serverIn(command) ?? []);
}

function serverFileWrites(path: string, code: string): Write[] {
  const write = textWrite(path, code);
  if (!differsFromDisk(write)) return [];
  if (isForeignFile(path)) {
    throw new UserError(`${path} exists and is not a file of ours. Move it.`);
  }
  return [write];
}
