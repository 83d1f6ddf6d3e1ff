import { call, patch } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { searchTools } from "@codex-kit/tools/provoke";
import { MCP_CONFIG } from "@codex-kit/tools/record/exec-scenarios/tools";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import {
  bash,
  conversationIn,
  delegating,
  guarded,
  logOf,
  readyGuard,
  toolOutputs,
  untrustFirstEntry,
} from "./conversation.js";

const adding = (name) => `*** Begin Patch\n*** Add File: ${name}\n+text\n*** End Patch`;
const entriesOf = (project) => project.read(".codex/hooks.json");

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("raises no false alarm, wherever a call is made and whenever it ends", async () => {
    const project = await guarded(readyGuard("recommended()"), { version, config: MCP_CONFIG });
    const { tell, threadId, close } = await conversationIn(project);
    const turns = [
      await tell("Work.", [
        patch(adding("a.txt")),
        `apply_patch <<'END'\n${adding("b.txt")}\nEND`,
        searchTools("demo"),
        call("echo", { text: "hi" }, "mcp__demo"),
        bash("read line; echo got $line", { tty: true, yield_time_ms: 250 }),
      ]),
    ];
    const session_id = Number(/session ID (\d+)/.exec(toolOutputs(project).at(-1))[1]);
    turns.push(await tell("Finish it.", [call("write_stdin", { session_id, chars: "it\n" })]));
    expect(toolOutputs(project).at(-1)).toContain("got it");
    turns.push(await tell("Delegate.", delegating("Look.", [bash("touch by-child")])));

    const checksOfOutput = turns.map(({ hooks }) =>
      hooks.filter(({ event }) => event === "PostToolUse"),
    );
    expect(checksOfOutput.map(({ length }) => length > 0)).toEqual([true, true, true]);
    expect(checksOfOutput.flat().filter(({ status }) => status !== "completed")).toEqual([]);
    expect(["a.txt", "b.txt", "by-child"].filter((name) => !project.has(name))).toEqual([]);

    await close();
    project.sandbox.model.play([bash("echo resumed")]);
    await project.sandbox.run(["exec", "-s", "danger-full-access", "resume", threadId, "Again."]);
    expect(toolOutputs(project).at(-1)).toContain("resumed");
    expect(await logOf(project)).toEqual([]);
  });

  test("runs an observing guard through the same entries, and withholds nothing", async () => {
    const breaks = '[{ id: "bug", check() { throw new Error("A bug."); } }]';
    const project = await testProject({ "src/guard.ts": readyGuard("[]") }, { version });
    await project.build();
    const enforcingEntries = entriesOf(project);
    project.write({ "src/guard.ts": readyGuard(breaks, '{ mode: "observe" }') });
    await project.build();
    await project.trust();
    expect(entriesOf(project)).toBe(enforcingEntries);

    await project.exec(["echo first | rev"]);
    expect(toolOutputs(project)).toEqual([expect.stringContaining("tsrif")]);

    untrustFirstEntry(project);
    const { hooks } = await (await conversationIn(project)).tell("Go.", ["echo second | rev"]);
    expect(toolOutputs(project)).toEqual([expect.stringContaining("dnoces")]);
    expect(hooks.at(-1).systemMessage).toContain("did not check this call");
    expect(await logOf(project)).toEqual(["failed undefined", "unchecked guards.skipped"]);
  });
});
