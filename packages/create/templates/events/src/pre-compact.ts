import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { preCompactHook, preCompactOutput } from "@codex-kit/hooks";
import { dataFolder } from "./lib/journal.js";

// Saves the transcript as it stands before Codex summarises the conversation.
export default preCompactHook({ timeout: 10_000 }, ({ transcript_path, trigger }) => {
  if (!transcript_path) return;
  try {
    copyFileSync(transcript_path, join(dataFolder(), basename(transcript_path)));
  } catch (error) {
    const message = `The transcript could not be saved: ${error}`;
    // A manual compaction can wait. Stopping an automatic one would end the turn.
    if (trigger === "manual") return preCompactOutput({ continue: false, stopReason: message });
    return preCompactOutput({ systemMessage: message });
  }
});
