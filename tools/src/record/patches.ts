import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { patch, shell } from "@codex-kit/testing";
import { type AppServer, runTurn, type Sandbox, withSandbox } from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { FILES_BEFORE, patchCases, SHELL_CASES } from "./patch-cases.js";
import { jsonLines, type Recorder, scrub } from "./recording.js";

interface ToolCall {
  name: string;
  tool: "apply_patch" | "Bash";
  input: string;
}

/** Records each tool call with the files that it really changed. */
export const recordPatches: Recorder = (version) =>
  withSandbox({ codex: codexBinary(version) }, async (sandbox) => {
    const server = await sandbox.appServer();
    const calls = [
      ...callsOf("apply_patch", patchCases(sandbox.project)),
      ...callsOf("Bash", SHELL_CASES),
    ];
    const rows: object[] = [];
    for (const call of calls) {
      const changed = await filesChangedBy(call, sandbox, server);
      rows.push({ ...call, changed });
    }
    return {
      "cases.jsonl": scrub(jsonLines(rows), sandbox),
      "files-before.json": JSON.stringify(FILES_BEFORE),
    };
  });

function callsOf(tool: ToolCall["tool"], inputByName: Record<string, string>): ToolCall[] {
  return Object.entries(inputByName).map(([name, input]) => ({ name, tool, input }));
}

async function filesChangedBy(
  { tool, input }: ToolCall,
  sandbox: Sandbox,
  server: AppServer,
): Promise<string[]> {
  for (const name of readdirSync(sandbox.project)) {
    rmSync(join(sandbox.project, name), { recursive: true });
  }
  sandbox.write(FILES_BEFORE);

  // A login shell would lose the apply_patch helper from PATH.
  const step = tool === "Bash" ? shell(input, { login: false }) : patch(input);
  sandbox.model.play([step]);
  await runTurn(server, sandbox.project);

  const filesAfter = readFiles(sandbox.project);
  const paths = Object.keys({ ...FILES_BEFORE, ...filesAfter });
  return paths.filter((path) => filesAfter[path] !== FILES_BEFORE[path]).sort();
}

/** The text of each file under a folder, by its relative path. */
function readFiles(folder: string): Record<string, string> {
  const files: Record<string, string> = {};
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    files[relative(folder, path)] = readFileSync(path, "utf8");
  }
  return files;
}
