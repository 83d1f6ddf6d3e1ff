import { fs, paths } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";

/** The file that a logger and its children append to. It opens at the first line. */
export class LogFile {
  #descriptor: number | undefined;

  append(path: string, line: string): void {
    this.#descriptor ??= open(path);
    fs.writeSync(this.#descriptor, `${line}\n`);
  }

  close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function open(path: string): number {
  const { O_WRONLY, O_APPEND, O_CREAT, O_NONBLOCK } = fs.constants;
  makeFolder(paths.dirname(path));
  // Without O_NONBLOCK, a named pipe that has no reader would hang the hook.
  return fs.openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK, 0o600);
}
