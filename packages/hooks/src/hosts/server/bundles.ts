import { fs, paths } from "@codex-kit/protocol/internal";
import { bundleDigest } from "./contract.js";
import type { HookRequest } from "./request.js";
import { WorkerPool } from "./worker-pool.js";
import type { WorkerProcess } from "./worker-process.js";

/**
 * Keeps a pool of workers for each bundle. Codex starts the server even when no hook is trusted, so
 * a bundle is loaded only when a call names it.
 */
export class Bundles {
  readonly #pools = new Map<string, { version: string; pool: WorkerPool }>();
  readonly #startWorker: (request: HookRequest) => WorkerProcess;

  constructor(startWorker: (request: HookRequest) => WorkerProcess) {
    this.#startWorker = startWorker;
  }

  /** It throws if a bundle with a stable name is missing. */
  poolFor(request: HookRequest): WorkerPool {
    // A bundle that is named by its digest keeps working when git deletes its file. One with a
    // stable name follows its file, so that a rebuild takes effect at the next call.
    const version = request.sha256 ?? versionOnDisk(request.bundle);
    // Each new copy of a pinned hook lies in another folder, under the same name.
    const name = paths.basename(request.bundle);
    const known = this.#pools.get(name);
    if (known?.version === version) return known.pool;

    known?.pool.retire();
    const pool = new WorkerPool((current) => {
      refuseUnreviewedCode(current);
      return this.#startWorker(current);
    });
    this.#pools.set(name, { version, pool });
    return pool;
  }

  stop(): void {
    for (const { pool } of this.#pools.values()) pool.stop();
  }
}

function versionOnDisk(bundle: string): string {
  const stats = fs.statSync(bundle, { throwIfNoEntry: false });
  if (!stats) throw missingBundleError(bundle);
  return `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

function refuseUnreviewedCode({ bundle, sha256 }: HookRequest): void {
  if (sha256 === undefined) return;
  if (!fs.existsSync(bundle)) throw missingBundleError(bundle);
  if (bundleDigest(fs.readFileSync(bundle, "utf8")) === sha256) return;
  throw new Error(`${bundle} is not the code that was reviewed. Run codex-kit build`);
}

function missingBundleError(bundle: string): Error {
  return new Error(`${bundle} is missing. Run codex-kit doctor`);
}
