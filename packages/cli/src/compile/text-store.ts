import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHARACTERS_IN_MEMORY = 8_000_000;

/**
 * Holds a build's bundles until they are written. What does not fit in a fixed amount of memory
 * goes to a temporary file, so that a build's memory does not grow with the number of hooks.
 */
export class TextStore {
  #charactersInMemory = 0;
  #file: number | undefined;
  #fileSize = 0;

  /** Returns a function that gives the text back. */
  keep(text: string): () => string {
    if (this.#charactersInMemory + text.length > CHARACTERS_IN_MEMORY) {
      return this.#keepInFile(text);
    }
    this.#charactersInMemory += text.length;
    return () => text;
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #keepInFile(text: string): () => string {
    this.#file ??= openNamelessFile();
    const position = this.#fileSize;
    const size = Buffer.byteLength(text);
    appendFileSync(this.#file, text);
    this.#fileSize += size;
    return this.#readerAt(this.#file, position, size);
  }

  /** This is a method of its own so that the closure cannot hold on to the text. */
  #readerAt(file: number, position: number, size: number): () => string {
    return () => {
      const bytes = Buffer.alloc(size);
      readSync(file, bytes, 0, size, position);
      return bytes.toString();
    };
  }
}

/** A file with no name disappears with the process, however the process ends. */
function openNamelessFile(): number {
  const path = join(tmpdir(), `codex-kit-build-${randomUUID()}`);
  const file = openSync(path, "ax+", 0o600);
  unlinkSync(path);
  return file;
}
