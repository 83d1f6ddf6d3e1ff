/** Hands out the items of batches. An async generator would cost several promises an item; this costs one. */
export function oneByOne<Item>(batches: AsyncGenerator<Item[]>): AsyncIterableIterator<Item> {
  let batch: Item[] = [];
  let index = 0;
  /** Calls of `next` that overlap wait here, so that they keep their order. */
  let refilling: Promise<unknown> | undefined;

  async function refill(): Promise<IteratorResult<Item>> {
    try {
      do {
        const result = await batches.next();
        if (result.done) return result;
        batch = result.value;
      } while (batch.length === 0);
      index = 1;
      return { done: false, value: batch[0] as Item };
    } finally {
      refilling = undefined;
    }
  }

  function next(): Promise<IteratorResult<Item>> {
    if (refilling) return refilling.then(next, next);
    if (index < batch.length)
      return Promise.resolve({ done: false, value: batch[index++] as Item });
    const result = refill();
    refilling = result;
    return result;
  }

  return {
    next,
    async return() {
      batch = [];
      await batches.return(undefined);
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
