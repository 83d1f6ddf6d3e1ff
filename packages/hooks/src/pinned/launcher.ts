// The script that a pinned entry starts. It names the code that runs for every entry of its hook,
// so replacing this one file replaces them all at the same moment.
import type { HookEventName } from "@codex-kit/protocol";
import { attempt } from "@codex-kit/protocol/internal";

/** Trusted entries hold this name, so it can never change. */
export const LAUNCHER_FILE = "start.cjs";

const FORMAT_VERSION = 1;
/** One call may be a patch, and leave all the code that reads commands out of the cache. */
const CALLS_THAT_FILL_CACHE = 4;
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
  const fault = entry ? "is damaged" : "is from before this entry";
  fs.writeSync(2, "The pinned copy " + fault + ". Run codex-kit trust, or delete " + __dirname + ".\\n");
  process.exit(1);
}

process.argv = [process.execPath, bundle];
const url = require("url").pathToFileURL(bundle).href;
if (entry.isScript) runAsScript();
else import(url);

function runAsScript() {
  const cacheFile = bundle + "." + process.version + "." + process.arch + ".cache";
  const { cachedData, calls } = readCache(cacheFile);
  const code = '(async () => {"use strict";' + text + "\\n})";
  const script = new (require("vm").Script)(code, { filename: url, cachedData });

  // At the end of a call, the cache also holds the functions that the call needed.
  const earlierCalls = script.cachedDataRejected === false ? calls : 0;
  if (earlierCalls < ${CALLS_THAT_FILL_CACHE}) {
    process.on("exit", () => writeCache(cacheFile, script.createCachedData(), earlierCalls + 1));
  }
  script.runInThisContext()();
}

// The file's first byte counts the calls that filled it. V8 does not notice a damaged cache, so
// the rest holds it twice.
function readCache(file) {
  const stored = readIfThere(file);
  if (!stored) return {};
  const middle = (stored.length + 1) / 2;
  const cachedData = stored.subarray(1, middle);
  return cachedData.equals(stored.subarray(middle)) ? { cachedData, calls: stored[0] } : {};
}

function writeCache(file, cachedData, calls) {
  const draft = file + "." + process.pid;
  try {
    fs.writeFileSync(draft, Buffer.concat([Buffer.of(calls), cachedData, cachedData]));
    fs.renameSync(draft, file);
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
