import { secretsByShape } from "./shapes.js";
import { sharedMasker } from "./shared-masker.js";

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

/**
 * Replaces each secret in the text with `[masked]`. Masking too much does little harm, so this
 * covers more than {@link findSecret}: placeholders, passwords in URLs, authorization headers,
 * values with names such as `NPM_TOKEN` or `--password`, and the secrets of the environment and of
 * the project in which this process runs. Mask a text before cutting it short, because half a token
 * is not recognised.
 */
export function maskSecrets(text: string): string {
  return sharedMasker().text(text);
}
