import { kindsToLookForIn } from "./kinds.js";
import { labelledSecrets } from "./labelled.js";
import { isPlaceholder } from "./placeholders.js";

const MASK = "[masked]";

/**
 * Names the kind of a private key or well-known token in the text, such as "a GitHub token", or
 * gives `undefined`. Obvious placeholders pass. The answer never holds the secret itself.
 *
 * @example
 * const kind = findSecret(prompt);
 * if (kind) console.error(`The prompt seems to hold ${kind}.`);
 */
export function findSecret(text: string): string | undefined {
  for (const { name, pattern } of kindsToLookForIn(text)) {
    for (const [, body = ""] of text.matchAll(pattern)) {
      if (!isPlaceholder(body)) return name;
    }
  }
  return undefined;
}

/**
 * Replaces each secret in the text with `[masked]`. Masking too much does little harm, so this
 * covers more than {@link findSecret}: placeholders, passwords in URLs, authorization headers, and
 * values with names such as `NPM_TOKEN` or `--password`. Mask a text before cutting it short,
 * because half a token is not recognised.
 */
export function maskSecrets(text: string): string {
  let masked = text;
  for (const { pattern } of kindsToLookForIn(text)) {
    masked = masked.replace(pattern, MASK);
  }
  for (const pattern of labelledSecrets()) {
    masked = masked.replace(pattern, `$1${MASK}`);
  }
  return masked;
}
