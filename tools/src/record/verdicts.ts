import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENT_NAMES, type HookEventName } from "@codex-kit/protocol";
import { withSandbox } from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { PROVOKE_CONFIG, provoke } from "../provoke.js";
import { hooksJson, jsonLines, type Recorder } from "./recording.js";
import { verdictCases } from "./verdict-cases.js";

// Answers once and then stays silent, or a blocking Stop would never end.
const REPLAY =
  "cat >/dev/null; [ -e code ] || exit 0; cat out; cat err >&2; read c <code; rm code; exit $c";

/** For each event, hook answers beside what Codex made of them. */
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
    if (hooks.length === 0) return [];
    await server.trust(hooks);
    const rows: object[] = [];
    for (const [name, given] of Object.entries(verdictCases(event))) {
      const answer = { stdout: "", stderr: "", exitCode: 0, ...given };
      sandbox.write({ out: answer.stdout, err: answer.stderr, code: `${answer.exitCode}\n` });
      const reported: unknown[] = [];
      let threadId: string | undefined;
      const unlisten = server.listen(({ method, params }) => {
        const { run, thread } = (params ?? {}) as {
          run: { status: string; entries: unknown };
          thread: { id: string };
        };
        if (method === "thread/started") threadId ??= thread.id;
        if (method === "hook/completed")
          reported.push({ status: run.status, entries: run.entries });
      });
      const turn = await provoke(event, sandbox, server);
      // Archiving ends the session while the server can still report on SessionEnd.
      await server.request("thread/archive", { threadId });
      unlisten();
      const ran = ["ran", "rewritten"].filter((marker) =>
        existsSync(join(sandbox.project, marker)),
      );
      for (const marker of ran) rmSync(join(sandbox.project, marker));
      const effects = {
        hookRan: !existsSync(join(sandbox.project, "code")),
        turn: turn.status,
        ran,
        userAsked: turn.approvalRequests > 0,
        modelRequests: sandbox.model.requests.length,
        contextReachedModel: /"(CONTEXT|hello)"/.test(
          JSON.stringify(sandbox.model.requests.map(({ input }) => input)),
        ),
      };
      rows.push({ name, answer, reported: reported[0] ?? null, effects });
    }
    return rows;
  });
}
