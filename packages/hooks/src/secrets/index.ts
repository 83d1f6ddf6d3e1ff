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

let masker: Masker | undefined;

/**
 * Replaces each secret in the text with `[masked]`. Masking too much does little harm, so this
 * covers more than {@link findSecret}: placeholders, passwords in URLs, authorization headers,
 * values with names such as `NPM_TOKEN` or `--password`, and the secrets of the environment. Mask a
 * text before cutting it short, because half a token is not recognised.
 */
export function maskSecrets(text: string): string {
  masker ??= new Masker();
  return masker.text(text);
}
