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

for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(recorders)) {
  const recorder = recorders[kind];
  if (!recorder)
    throw new Error(
      `No recorder is named "${kind}". Choose from ${Object.keys(recorders).join(", ")}.`,
    );
  await Promise.all(
    CODEX_VERSIONS.map(async (version) => {
      const files = Object.entries(await recorder(version));
      const folder = join(FIXTURES, version, kind);
      rmSync(folder, { recursive: true, force: true });
      for (const [name, content] of files) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
      }
      console.log(`fixtures/${version}/${kind}: ${files.length} files`);
    }),
  );
}
