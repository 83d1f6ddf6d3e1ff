import type { Sandbox } from "@codex-kit/testing/driver";

/** Runs one Codex version, and returns the content of each fixture by file name. */
export type Recorder = (version: string) => Promise<Record<string, string>>;

/** Swaps the throwaway folder for a fixed one. Nothing else in a recording is edited. */
export function scrub(text: string, sandbox: Sandbox): string {
  return text
    .replaceAll(`${sandbox.root}/home`, "/home/user")
    .replaceAll(sandbox.root, "/home/user");
}

export function jsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** A hooks.json with one group for each event. */
export function hooksJson(commands: Record<string, string>): string {
  const hooks: Record<string, object[]> = {};
  for (const [event, command] of Object.entries(commands)) {
    hooks[event] = [{ hooks: [{ type: "command", command }] }];
  }
  return JSON.stringify({ hooks });
}
