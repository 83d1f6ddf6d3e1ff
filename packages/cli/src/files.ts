import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { findUpSync } from "find-up";

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function readIfFile(path: string): string | undefined {
  return isFile(path) ? readFileSync(path, "utf8") : undefined;
}

/** Makes a folder that the caller must delete, and returns its real path. */
export function makeTemporaryFolder(purpose: string): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `codex-kit-${purpose}-`)));
}

/** The nearest folder, from this one upwards, that holds a file or a folder of this name. */
export function findUp(folder: string, name: string): string | undefined {
  const found = findUpSync(name, { cwd: folder, type: "both" });
  return found && dirname(found);
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** A relative path that is spelled the same on every platform, for the files that we store. */
export function portablePath(from: string, to: string): string {
  return withSlashes(relative(from, to));
}

/** Removes the byte order mark and the CRLF that git and editors add to text on Windows. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** A short hash of some texts, which does not depend on their line endings. */
export function digest(...texts: string[]): string {
  const joined = texts.map(plainText).join("\0");
  return createHash("sha256").update(joined).digest("hex").slice(0, 16);
}

/**
 * Decodes in the encoding that a byte order mark names, or else as UTF-8. It throws on bytes that
 * are not text in that encoding.
 */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
}
