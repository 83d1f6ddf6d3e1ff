import { existsSync, lstatSync, mkdirSync, readlinkSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { writeFile } from "atomically";
import { lock } from "proper-lockfile";
import { UserError } from "../errors.js";
import { readIfFile } from "../files.js";
import { manifestPathFor } from "./manifest.js";
import { hasChanges, makePlan, type Plan, type Request, type Write } from "./plan.js";

/** How long the lock of a killed build holds others up. */
const STALE_LOCK_MS = 5000;
const LOCK_WAIT_MS = 60_000;
const WRITES_AT_ONCE = 32;

/** Carries out a request, and returns the plan that it followed. With nothing to change, it touches nothing. */
export async function install(request: Request): Promise<Plan> {
  const { hooksPath } = request.target;
  const stored = (): string => [hooksPath, manifestPathFor(hooksPath)].map(readIfFile).join("\0");
  const previewed = stored();
  const preview = makePlan(request);
  if (!hasChanges(preview)) return preview;
  mkdirSync(dirname(hooksPath), { recursive: true });
  const release = await waitForLock(hooksPath);
  try {
    // Another build may have finished since the preview.
    const plan = stored() === previewed ? preview : makePlan(request);
    for (const writes of plan.steps) {
      for (let start = 0; start < writes.length; start += WRITES_AT_ONCE) {
        const results = await Promise.allSettled(
          writes.slice(start, start + WRITES_AT_ONCE).map(writeAtomically),
        );
        for (const result of results) if (result.status === "rejected") throw result.reason;
      }
    }
    for (const path of plan.deletions) rmSync(path, { force: true });
    return plan;
  } finally {
    await release();
  }
}

async function waitForLock(path: string): Promise<() => Promise<void>> {
  // The library's own retries would also repeat errors that waiting cannot cure.
  for (let waited = 0; waited < LOCK_WAIT_MS; waited += 100) {
    try {
      return await lock(path, { realpath: false, stale: STALE_LOCK_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      await sleep(100);
    }
  }
  throw new UserError(`Another build has held ${path}.lock for a minute.`);
}

function writeAtomically({ path, text }: Write): Promise<void> {
  // The library follows a link only if its target exists.
  const dangles = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  // As a stream: given a string it writes once, and on a full disk would put half a file in place.
  return writeFile(
    dangles ? resolve(dirname(path), readlinkSync(path)) : path,
    Readable.from([text]),
  );
}
