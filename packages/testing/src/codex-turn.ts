import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { hasPermissionProfile } from "@codex-kit/hooks/internal";
import type { HookListing } from "@codex-kit/protocol/internal";
import type { ModelRequest, ModelScript } from "./driver/model.js";
import { type SandboxOptions, withSandbox } from "./driver/sandbox.js";
import { runTurn, type TurnOptions, type TurnReport } from "./driver/turn.js";
import { changedFiles, snapshotFiles } from "./file-snapshot.js";
import { copyProject } from "./project-copy.js";

/** The steps have a temporary folder of their own. `/tmp` may hold the user's files, or the project. */
const OWN_TEMPORARY_FOLDER = "sandbox_workspace_write.exclude_slash_tmp=true";

/** What to run under real Codex. */
export interface CodexTurnOptions
  extends Omit<TurnOptions, "threadId">,
    Pick<SandboxOptions, "codex" | "config" | "env"> {
  /** The folder that holds `.codex/hooks.json`. Codex sees only a copy. */
  project: string;
  /** What the model tries, in order. After the last step it says "Done.". */
  steps: ModelScript;
  /** Names of files and folders to leave out of the copy, at any depth. Default: `["node_modules"]`. */
  exclude?: readonly string[];
  /**
   * Whether the copy leaves out what git ignores, such as `.env`, apart from built hooks. By default
   * it does, and outside a repository it leaves out secret files. `true` demands a repository.
   */
  excludeGitIgnored?: boolean;
}

/** What happened in a turn under real Codex. */
export interface CodexTurn extends TurnReport {
  /** What the model was told of each tool call, in order. A denied call's result holds the reason. */
  toolResults: string[];
  /** All the text of the model's last request, hooks' context included. */
  modelSaw: string;
  requests: ModelRequest[];
  /** The files that were added, changed or deleted in the copy, relative to it and sorted. */
  changedFiles: string[];
  /** Why Codex left hooks out, if it did. */
  warnings: string[];
}

/**
 * Runs one turn of real Codex against a scripted model, with no account or network, on a throwaway
 * copy of a project whose hooks are all trusted. The copy leaves out what git ignores, such as
 * `.env`. A command that no hook denies really runs, in Codex's sandbox.
 *
 * @example
 * const turn = await runCodexTurn({ project: ".", steps: [shell("git push --force")] });
 * assert.equal(turn.hooks[0].status, "blocked");
 * assert.deepEqual(turn.changedFiles, []);
 */
export function runCodexTurn(options: CodexTurnOptions): Promise<CodexTurn> {
  const { codex, config = [], env, project, steps } = options;
  const { exclude = ["node_modules"], excludeGitIgnored } = options;
  return withSandbox({ codex, config: [OWN_TEMPORARY_FOLDER, ...config], env }, async (sandbox) => {
    const copy = copyProject(project, sandbox, { names: exclude, gitIgnored: excludeGitIgnored });
    const before = snapshotFiles(copy);
    // A profile may deny the saves. In a temporary folder, Codex fails on a denied path that is missing.
    mkdirSync(join(sandbox.codexHome, "codex-kit/saved"), { recursive: true, mode: 0o700 });

    const server = await sandbox.appServer();
    const listing = await server.listHooks(copy);
    await server.trust(listing.hooks);
    sandbox.model.play(steps);
    const hasProfile =
      hasPermissionProfile(copy, sandbox.codexHome) ||
      config.some((setting) => setting.startsWith("default_permissions"));
    const confinement = hasProfile ? "configured" : "workspace-write";
    const report = await runTurn(server, copy, {
      ...options,
      sandbox: options.sandbox ?? (options.approvals ? "read-only" : confinement),
    });
    await server.close();

    const { requests } = sandbox.model;
    const conversation = requests.at(-1)?.input ?? [];
    const toolOutputs = conversation.filter(({ type }) => type.endsWith("_call_output"));
    return {
      ...report,
      toolResults: toolOutputs.map(({ output }) => textIn(output)),
      modelSaw: textIn(conversation.map(({ content, output }) => content ?? output)),
      requests,
      changedFiles: changedFiles(before, snapshotFiles(copy)),
      warnings: warningsIn(listing, project),
    };
  });
}

function warningsIn({ hooks, warnings, errors }: HookListing, project: string): string[] {
  const all = [...warnings, ...errors.map(({ message }) => message)];
  if (hooks.length === 0) all.push(`Codex found no hooks in ${project}. Are they built?`);
  return all;
}

/** The content of a message or a tool's output is a string, a part with `text`, or a list of those. */
function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  if (Array.isArray(content)) return content.map(textIn).filter(Boolean).join("\n");
  if (typeof content === "object" && content !== null && "text" in content) {
    return textIn(content.text);
  }
  return "";
}
