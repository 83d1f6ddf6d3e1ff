// `npm run record [-- KIND...]` writes fixtures/ again from the real Codex binaries.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CODEX_VERSIONS } from "./codex.js";
import { FIXTURES } from "./paths.js";
import { recordExec } from "./record/exec.js";
import { recordHookInputs } from "./record/hook-inputs.js";
import { recordPatches } from "./record/patches.js";
import type { Recorder } from "./record/recording.js";
import { recordSessions } from "./record/sessions.js";
import { recordVerdicts } from "./record/verdicts.js";

const recorders: Record<string, Recorder> = {
  exec: recordExec,
  "hook-inputs": recordHookInputs,
  patches: recordPatches,
  sessions: recordSessions,
  verdicts: recordVerdicts,
};

async function record(kind: string, version: string): Promise<void> {
  const recorder = recorders[kind];
  if (!recorder) {
    const known = Object.keys(recorders).join(", ");
    throw new Error(`No recorder is named "${kind}". Choose from ${known}.`);
  }
  const files = Object.entries(await recorder(version));
  const folder = join(FIXTURES, version, kind);
  rmSync(folder, { recursive: true, force: true });
  for (const [name, content] of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  console.log(`fixtures/${version}/${kind}: ${files.length} files`);
}

const chosen = process.argv.slice(2);
const kinds = chosen.length > 0 ? chosen : Object.keys(recorders);
for (const kind of kinds) {
  await Promise.all(CODEX_VERSIONS.map((version) => record(kind, version)));
}
