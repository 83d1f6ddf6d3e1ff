import { commandSubject } from "../secrets/command-line.js";
import { withoutFileText } from "../secrets/file-text.js";
import { Masker } from "../secrets/masker.js";
import type { DecisionRecord } from "./record.js";

/** A log can name any number of folders, and the reader's memory must not grow with it. */
const MAX_REMEMBERED_PROJECTS = 100;

/** Makes a function that masks a stored record, with the secrets of the project that it is from. */
export function recordMasker(): (record: DecisionRecord) => DecisionRecord {
  const maskers = new Map<string | undefined, Masker>();

  function maskerFor(folder: string | undefined): Masker {
    if (maskers.size > MAX_REMEMBERED_PROJECTS) maskers.clear();
    const masker = maskers.get(folder) ?? new Masker(folder);
    maskers.set(folder, masker);
    return masker;
  }

  return (stored) => {
    const masker = maskerFor(stored.sessionCwd ?? stored.cwd);
    const record = { ...stored };
    if (record.subject) record.subject = commandSubject(record.subject, masker);
    if (record.reason) record.reason = masker.text(withoutFileText(record.reason));
    if (record.error) record.error = masker.text(withoutFileText(record.error));
    return record;
  };
}
