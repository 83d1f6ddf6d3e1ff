import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENT_NAMES, type HookAnswer, type HookEventName } from "@codex-kit/protocol";
import {
  type AppServer,
  type Sandbox,
  type TurnReport,
  withSandbox,
} from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { PROVOKE_CONFIG, provoke } from "../provoke.js";
import { hooksJson, jsonLines, type Recorder } from "./recording.js";
import { verdictCases } from "./verdict-cases.js";

/**
 * A hook that gives the answer held in the files `out`, `err` and `code`. It then deletes `code`
 * and stays silent, because a Stop hook that always blocked would never let the turn end.
 */
const REPLAY =
  "cat >/dev/null; [ -e code ] || exit 0; cat out; cat err >&2; read c <code; rm code; exit $c";

/** The files that the model's command, and a hook's rewrite of it, would create. */
const MARKER_FILES = ["ran", "rewritten"];

/** The texts that the cases offer as context, as they would stand in a request's JSON. */
const CONTEXT_TEXT = /"(CONTEXT|hello)"/;

/** The fields that we read from the app server's notifications. Each method has only its own. */
interface ReportedParams {
  run: { status: string; entries: unknown };
  thread: { id: string };
}

/** Records, for each event, the answers of a hook with what Codex made of them. */
export const recordVerdicts: Recorder = async (version) => {
  const files: Record<string, string> = {};
  for (const event of HOOK_EVENT_NAMES) {
    const rows = await recordEvent(version, event);
    if (rows.length > 0) files[`${event}.jsonl`] = jsonLines(rows);
  }
  return files;
};

function recordEvent(version: string, event: HookEventName): Promise<object[]> {
  return withSandbox({ codex: codexBinary(version), config: PROVOKE_CONFIG }, async (sandbox) => {
    sandbox.write({ ".codex/hooks.json": hooksJson({ [event]: REPLAY }) });
    const server = await sandbox.appServer();
    const { hooks } = await server.listHooks(sandbox.project);
    // An older Codex does not have every event.
    if (hooks.length === 0) return [];
    await server.trust(hooks);
    const rows: object[] = [];
    for (const [name, given] of Object.entries(verdictCases(event))) {
      const answer = { stdout: "", stderr: "", exitCode: 0, ...given };
      const outcome = await tryAnswer(event, answer, sandbox, server);
      rows.push({ name, answer, ...outcome });
    }
    return rows;
  });
}

/** Has the hook give this answer in a new thread, and returns what Codex reported and did. */
async function tryAnswer(
  event: HookEventName,
  answer: HookAnswer,
  sandbox: Sandbox,
  server: AppServer,
): Promise<object> {
  sandbox.write({ out: answer.stdout, err: answer.stderr, code: `${answer.exitCode}\n` });
  for (const name of MARKER_FILES) rmSync(join(sandbox.project, name), { force: true });

  let threadId: string | undefined;
  let reported: ReportedParams["run"] | null = null;
  const unlisten = server.listen(({ method, params }) => {
    if (method === "thread/started") threadId ??= (params as ReportedParams).thread.id;
    if (method === "hook/completed") {
      const { status, entries } = (params as ReportedParams).run;
      reported ??= { status, entries };
    }
  });
  const turn = await provoke(event, sandbox, server);
  // Archiving ends the session while the server can still report on SessionEnd.
  await server.request("thread/archive", { threadId });
  unlisten();
  return { reported, effects: effectsOf(turn, sandbox) };
}

function effectsOf(turn: TurnReport, { project, model }: Sandbox): object {
  const exists = (name: string): boolean => existsSync(join(project, name));
  const conversations = model.requests.map(({ input }) => input);
  return {
    hookRan: !exists("code"),
    turn: turn.status,
    ran: MARKER_FILES.filter(exists),
    userAsked: turn.approvalRequests > 0,
    modelRequests: model.requests.length,
    contextReachedModel: CONTEXT_TEXT.test(JSON.stringify(conversations)),
  };
}
