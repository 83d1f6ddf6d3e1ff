import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Readable } from "node:stream";
import { writeFile } from "atomically";
import { plainText, readIfFile } from "../files.js";

const WRITES_AT_ONCE = 16;

/** A file to write. Its text is made on demand, so that a plan does not hold every bundle. */
export interface Write {
  path: string;
  text(): string;
}

export function textWrite(path: string, text: string): Write {
  return { path, text: () => text };
}

/** Line endings do not count, since git may have converted them. */
export function differsFromDisk({ path, text }: Write): boolean {
  const onDisk = readIfFile(path);
  return onDisk === undefined || plainText(onDisk) !== plainText(text());
}

/** Writes each file whole or not at all. If one fails, those beside it still finish first. */
export async function writeAll(writes: Write[]): Promise<void> {
  for (let start = 0; start < writes.length; start += WRITES_AT_ONCE) {
    const batch = writes.slice(start, start + WRITES_AT_ONCE);
    for (const result of await Promise.allSettled(batch.map(writeAtomically))) {
      if (result.status === "rejected") throw result.reason;
    }
  }
}

async function writeAtomically({ path, text }: Write): Promise<void> {
  // Given a string, `atomically` writes once, and on a full disk it would put half a file in place.
  const content = Readable.from([text()]);
  // Waiting for the disk is slow, and a hook still works if a power cut takes its source map.
  const fsync = !path.endsWith(".map");
  await writeFile(throughDanglingLink(path), content, { fsync });
}

/** `atomically` follows a link only if the link's target exists. */
function throughDanglingLink(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || existsSync(path)) return path;
  return resolve(dirname(path), readlinkSync(path));
}
