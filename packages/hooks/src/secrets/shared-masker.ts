// All that masks something during a call shares its masker, so the project is searched only once.
import { attempt } from "@codex-kit/protocol/internal";
import { Masker } from "./masker.js";

/** A program that runs for long still sees the secret files change. */
const REREAD_AFTER_MS = 1000;

const maskers = /*@__PURE__*/ new Map<string, Masker>();
let forgottenAt = 0;

/** Makes the next masker read the secret files again. Each call of a hook starts with this. */
export function forgetSecrets(): void {
  maskers.clear();
  forgottenAt = Date.now();
}

/** A masker for the project in which this process runs, and for that of a further folder. */
export function sharedMasker(folder?: string): Masker {
  if (Math.abs(Date.now() - forgottenAt) > REREAD_AFTER_MS) forgetSecrets();
  const folders = [...new Set([attempt(() => process.cwd()), folder])].filter(Boolean);
  const key = folders.join("\0");
  const masker = maskers.get(key) ?? new Masker(...folders);
  maskers.set(key, masker);
  return masker;
}
