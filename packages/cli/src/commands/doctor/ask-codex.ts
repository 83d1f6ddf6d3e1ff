import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { formatCliVersion, parseCliVersion } from "@codex-kit/protocol";
import type { JsonObject } from "@codex-kit/protocol/internal";
import { AppServer, type HookListing, isMarkedBy } from "@codex-kit/protocol/internal";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { isOurServer } from "../../resident/server-name.js";
import { type ConfigFile, type ConfigReply, configFilesOf } from "./config-layers.js";
import type { Listing } from "./configured-hooks.js";
import { checkHooksSwitch, type Profile, type Requirements } from "./hooks-switch.js";
import { askForServer } from "./resident/ask-for-server.js";

const VERSION_TIMEOUT_MS = 20_000;

export interface CodexOptions {
  cwd: string;
  codex?: string;
}

/** What Codex says about the hooks of one folder. */
export interface CodexView extends HookListing {
  version: string;
  /** The version of the daemon that serves the terminal UI, if one is running. */
  daemonVersion?: string;
  /** The finding that names the setting which turns hooks off, if one does. */
  hooksOff?: Diagnostic;
  /** Whether managed config allows no hooks but its own. */
  managedOnly: boolean;
  /** The `.codex` folders that Codex leaves out until the project is trusted. */
  untrustedFolders: string[];
  /** The hash that each hook had when it was trusted, by the hook's key. */
  trustedHashes: Map<string, string | undefined>;
  /** Each overrides those that come after it. */
  configFiles: ConfigFile[];
  /** The settings of each server that a listed resident hook calls, unless it is undeclared. */
  servers: Map<string, JsonObject | undefined>;
}

export class CodexUnavailable extends UserError {}

/** Codex is installed, but did not start or did not answer. */
export class CodexFailed extends UserError {
  readonly version: string;

  constructor(version: string, cause: Error) {
    super(cause.message.trim());
    this.version = version;
  }
}

/** Starts Codex's app server for the time of `use`. It starts no thread, so no hook runs. */
export async function withCodex<Result>(
  { cwd, codex = "codex" }: CodexOptions,
  use: (view: CodexView, server: AppServer) => Promise<Result>,
  profile?: Profile,
): Promise<Result> {
  const [version, daemonVersion] = await Promise.all([versionOf(codex), daemonVersionOf(codex)]);
  function fail(cause: Error): never {
    throw new CodexFailed(version, cause);
  }

  // The app server takes no profile, and it lists no hook while the user's config turns them off.
  const overrides = profile?.hooks === true ? ["features.hooks=true"] : [];
  const launch = { codex, cwd, env: process.env, overrides };
  const server = await AppServer.start(launch).catch(fail);
  try {
    const view = await readView(server, codex, cwd, profile).catch(fail);
    return await use({ ...view, version, daemonVersion }, server);
  } finally {
    await server.close();
  }
}

async function versionOf(codex: string): Promise<string> {
  try {
    const options = { timeout: VERSION_TIMEOUT_MS };
    const { stdout } = await promisify(execFile)(codex, ["--version"], options);
    return formatCliVersion(parseCliVersion(stdout));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new CodexUnavailable(`Codex could not be run as "${codex}" (${code ?? message}).`);
  }
}

async function daemonVersionOf(codex: string): Promise<string | undefined> {
  try {
    const options = { timeout: VERSION_TIMEOUT_MS };
    const { stdout } = await promisify(execFile)(
      codex,
      ["app-server", "daemon", "version"],
      options,
    );
    return formatCliVersion(parseCliVersion(JSON.parse(stdout).appServerVersion));
  } catch {
    // Codex fails if no daemon is running.
    return undefined;
  }
}

async function readView(
  server: AppServer,
  codex: string,
  cwd: string,
  profile: Profile | undefined,
): Promise<Omit<CodexView, "version">> {
  const listing = await server.listHooks(cwd);
  const reply = await server.request<ConfigReply>("config/read", { cwd, includeLayers: true });
  const { requirements } = await server.request<{ requirements: Requirements | null }>(
    "configRequirements/read",
    {},
  );

  const layers = reply.layers ?? [];
  const untrustedFolders: string[] = [];
  for (const { name, disabledReason } of layers) {
    const folder = name.dotCodexFolder;
    if (!disabledReason || !folder) continue;
    // Codex 0.145.0 also lists an empty .codex above the project, from which nothing could load.
    if (isMarkedBy(".codex", dirname(folder))) untrustedFolders.push(folder);
  }

  const servers: CodexView["servers"] = new Map();
  for (const { server: name } of listing.hooks as Listing[]) {
    if (!isOurServer(name) || servers.has(name)) continue;
    servers.set(name, await askForServer(name, { codex, cwd, profile: profile?.name }));
  }

  const userLayer = layers.find(({ name }) => name.type === "user");
  const states = Object.entries(userLayer?.config.hooks?.state ?? {});
  return {
    ...listing,
    hooksOff: checkHooksSwitch(layers, requirements, profile, cwd),
    managedOnly: requirements?.allowManagedHooksOnly === true,
    untrustedFolders,
    trustedHashes: new Map(states.map(([key, state]) => [key, state.trusted_hash])),
    configFiles: configFilesOf(layers, profile),
    servers,
  };
}
