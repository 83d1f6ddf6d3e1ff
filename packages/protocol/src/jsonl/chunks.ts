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
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield next.value as Chunk;
    }
  } finally {
    await reader.cancel();
  }
}
