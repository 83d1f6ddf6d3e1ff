// What lies at a path. Nothing here follows a link, or opens a FIFO or a device.
import type { Stats } from "node:fs";
import { errorCode, fs } from "@codex-kit/protocol/internal";
import { Obstacle } from "./obstacle.js";

/** A file, a link or a folder. */
export interface Entry {
  /** Absolute, with no link among its folders. */
  path: string;
  kind: "file" | "link" | "folder";
  mode: number;
  size: number;
  /** When it last changed, in milliseconds since 1970. */
  changedAt: number;
}

const PERMISSION_BITS = 0o777;
/** What Node puts into a name in the place of bytes that are not UTF-8. */
const REPLACEMENT_CHARACTER = "\ufffd";

/** Undefined if nothing is there, or only something with no content of its own, such as a FIFO. */
export function entryAt(path: string): Entry | undefined {
  const stats = statsOf(path);
  if (!stats) {
    if (path.includes(REPLACEMENT_CHARACTER)) throw new Obstacle(`${path} is not a UTF-8 name`);
    return undefined;
  }
  const kind = kindOf(stats);
  const { mode, size, ctimeMs } = stats;
  return kind && { path, kind, mode: mode & PERMISSION_BITS, size, changedAt: ctimeMs };
}

function kindOf(stats: Stats): Entry["kind"] | undefined {
  if (stats.isFile()) return "file";
  if (stats.isSymbolicLink()) return "link";
  return stats.isDirectory() ? "folder" : undefined;
}

function statsOf(path: string): Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    // A command under sudo may reach what we cannot. Any other error says that no file is there.
    if (errorCode(error) === "EACCES") throw error;
    return undefined;
  }
}

/**
 * The bytes of a file, or of the path that a link holds.
 *
 * @param space A buffer to read into if the file fits. That spares an allocation for each file.
 */
export function contentOf({ path, kind, size }: Entry, space?: Buffer): Buffer {
  if (kind === "link") return fs.readlinkSync(path, "buffer");
  // These flags matter only if a link or a FIFO has taken the file's place since we looked.
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const descriptor = fs.openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    // A read at a position leaves the file's own position at the start.
    const fits =
      space && size < space.length && fs.readSync(descriptor, space, 0, size + 1, 0) === size;
    return fits ? space.subarray(0, size) : fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined if another program has deleted what is read since we looked, so that nothing is lost. */
export function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export function isSameFile(first: Entry, second: Entry): boolean {
  const looksSame =
    first.kind === second.kind && first.mode === second.mode && first.size === second.size;
  return looksSame && first.kind !== "folder" && contentOf(first).equals(contentOf(second));
}

/** A hash in hex. Node's module is loaded only now, since most calls need none. */
export function digest(algorithm: "sha1" | "sha256", data: string | Buffer): string {
  return process.getBuiltinModule("node:crypto").hash(algorithm, data);
}
