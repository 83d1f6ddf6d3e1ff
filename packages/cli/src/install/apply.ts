import { existsSync, lstatSync, mkdirSync, readlinkSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Readable } from "node:stream";
import { writeFile } from "atomically";
import { lock } from "proper-lockfile";
import { UserError } from "../errors.js";
import { hasChanges, makePlan, type Plan, type Request, type Write } from "./plan.js";

/** How long the lock of a killed build holds others up. */
const STALE_LOCK_MS = 5000;
const WRITES_AT_ONCE = 32;

/** Carries out a request, and returns the plan that it followed. With nothing to change, it touches nothing. */
export async function install(request: Request): Promise<Plan> {
  const preview = makePlan(request);
  if (!hasChanges(preview)) return preview;
  const { hooksPath } = request.target;
  mkdirSync(dirname(hooksPath), { recursive: true });
  const retries = { retries: 600, factor: 1, minTimeout: 100 };
  const release = await lock(hooksPath, { realpath: false, stale: STALE_LOCK_MS, retries: 0 })
    .catch((error) =>
      error.code === "ELOCKED"
        ? lock(hooksPath, { realpath: false, stale: STALE_LOCK_MS, retries })
        : Promise.reject(error),
    )
    .catch((error) =>
      Promise.reject(
        error.code === "ELOCKED" ? new UserError(`Another build has held ${hooksPath}.lock for a minute.`) : error,
      ),
    );
  try {
    // Another build may have finished since the preview.
    const plan = makePlan(request);
    for (const writes of plan.steps) {
      for (let start = 0; start < writes.length; start += WRITES_AT_ONCE) {
        const results = await Promise.allSettled(writes.slice(start, start + WRITES_AT_ONCE).map(writeAtomically));
        for (const result of results) if (result.status === "rejected") throw result.reason;
      }
    }
    for (const path of plan.deletions) rmSync(path, { force: true });
    return plan;
  } finally {
    await release();
  }
}

function writeAtomically({ path, text }: Write): Promise<void> {
  // The library follows a link only if its target exists.
  const dangles = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  // As a stream: given a string it writes once, and on a full disk would put half a file in place.
  return writeFile(dangles ? resolve(dirname(path), readlinkSync(path)) : path, Readable.from([text]));
}
