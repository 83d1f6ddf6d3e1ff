/** A piece of the stream, cut anywhere. */
export type Chunk = string | Uint8Array;

/** A Node stream, a web stream, or any iterable of chunks. */
export type ChunkSource =
  | AsyncIterable<Chunk>
  | Iterable<Chunk>
  | {
      getReader(): { read(): Promise<{ done: boolean; value?: Chunk }>; cancel(): Promise<void> };
    };

/** Yields the chunks of any kind of source. */
export async function* chunksOf(source: ChunkSource | Uint8Array): AsyncGenerator<Chunk> {
  // A string or a byte array is iterable too, but it is one chunk and not a list of them.
  if (typeof source === "string" || ArrayBuffer.isView(source)) {
    yield source;
    return;
  }
  if (!("getReader" in source)) {
    yield* source;
    return;
  }

  // Not every runtime's web streams are iterable, so these are read through their reader.
  const reader = source.getReader();
  try {
    while (true) {
      const { done, value } = await reader.read();
      if (done) return;
      yield value as Chunk;
    }
  } finally {
    await reader.cancel();
  }
}
