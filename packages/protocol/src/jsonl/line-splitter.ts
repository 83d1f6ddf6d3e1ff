const EXCERPT_LENGTH = 200;

/** Receives the lines of a text, in order. */
export interface LineSink {
  /** `ended` is false for a last line that has no newline. */
  line(text: string, ended: boolean): void;
  /** Receives the start of a line that is longer than the limit, in place of that line. */
  tooLong(start: string): void;
}

/**
 * Cuts text into lines. Only LF ends a line, since Codex writes U+2028 and U+0085 raw inside
 * strings. Only new text is searched for a line's end, so a huge line costs linear time.
 */
export class LineSplitter {
  readonly #maxLength: number;
  readonly #sink: LineSink;
  /** The line that has not ended yet. Once it is past the limit, only its start is kept. */
  #unfinished = "";
  /** The true length of that line, which goes on growing past the limit. */
  #unfinishedLength = 0;

  constructor(maxLength: number, sink: LineSink) {
    this.#maxLength = maxLength;
    this.#sink = sink;
  }

  push(text: string): void {
    let start = 0;
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
      this.#endLineWith(text.slice(start, end));
      start = end + 1;
    }
    this.#append(text.slice(start));
  }

  end(): void {
    if (this.#unfinishedLength > 0) this.#flush(false);
  }

  #endLineWith(text: string): void {
    // Most lines lie inside one chunk, and these need no joining.
    const isWholeLine = this.#unfinishedLength === 0;
    if (isWholeLine && text.length <= this.#maxLength) {
      this.#sink.line(text, true);
      return;
    }
    this.#append(text);
    this.#flush(true);
  }

  #append(text: string): void {
    this.#unfinishedLength += text.length;
    this.#unfinished += text;
    if (this.#unfinishedLength > this.#maxLength) this.#unfinished = excerpt(this.#unfinished);
  }

  #flush(ended: boolean): void {
    const text = this.#unfinished;
    const isTooLong = this.#unfinishedLength > this.#maxLength;
    this.#unfinished = "";
    this.#unfinishedLength = 0;
    if (isTooLong) this.#sink.tooLong(text);
    else this.#sink.line(text, ended);
  }
}

/** The start of a line, for a message. It is a copy, as a slice would keep the whole line alive. */
export function excerpt(text: string): string {
  const characters = [...text.slice(0, EXCERPT_LENGTH)];
  return characters.join("");
}
