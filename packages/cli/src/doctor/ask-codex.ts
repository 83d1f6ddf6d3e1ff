import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { formatCliVersion, parseCliVersion } from "@codex-kit/protocol";
import { AppServer, type HookListing } from "@codex-kit/protocol/node";
import { UserError } from "../errors.js";

export interface CodexOptions {
  cwd: string;
  codex?: string;
}

/** What Codex says about the hooks of one folder. */
export interface CodexView extends HookListing {
  version: string;
  hooksAreOff: boolean;
  /** The `.codex` folders that it leaves out until the project is trusted. */
  untrustedFolders: string[];
}

interface ConfigReply {
  config: { features?: { hooks?: boolean; codex_hooks?: boolean } | null };
  layers?: { name: { dotCodexFolder?: string }; disabledReason?: string | null }[] | null;
}

export class CodexUnavailable extends UserError {}

/** Starts no thread, so no hook runs. */
export async function withCodex<Result>(
  { cwd, codex = "codex" }: CodexOptions,
  use: (view: CodexView, server: AppServer) => Promise<Result>,
): Promise<Result> {
  const version = await promisify(execFile)(codex, ["--version"], { timeout: 20_000 })
    .then(({ stdout }) => formatCliVersion(parseCliVersion(stdout)))
    .catch((error) =>
      Promise.reject(
        new CodexUnavailable(
          `Codex could not be run as "${codex}" (${error.code ?? error.message}).`,
        ),
      ),
    );
  const asUserError = (error: Error): Promise<never> =>
    Promise.reject(new UserError(error.message.trim()));
  const server = await AppServer.start({ codex, cwd, env: process.env }).catch(asUserError);
  try {
    const listing = await server.listHooks(cwd).catch(asUserError);
    const { config, layers } = await server
      .request<ConfigReply>("config/read", { cwd, includeLayers: true })
      .catch(asUserError);
    const hooksAreOff = (config.features?.hooks ?? config.features?.codex_hooks) === false;
    const untrustedFolders = (layers ?? []).flatMap(
      ({ name, disabledReason }) => (disabledReason && name.dotCodexFolder) || [],
    );
    return await use({ ...listing, version, hooksAreOff, untrustedFolders }, server);
  } finally {
    await server.close();
  }
}
