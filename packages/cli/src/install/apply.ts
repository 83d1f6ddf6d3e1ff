import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { manifestPathFor } from "@codex-kit/protocol/internal";
import { lock } from "proper-lockfile";
import { isInToolCall } from "../confirm.js";
import { UserError } from "../errors.js";
import { readIfFile } from "../files.js";
import { keepWhatRuns } from "./keep-running.js";
import { hasChanges, makePlan, type Plan } from "./plan.js";
import type { Request } from "./request.js";
import { writeAll } from "./write.js";

/** How long the lock of a killed build holds others up. */
const STALE_LOCK_MS = 5000;
const LOCK_WAIT_MS = 60_000;
const LOCK_RETRY_MS = 100;

/**
 * Carries out a request, and returns the plan that it followed. If there is nothing to change, it
 * touches nothing.
 *
 * @param beforeWriting - Runs at the last moment, and can call the build off by throwing.
 */
export async function install(
  request: Request,
  beforeWriting?: () => Promise<void>,
): Promise<Plan> {
  const { hooksPath } = request.target;
  const previewedText = storedText(hooksPath);
  const preview = makePlan(request);
  if (!hasChanges(preview)) return preview;
  if (isInToolCall()) keepWhatRuns(preview, request.target);

  mkdirSync(dirname(hooksPath), { recursive: true });
  const release = await waitForLock(hooksPath);
  try {
    // Another build may have finished since the preview.
    const plan = storedText(hooksPath) === previewedText ? preview : makePlan(request);
    await beforeWriting?.();
    for (const writes of plan.steps) await writeAll(writes);
    for (const path of plan.deletions) rmSync(path, { force: true });
    return plan;
  } finally {
    await release();
  }
}

function storedText(hooksPath: string): string {
  return [hooksPath, manifestPathFor(hooksPath)].map(readIfFile).join("\0");
}

/** proper-lockfile's own retries would also repeat errors that waiting cannot cure. */
async function waitForLock(path: string): Promise<() => Promise<void>> {
  for (let waited = 0; waited < LOCK_WAIT_MS; waited += LOCK_RETRY_MS) {
    try {
      return await lock(path, { realpath: false, stale: STALE_LOCK_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      await sleep(LOCK_RETRY_MS);
    }
  }
  throw new UserError(`Another build has held ${path}.lock for a minute.`);
}
