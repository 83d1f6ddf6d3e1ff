import { fs } from "@codex-kit/protocol/internal";
import { openCapture, readCapture } from "./capture.js";
import { readStdin, writeAll } from "./pipes.js";

const STDOUT = 1;
const STDERR = 2;

/**
 * Takes the process's stdio away from the hook. Whatever the hook, a dependency or a child process
 * prints goes to a capture file, so it can neither get into the answer nor hold Codex's pipes open.
 */
export class Stdio {
  readonly #capture = openCapture();
  readonly #stdout = makePrivate(STDOUT, this.#capture);
  readonly #stderr = makePrivate(STDERR, this.#capture);
  #input = "";
  #inputFailure: { error: unknown } | undefined;

  constructor() {
    // Stdin is read now, before a dependency can take it. A failure belongs to the "read" phase.
    try {
      this.#input = readStdin();
    } catch (error) {
      this.#inputFailure = { error };
    }
  }

  /** The text of stdin. It throws if that could not be read. */
  input(): string {
    if (this.#inputFailure) throw this.#inputFailure.error;
    return this.#input;
  }

  /** What has been printed so far. */
  printed(): string {
    return readCapture(this.#capture);
  }

  writeStdout(text: string): void {
    writeAll(this.#stdout, text);
  }

  writeStderr(text: string): void {
    if (text === "") return;
    try {
      writeAll(this.#stderr, text);
    } catch {
      // There is nowhere left to report this, and stdout or the exit code may still get through.
    }
  }
}

/**
 * Fills descriptors 0, 1 and 2 again if the hook has closed them. Otherwise Node would abort as it
 * exits, and the next file to be opened would get what is printed.
 */
export function refillStdio(): void {
  try {
    let descriptor: number;
    // Each new descriptor takes the lowest free number.
    do {
      descriptor = fs.openSync("/dev/null", "r+");
    } while (descriptor <= STDERR);
    fs.closeSync(descriptor);
  } catch {
    // Windows has no /dev/null.
  }
}

/** Returns a private copy of stdout or stderr, and puts the capture file in its place. */
function makePrivate(descriptor: typeof STDOUT | typeof STDERR, capture: number): number {
  const copy = reopen(descriptor);
  if (copy === undefined) {
    divertStream(descriptor === STDOUT ? "stdout" : "stderr", capture);
    return descriptor;
  }
  fs.closeSync(descriptor);
  // The number that was just closed is the lowest free one, so the capture file takes it.
  reopen(capture);
  return copy;
}

/** Node has no `dup`, but opening a descriptor by its name under /dev/fd does the same. */
function reopen(descriptor: number): number | undefined {
  try {
    return fs.openSync(`/dev/fd/${descriptor}`, fs.constants.O_WRONLY | fs.constants.O_APPEND);
  } catch {
    // A socket cannot be opened this way, and Windows has no /dev/fd.
    return undefined;
  }
}

/** Where the descriptor cannot be replaced, Node's own stream for it can at least be. */
function divertStream(name: "stdout" | "stderr", capture: number): void {
  function write(chunk: Buffer, _encoding: string, done: () => void): void {
    try {
      fs.writeSync(capture, chunk);
    } catch {
      // Losing what the hook prints, as on a full disk, must not fail the hook.
    }
    done();
  }

  let stream: object | undefined;
  function getStream(): object {
    const { Writable } = process.getBuiltinModule("node:stream");
    stream ??= Object.assign(new Writable({ write }), { fd: capture });
    return stream;
  }
  Object.defineProperty(process, name, { get: getStream });
}
