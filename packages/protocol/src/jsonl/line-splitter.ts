const EXCERPT_LENGTH = 200;

export interface LineSink {
  /** `ended` is false for a last line with no newline. */
  line(text: string, ended: boolean): void;
  tooLong(start: string): void;
}

/** Ends lines at LF only, since Codex writes U+2028 and U+0085 raw inside strings. */
export class LineSplitter {
  readonly #maxLength: number;
  readonly #sink: LineSink;
  /** The line so far. Only new text is searched, so a huge line costs linear time. Past the limit, just its start. */
  #pending = "";
  #length = 0;

  constructor(maxLength: number, sink: LineSink) {
    this.#maxLength = maxLength;
    this.#sink = sink;
  }

  push(text: string): void {
    let start = 0;
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
      if (this.#length === 0 && end - start <= this.#maxLength) {
        this.#sink.line(text.slice(start, end), true);
      } else {
        this.#append(text.slice(start, end));
        this.#flush(true);
      }
      start = end + 1;
    }
    this.#append(text.slice(start));
  }

  end(): void {
    if (this.#length > 0) this.#flush(false);
  }

  #append(text: string): void {
    this.#length += text.length;
    this.#pending += text;
    if (this.#length > this.#maxLength) this.#pending = excerpt(this.#pending);
  }

  #flush(ended: boolean): void {
    const [text, length] = [this.#pending, this.#length];
    this.#pending = "";
    this.#length = 0;
    if (length > this.#maxLength) this.#sink.tooLong(text);
    else this.#sink.line(text, ended);
  }
}

/** Copied, since a slice would keep the whole line alive. */
export function excerpt(text: string): string {
  return [...text.slice(0, EXCERPT_LENGTH)].join("");
}
