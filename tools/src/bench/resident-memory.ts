// Shows whether the resident server and its worker grow over a very long thread.
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { RESIDENT_HOOK_KEY } from "@codex-kit/hooks/internal";
import { bashInput } from "@codex-kit/testing";
import type { Project } from "../project.js";
import { BARE_ENV, show } from "./measure.js";
import { ownSamples } from "./rules-commands.js";

const CHECKPOINTS = [10_000, 25_000, 50_000, 75_000, 100_000];

/** The resident memory of a process and its children. */
function megabytesHeldBy(serverId: number | undefined): number {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  let total = 0;
  for (const row of table.trim().split("\n")) {
    const [id, parentId, kibibytes = 0] = row.trim().split(/\s+/).map(Number);
    if (id === serverId || parentId === serverId) total += (kibibytes * 1024) / 1e6;
  }
  return total;
}

/** Takes a project that was built with `--resident`, and calls its server as Codex would. */
export async function benchResidentMemory(project: Project): Promise<void> {
  const cwd = project.path();
  const [entry] = JSON.parse(project.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks;
  const samples = [...ownSamples("ordinary"), ...ownSamples("mistakes")];
  const server = spawn(process.execPath, [".codex/bin/codex-kit.server.mjs"], {
    cwd,
    env: BARE_ENV,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

  async function nextReply(): Promise<string> {
    const { value, done } = await lines.next();
    if (done) throw new Error("The server ended.");
    return value || nextReply();
  }

  async function call(id: number): Promise<void> {
    // No two lines are the same, so that a cache of them would show as growth.
    const command = `echo ${id}; ${samples[id % samples.length]?.command}`;
    const description = { [RESIDENT_HOOK_KEY]: entry.input[RESIDENT_HOOK_KEY] };
    const params = {
      name: entry.tool,
      arguments: { ...description, ...bashInput(command, { cwd }) },
    };
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`);
    const reply = await nextReply();
    const hasFailed = !JSON.parse(reply).result || reply.includes("guard.ts failed");
    if (hasFailed) throw new Error(`The server answered ${reply}`);
  }

  try {
    const memory: Record<string, number> = {};
    let calls = 0;
    for (const checkpoint of CHECKPOINTS) {
      while (calls < checkpoint) await call(calls++);
      memory[`after ${calls.toLocaleString("en-US")} calls`] = megabytesHeldBy(server.pid);
    }
    show("The server and its worker", "MB", memory, "after 10,000 calls");
  } finally {
    server.kill();
  }
}
