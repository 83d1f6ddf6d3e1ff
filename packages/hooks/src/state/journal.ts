import { attempt, fs, isRecord, paths } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";
import { appendLines } from "./append-lines.js";

const FORMAT_VERSION = 1;
const KEEP_MS = 14 * 24 * 60 * 60 * 1000;

/**
 * What hooks remember of one session, as a file of JSON lines that only grows. Hooks that run at
 * once need no lock, and all of them read the lines in the same order. A session's file is deleted
 * 14 days after its last line.
 */
export class Journal<Line extends object> {
  readonly #folder: string;
  readonly #file: string;

  constructor(folder: string, sessionId: string) {
    this.#folder = folder;
    // The id comes from the hook's input, and must not lead out of the folder.
    this.#file = paths.join(folder, `${encodeURIComponent(sessionId)}.jsonl`);
  }

  /** It throws if the line cannot be written. */
  add(line: Line): void {
    if (!fs.existsSync(this.#file)) {
      makeFolder(this.#folder, 0o700);
      this.#deleteExpired();
    }
    appendLines(this.#file, `${JSON.stringify({ version: FORMAT_VERSION, ...line })}\n`);
  }

  /**
   * The lines, oldest first, without any that are damaged. A file that cannot be read has none.
   *
   * @param containing - Only lines with this text are parsed, which saves time in a long session.
   */
  read(containing = ""): Line[] {
    const text = attempt(() => fs.readFileSync(this.#file, "utf8")) ?? "";
    const wanted = text.split("\n").filter((line) => line !== "" && line.includes(containing));
    const values = wanted.map((line): unknown => attempt(() => JSON.parse(line)));
    return values.filter(isRecord) as Line[];
  }

  #deleteExpired(): void {
    for (const name of fs.readdirSync(this.#folder)) {
      const file = paths.join(this.#folder, name);
      // Another hook may delete the file first.
      attempt(() => {
        if (Date.now() - fs.statSync(file).mtimeMs > KEEP_MS) fs.unlinkSync(file);
      });
    }
  }
}
