// Tells by its name whether a variable, a field, a header or an option holds a secret.
import { syllablesOf } from "./values.js";

/** Every secret's name holds one of these, so most names need no closer look. */
export const SECRET_HINT = /token|secret|pass|pw|key|auth|cred|salt|pat\b/i;

/** These count wherever they stand in a name, and also at the end of a word, as in `PGPASSWORD`. */
const SECRET_WORD = /(?:token|secret|pass(?:word|wd|phrase)|(?:api|access|secret|private)key)$/;

/** These have other meanings too, so they count only as the last word or before a stage or a format. */
const SECRET_ENDING =
  /^(?:\w{0,5}(?<!ask|by|com|sur|sub|re|low|high)pass|requirepass|\w{0,5}pwd?|pat|auth|authorization|credentials?|creds|salt)$/;
const STAGE_OR_FORMAT =
  /^(?:\d+|prod|production|live|staging|stage|dev|test|old|new|v|json|base|b)$/;

/** After a secret's word, these make the name one of a fact about it, as in `TOKEN_URL`. */
const FACT_ABOUT_SECRET =
  /^(?:algorithm|arn|audience|cache|class|command|count|dir|directory|enabled|endpoint|env|error|expir\w+|field|file|format|hash|header|helper|host|ids?|index|issuer|label|length|lifetime|limit|location|manager|max|method|min|mode|name|path|policy|prefix|provider|ref|region|reset|scopes?|size|source|stdin|store|timeout|ttl|type|ur[il]|usage|var|version)$/;

/** Before `key` or `token`, these make it one that opens nothing, as in `nextPageToken`. */
const HARMLESS_KIND =
  /^(?:cache|cancel\w*|config|continuation|cursor|design|foreign|idempotency|next|object|page|pagination|partition|primary|pub|public|publishable|resume|routing|site|sort|sync|unexpected)$/;

/** Code has keys of all sorts. Outside a variable's name in capitals, only these are secret. */
const SECRET_KIND_OF_KEY =
  /^(?:access|account|admin|api|app|auth|client|consumer|deploy|encryption|hmac|jwt|licen[cs]e|master|private|role|secret|service|shared|signing|stripe|subscription|write)$/;

/** Whether a name such as `SMTP_PW`, `API_TOKEN_PROD`, `apiKey` or `--password` is a secret's. */
export function isSecretName(name: string): boolean {
  // To a shell, these are the current folder and the one before.
  if (!SECRET_HINT.test(name) || name === "PWD" || name === "OLDPWD") return false;
  const words = syllablesOf(name).map((word) => word.toLowerCase());
  const isInCapitals = name === name.toUpperCase();

  return words.some((word, index) => {
    const before = words[index - 1] ?? "";
    const after = words.slice(index + 1);
    if (after.some((later) => FACT_ABOUT_SECRET.test(later))) return false;
    if (word === "key" || word === "keys") {
      return isInCapitals ? !HARMLESS_KIND.test(before) : SECRET_KIND_OF_KEY.test(before);
    }
    if (word === "token") return !HARMLESS_KIND.test(before);
    if (SECRET_WORD.test(word)) return true;
    return SECRET_ENDING.test(word) && after.every((later) => STAGE_OR_FORMAT.test(later));
  });
}
