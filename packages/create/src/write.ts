import { appendFileSync, mkdirSync, rmSync, statSync, truncateSync } from "node:fs";
import { dirname } from "node:path";

/** Adds each content to the end of its file, which is made if need be. A failure undoes them all. */
export function appendAllOrNothing(contents: Iterable<[string, string | Uint8Array]>): void {
  const undoSteps: (() => void)[] = [];
  try {
    for (const [path, content] of contents) {
      const newFolder = mkdirSync(dirname(path), { recursive: true });
      if (newFolder) undoSteps.push(() => rmSync(newFolder, { recursive: true, force: true }));
      undoSteps.push(restorer(path));
      appendFileSync(path, content);
    }
  } catch (error) {
    for (const undo of undoSteps.reverse()) undo();
    throw error;
  }
}

/** Returns a function that takes off whatever is appended to a file from now on. */
function restorer(path: string): () => void {
  const before = statSync(path, { throwIfNoEntry: false });
  return () => {
    if (!before) rmSync(path, { force: true });
    else if (statSync(path).size > before.size) truncateSync(path, before.size);
  };
}
