import type { ModelRequest, ModelScript } from "./driver/model.js";
import { type SandboxOptions, withSandbox } from "./driver/sandbox.js";
import { runTurn, type TurnOptions, type TurnReport } from "./driver/turn.js";
import { copyProject, fileMarks } from "./project-copy.js";

/** What to run under real Codex. */
export interface CodexTurnOptions
  extends TurnOptions,
    Pick<SandboxOptions, "codex" | "config" | "env"> {
  /** The folder that holds `.codex/hooks.json`. Codex sees only a copy. */
  project: string;
  /** What the model tries, in order. After the last step it says "Done.". */
  steps: ModelScript;
  /** Names of files and folders to leave out of the copy, at any depth. Default: `["node_modules"]`. */
  exclude?: readonly string[];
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
 * Runs one turn of real Codex against a scripted model, with no account or network, on a throwaway copy of a project
 * whose hooks are all trusted. A command that no hook denies really runs, unconfined: keep it harmless.
 *
 * @example
 * const turn = await runCodexTurn({ project: ".", steps: [shell("touch .env")] });
 * assert.equal(turn.hooks[0].status, "blocked");
 * assert.deepEqual(turn.changedFiles, []);
 */
export function runCodexTurn(options: CodexTurnOptions): Promise<CodexTurn> {
  const { codex, config, env, project, steps, exclude = ["node_modules"] } = options;
  return withSandbox({ codex, config, env }, async (sandbox) => {
    const copy = copyProject(project, sandbox, exclude);
    const before = fileMarks(copy);
    const server = await sandbox.appServer();
    const { hooks, warnings, errors } = await server.listHooks(copy);
    await server.trust(hooks);
    sandbox.model.play(steps);
    const report = await runTurn(server, copy, options);
    await server.close();
    const after = fileMarks(copy);
    const { requests } = sandbox.model;
    const told = requests.at(-1)?.input ?? [];
    const noHooks =
      hooks.length === 0 ? [`Codex found no hooks in ${project}. Are they built?`] : [];
    return {
      ...report,
      toolResults: told
        .filter(({ type }) => type.endsWith("_call_output"))
        .map(({ output }) => textIn(output)),
      modelSaw: textIn(told.map(({ content, output }) => content ?? output)),
      requests,
      changedFiles: [...new Set([...before.keys(), ...after.keys()])]
        .filter((path) => before.get(path) !== after.get(path))
        .sort(),
      warnings: [...warnings, ...errors.map(({ message }) => message), ...noHooks],
    };
  });
}

function textIn(content: unknown): string {
  if (Array.isArray(content)) return content.map(textIn).filter(Boolean).join("\n");
  return typeof content === "string" ? content : (Object(content).text ?? "");
}
