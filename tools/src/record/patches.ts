import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { patch, shell } from "@codex-kit/testing";
import { runTurn, withSandbox } from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { FILES_BEFORE, patchCases, SHELL_CASES } from "./patch-cases.js";
import { jsonLines, type Recorder, scrub } from "./recording.js";

/** Tool calls beside the files that they really changed. */
export const recordPatches: Recorder = (version) =>
  withSandbox({ codex: codexBinary(version) }, async (sandbox) => {
    const server = await sandbox.appServer();
    const cases = [
      ...Object.entries(patchCases(sandbox.project)).map(([name, input]) => ({
        name,
        tool: "apply_patch",
        input,
      })),
      ...Object.entries(SHELL_CASES).map(([name, input]) => ({ name, tool: "Bash", input })),
    ];
    const rows: object[] = [];
    for (const { name, tool, input } of cases) {
      for (const entry of readdirSync(sandbox.project))
        rmSync(join(sandbox.project, entry), { recursive: true });
      sandbox.write(FILES_BEFORE);
      // A login shell would lose the apply_patch helper from PATH.
      sandbox.model.play([tool === "Bash" ? shell(input, { login: false }) : patch(input)]);
      await runTurn(server, sandbox.project);
      const after = contents(sandbox.project);
      const changed = Object.keys({ ...FILES_BEFORE, ...after }).filter(
        (path) => after[path] !== FILES_BEFORE[path],
      );
      rows.push({ name, tool, input, changed: changed.sort() });
    }
    return {
      "cases.jsonl": scrub(jsonLines(rows), sandbox),
      "files-before.json": JSON.stringify(FILES_BEFORE),
    };
  });

function contents(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]),
  );
}
