/**
 * Hands out the items of batches one at a time. An async generator would do the same, but it costs
 * several promises for each item, where this costs one.
 */
export function oneByOne<Item>(batches: AsyncGenerator<Item[]>): AsyncIterableIterator<Item> {
  let batch: Item[] = [];
  let index = 0;
  /** Calls of `next` that overlap a refill wait for it, so that they keep their order. */
  let refilling: Promise<unknown> | undefined;

  function takeItem(): IteratorResult<Item> {
    const value = batch[index] as Item;
    index++;
    return { done: false, value };
  }

  async function refillAndTake(): Promise<IteratorResult<Item>> {
    try {
      while (index >= batch.length) {
        const result = await batches.next();
        if (result.done) return result;
        batch = result.value;
        index = 0;
      }
      return takeItem();
    } finally {
      refilling = undefined;
    }
  }

  function next(): Promise<IteratorResult<Item>> {
    if (refilling) return refilling.then(next, next);
    if (index < batch.length) return Promise.resolve(takeItem());

    const result = refillAndTake();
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
