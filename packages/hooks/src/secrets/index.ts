import { attempt } from "@codex-kit/protocol/internal";
import { Masker } from "./masker.js";
import { secretsByShape } from "./shapes.js";

/**
 * Names the kind of a private key or well-known token in the text, such as "a GitHub token", or
 * gives `undefined`. Obvious placeholders pass. The answer never holds the secret itself.
 *
 * @example
 * const kind = findSecret(prompt);
 * if (kind) console.error(`The prompt seems to hold ${kind}.`);
 */
export function findSecret(text: string): string | undefined {
  for (const { kind, isSure } of secretsByShape(text)) {
    if (isSure) return kind;
  }
  return undefined;
}

/** A loop of calls reads the secret files once, and a resident hook still sees them change. */
const REREAD_AFTER_MS = 1000;

let recent: { folder: string | undefined; time: number; masker: Masker } | undefined;

/**
 * Replaces each secret in the text with `[masked]`. Masking too much does little harm, so this
 * covers more than {@link findSecret}: placeholders, passwords in URLs, authorization headers,
 * values with names such as `NPM_TOKEN` or `--password`, and the secrets of the environment and of
 * the project in which this process runs. Mask a text before cutting it short, because half a token
 * is not recognised.
 */
export function maskSecrets(text: string): string {
  const folder = attempt(() => process.cwd());
  const time = Date.now();
  if (!recent || recent.folder !== folder || time - recent.time > REREAD_AFTER_MS) {
    recent = { folder, time, masker: new Masker(folder) };
  }
  return recent.masker.text(text);
}
