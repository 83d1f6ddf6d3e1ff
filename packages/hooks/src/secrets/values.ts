// Tells by its characters whether a value can be a secret.

const PLACEHOLDER_WORD =
  /example|sample|placeholder|your|dummy|fake|redacted|change_?me|replace|not_?a?_?real|xxxxx/i;

/** A random body has many different characters, even a short one in hexadecimal. */
const FEWEST_DISTINCT_CHARACTERS = 5;

/** No random body counts this far, as in "12345678" or "abcdefgh". */
const COUNTING_RUN_LENGTH = 8;

function hasCountingRun(body: string): boolean {
  let runLength = 1;
  for (let index = 1; index < body.length; index++) {
    const countsOn = body.charCodeAt(index) === body.charCodeAt(index - 1) + 1;
    runLength = countsOn ? runLength + 1 : 1;
    if (runLength === COUNTING_RUN_LENGTH) return true;
  }
  return false;
}

/** Whether the part of a secret that should be random was plainly made up for an example. */
export function isPlaceholder(body: string): boolean {
  if (PLACEHOLDER_WORD.test(body)) return true;
  if (new Set(body).size < FEWEST_DISTINCT_CHARACTERS) return true;
  return hasCountingRun(body);
}

/** A shorter value is too likely to stand in a text by chance. */
export const SHORTEST_SECRET = 8;

/** The passwords that images and tutorials come with, in lower case and without punctuation. */
const DEFAULT_WORDS = `admin administrator changeit changeme changethis db default dev development
  elastic example guest id key keycloak local localhost localstack mariadb minio minioadmin mongo mongodb
  my mysql neo4j none null oracle pass passwd password placeholder postgres postgresql production pw
  pwd rabbitmq redacted redis root secret session test testing token undefined user xoauthbasic`;

/** A text that stands where a value will be: `$NAME`, `{name}`, `%s`, `<name>`, `***`, `[masked]`. */
const STAND_IN = /^(?:\$[{(]|\$\w+$|[#$]?\{.*\}$|%[(s]|%\w+%$|<.*>$|\[\w+\]$|[*x.\u2026]+$)/i;

const ASKS_FOR_A_VALUE = /^(?:your|replace|insert)[_ -]|[_ -]here$/i;

/** Whether the value is one that everybody knows, such as `postgres` or `test_password`. */
export function isWellKnown(value: string): boolean {
  const letters = value.toLowerCase().replace(/[_-]|1(234?)?$/g, "");
  return ASKS_FOR_A_VALUE.test(value) || isMadeOfDefaults(letters, 3);
}

function isMadeOfDefaults(letters: string, mostWords: number): boolean {
  if (mostWords === 0 || /[^a-z4]/.test(letters)) return false;
  return DEFAULT_WORDS.split(/\s+/).some((word) => {
    if (!letters.startsWith(word)) return false;
    return letters === word || isMadeOfDefaults(letters.slice(word.length), mostWords - 1);
  });
}

export function isStandIn(value: string): boolean {
  // A random password may start with a dollar sign too.
  return STAND_IN.test(value) && !(/^\$[A-Za-z\d]+$/.test(value) && looksGenerated(value));
}

/** The parts of a name or a value: `getX509Cert` has `get`, `X`, `509` and `Cert`. */
export function syllablesOf(text: string): string[] {
  return text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
}

/** Only the start of a long value is judged, which keeps the cost of each the same. */
const JUDGED_LENGTH = 200;

/** Code is full of these, and their digits are no sign of chance. */
const TERM_WITH_DIGITS = /[ex]d?25519|(?:sha|aes|base|utf|oauth)\d{1,3}|x509/gi;

/** Whether a machine made the value up, as opposed to a word, a name in code, a version or a path. */
export function looksGenerated(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH).replace(TERM_WITH_DIGITS, "");
  if (start.length < SHORTEST_SECRET || /\s/.test(start) || isPlaceholder(start)) return false;
  if (/^\d{4}-\d\d-\d\dT|^[~^v]?\d+\.\d+\.\d/.test(start)) return false;
  // A readable prefix, as in `prod_password_9f8e7d6c`, must not outweigh the random part.
  const longRuns = start.match(/[A-Za-z\d]{8,}/g) ?? [];
  return [start, ...longRuns].some(isNoise);
}

/** Random text often switches between digits, capitals and small letters, and has few words. */
function isNoise(text: string): boolean {
  const syllables = syllablesOf(text);
  const noise = syllables.filter((syllable) => !isPronounceable(syllable));
  if (noise.some((syllable) => syllable.length >= 16)) return true;

  const runs = text.split(/[^A-Za-z\d]+/).filter((run) => run !== "");
  const switches = syllables.length - runs.length;
  const { length } = syllables.join("");
  const switchesOften = switches >= 5 && length < 3 * syllables.length;
  return switchesOften || (switches >= 3 && noise.join("").length >= 0.4 * length);
}

function isPronounceable(syllable: string): boolean {
  if (/^(?:id|to|is|of|by|in|on|or|as|at|db)$/i.test(syllable)) return true;
  const vowels = syllable.match(/[aeiouy]/gi)?.length ?? 0;
  const hasEnoughVowels = vowels >= syllable.length / (syllable.length > 8 ? 4 : 6);
  return syllable.length >= 3 && hasEnoughVowels && !/[^aeiouy]{5}|q[^ul]/i.test(syllable);
}
