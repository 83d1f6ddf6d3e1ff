// The script that a pinned entry starts. It names the code that runs for every entry of its hook,
// so replacing this one file replaces them all at the same moment.
import type { HookEventName } from "@codex-kit/protocol";
import { attempt } from "@codex-kit/protocol/internal";

/** Trusted entries hold this name, so it can never change. */
export const LAUNCHER_FILE = "start.cjs";

const FORMAT_VERSION = 1;
const RECORD_LINE = /^const copy = (.*);$/m;

/** What a launcher knows of its copy. It is a stored format. */
export interface CopyRecord {
  /** The folder of the bundles, which lies beside the launcher. */
  folder: string;
  digest: string;
  /** `length` is that of the bundle's text. */
  entries: Partial<Record<HookEventName, { name: string; length: number; isScript: boolean }>>;
}

/**
 * It is CommonJS, and runs a bundle as a script where it can, because Node then starts sooner and
 * V8 can reuse the code that it compiled in an earlier call.
 */
const LAUNCHER_CODE = `
const fs = require("fs");
const path = require("path");

const entry = copy.entries[process.argv[2]];
const bundle = entry && path.join(__dirname, copy.folder, entry.name);
const text = readIfThere(bundle)?.toString();
if (!entry || text?.length !== entry.length) {
  fs.writeSync(2, "The pinned copy is damaged. Run codex-kit trust, or delete " + __dirname + ".\\n");
  process.exit(1);
}

process.argv = [process.execPath, bundle];
const url = require("url").pathToFileURL(bundle).href;
if (entry.isScript) runAsScript();
else import(url);

function runAsScript() {
  // V8 does not notice a damaged cache, so the file holds it twice.
  const cacheFile = bundle + "." + process.version + "." + process.arch + ".cache";
  const stored = readIfThere(cacheFile) ?? Buffer.alloc(0);
  const half = stored.subarray(0, stored.length / 2);
  const isIntact = half.length > 0 && half.equals(stored.subarray(half.length));

  const code = '(async () => {"use strict";' + text + "\\n})";
  const options = { filename: url, cachedData: isIntact ? half : undefined };
  const script = new (require("vm").Script)(code, options);
  // At the end of a call, the cache also holds the functions that the call needed.
  if (script.cachedDataRejected !== false) process.on("exit", () => keep(script, cacheFile));
  script.runInThisContext()();
}

function keep(script, cacheFile) {
  const cache = script.createCachedData();
  const draft = cacheFile + "." + process.pid;
  try {
    fs.writeFileSync(draft, Buffer.concat([cache, cache]));
    fs.renameSync(draft, cacheFile);
  } catch {
    // Without a cache, the next call is only slower.
  }
}

function readIfThere(file) {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}
`;

export function launcherText(record: CopyRecord): string {
  return [
    "// Written by codex-kit. It starts the approved copy of a hook, which `codex-kit trust` replaces.",
    `const copy = ${JSON.stringify({ version: FORMAT_VERSION, ...record })};`,
    LAUNCHER_CODE,
    "// End.\n",
  ].join("\n");
}

/** It is undefined for a launcher that is cut short or overwritten. */
export function recordIn(launcher: string): CopyRecord | undefined {
  if (!launcher.endsWith("// End.\n")) return undefined;
  const record = attempt(() => JSON.parse(RECORD_LINE.exec(launcher)?.[1] ?? ""));
  return record?.version === FORMAT_VERSION ? record : undefined;
}
