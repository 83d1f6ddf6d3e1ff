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
