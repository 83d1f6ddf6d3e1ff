// The store of saves holds copies of secret files, which are as secret as the files themselves.
import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { codexHome, isInside } from "@codex-kit/protocol/internal";
import { storeFolder } from "../../losses/store/layout.js";
import { comparable } from "../../paths.js";
import { likelyPatternsOf } from "./secret-files.js";
import { searchForSecrets } from "./secret-search.js";

const SHARED_CONTENT = /\/codex-kit\/saved\/content(\/|$)/;

/** Whether a read takes in a saved secret without naming it. A copy that is named keeps its name. */
export function readsSavedSecret(call: Analysis, file: NamedFile): boolean {
  const store = comparable(storeFolder());
  const patterns = likelyPatternsOf(call, file);
  // The files in this folder have no names, so any of them may be a secret.
  if (patterns.some((pattern) => SHARED_CONTENT.test(pattern))) return true;
  if (!file.recursive) return false;

  const isAboveStore = (path: string): boolean =>
    isInside(store, path) && isInside(path, comparable(codexHome()));
  const named = file.path === undefined ? patterns : [comparable(file.path)];
  const isInStore = named.some((path) => isInside(path, store));
  if (!isInStore && !named.some(isAboveStore)) return false;
  const top = isInStore && file.path !== undefined ? file.path : storeFolder();
  const { found, isComplete } = searchForSecrets(call, top);
  return found.length > 0 || !isComplete;
}
