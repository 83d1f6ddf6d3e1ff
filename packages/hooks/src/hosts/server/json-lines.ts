import type { Readable } from "node:stream";
import { LineReader } from "@codex-kit/protocol/internal";

/** Hears each line that our own other process writes to this stream, as the value that it holds. */
export function onJsonLine<Message>(stream: Readable, listener: (message: Message) => void): void {
  const sink = { line: (text: string) => listener(JSON.parse(text)), tooLong: () => {} };
  // The server has refused an oversized input by now, so no further limit is needed.
  const reader = new LineReader(sink, Infinity);
  stream.on("data", (chunk) => reader.push(chunk));
}

export function toJsonLine(message: object): string {
  return `${JSON.stringify(message)}\n`;
}
