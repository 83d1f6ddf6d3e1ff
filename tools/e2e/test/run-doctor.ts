import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { shell } from "@codex-kit/testing";
import { CLI } from "@codex-kit/tools/paths";

const NAMESPACE = ["--map-root-user", "--mount", "--propagation", "private"];
export const hasNamespaces = spawnSync("unshare", [...NAMESPACE, "true"]).status === 0;

/** With `etc`, the program sees that folder as /etc, in a mount namespace of its own. */
export function launch(project, [program, ...args], { etc, ...options }) {
  if (!etc) return project.run(program, args, options);
  const mount = ["sh", "-c", 'mount --bind "$0" /etc && exec "$@"', project.path(etc)];
  return project.run("unshare", [...NAMESPACE, ...mount, program, ...args], options);
}

export async function doctor(project, { flags = [], codex = project.codex, ...options } = {}) {
  const args = ["doctor", "--json", "--codex", codex, ...flags];
  const { status, stdout, stderr } = options.etc
    ? await launch(project, [process.execPath, CLI, ...args], options)
    : await project.cli(args, options);
  const report = JSON.parse(stdout);
  // Whether Node came from a version manager depends on the machine.
  const findings = report.findings.filter(({ code }) => code !== "node-from-version-manager");
  return { ...report, status, stderr, findings, codes: findings.map(({ code }) => code) };
}

export function commit(project) {
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Change the hooks");
}

/** Has the model try a command that the guard denies and a harmless one, and says what came of it. */
export async function outcomeOfTurn(
  project,
  { flags = [], codex = project.codex, ...options } = {},
) {
  const [denied, allowed] = ["denied", "allowed"].map((name) => `${options.cwd ?? "."}/${name}`);
  const steps = ["touch denied", "touch allowed"].map((line) => shell(line, { login: false }));
  project.sandbox.model.play(steps);
  const exec = [codex, "exec", ...flags, "--json", "--sandbox", "danger-full-access", "go"];
  const { stdout, stderr } = await launch(project, exec, options);
  const ran = [denied, allowed].filter((name) => project.has(name));
  for (const name of ran) rmSync(project.path(name));

  if (!stdout.includes('"turn.started"')) return "no session";
  if (ran.includes(denied)) return "unguarded";
  // Codex can refuse a command for reasons of its own.
  if (!stderr.includes("blocked by PreToolUse hook")) return "stopped by no hook";
  return ran.includes(allowed) ? "guarded" : "all denied";
}

export function serverNameIn(project, hooksPath) {
  return JSON.parse(project.read(hooksPath)).hooks.PreToolUse[0].hooks[0].server;
}

/** An MCP server that has no opinion on any call. */
export const SILENT_SERVER = `import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const serverInfo = { name: "silent", version: "1" };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    "tools/list": { tools: [] },
    "tools/call": { content: [] },
  }[method];
  const reply = result ? { result } : { error: { code: -32601, message: "Unknown method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}`;
