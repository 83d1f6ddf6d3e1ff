// Values that are secret by their place in a URL, a request or a command that a text quotes.
import type { Span } from "./spans.js";
import { isPlaceholder, isStandIn, isWellKnown, looksGenerated } from "./values.js";

interface Place {
  /** A global pattern that ends in its only group, which is the secret. */
  pattern: RegExp;
  /** Text that every match holds. Without it, a hook is spared the time to compile the pattern. */
  needs: string;
  /** Whether this value is a secret for sure. Default: if it looks generated. */
  isSure?: (value: string) => boolean;
}

const isChosen = (value: string): boolean => !isWellKnown(value) && !isPlaceholder(value);

const IN_REQUESTS: Place[] = [
  // The password in scheme://user:password@host, where the user may be an address.
  {
    pattern: /:\/\/[^\s:/"<>[]{0,200}:([^\s/"<>`]{1,500})(?=@(?!sha256:))/g,
    needs: "@",
    isSure: isChosen,
  },
  // A password with a slash, which a port and a path or a host and a path are not.
  {
    pattern:
      /:\/\/(?!git@)[^\s:/"<>[]{0,200}:(?!\d{1,5}\/|[${])([^\s/:@"<>`]{0,200}\/[^\s:@"<>`]{0,200})(?=@[\w[])/g,
    needs: "@",
    isSure: isChosen,
  },
  // In the address of a database or a queue, all up to the last `@` is the password.
  {
    pattern:
      /(?:sql|postgres|mariadb|mongodb|redis|amqp|smtp)[\w+]{0,20}:\/\/[^\s:/]{0,200}:((?:(?!:\/\/)[^\s"<>`?,]){1,200})(?=@)/g,
    needs: "@",
    isSure: isChosen,
  },
  // Go's address of a MySQL server has no scheme.
  { pattern: /:([^\s:"'`]{1,200})(?=@(?:tcp|unix)\()/g, needs: "@", isSure: isChosen },
  // A token in the place of the user, as in https://token@host.
  {
    pattern: /https?:\/\/(?=[\w-]{0,40}\d)([\w-]{20,500})(?=[@:][^\s/]{0,500}(?<=@))/g,
    needs: "@",
  },
  // The signature or the key that makes a link work.
  { pattern: /[?&](?:sig|key|(?:x-amz-|x-goog-)?signature)=([\w%+/=-]+)/gi, needs: "=" },
  // With no header's name before "Bearer", the value must be long and have a digit.
  { pattern: /\bbearer {1,3}(?=[\w.~+/=|-]{0,40}\d)([\w.~+/=|-]{12}[\w.~+/=-]*)/gi, needs: " " },
  // All of a Cookie header after the first name.
  {
    pattern: /\bcookie: {1,3}[\w.-]{1,100}=([^\n"']+)/gi,
    needs: ": ",
    isSure: (cookies) => cookies.split(/[; ]/).some(looksGenerated),
  },
  // A JSON Web Token. Tests are full of harmless ones, so `findSecret` does not report it.
  { pattern: /(?<![\w-])(eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]+)/g, needs: "eyJ" },
];

/** What stands before a password in a command. A parsed command also gets its program's record. */
const BEFORE_PASSWORD = [
  /\b(?:mysql|mariadb)[a-z-]{0,10} (?:[^\n|;&]{0,200}? )?-p/,
  /\blogin (?:[^\n|;&]{0,200}? )?-p {1,3}/,
  // After the option for a user, these are for a password, unless they give a port or a folder.
  // To MySQL, the word after a lone `-p` is the database.
  / -[uUD] (?<!(?:mysql|mariadb)[^\n|;&]{0,100})[^\n|;&]{1,200}? -[pPw] {1,3}(?![\d.:]+(?:\s|$)|["']?[/.$])/,
  /\bldap[a-z]{3,7} (?:[^\n|;&]{0,200}? )?-w {1,3}/,
  /\bsshpass -p {0,3}/,
  /\b(?:mysql|mariadb-)admin (?:[^\n|;&]{0,200}? )?password {1,3}/,
  /\b(?:smb[a-z]{3,6}|rpcclient) (?:[^\n|;&]{0,200}? )?(?:-U ?|--user[ =])[^\s%"']{1,100}%/,
  /\brabbitmqctl (?:[^\n|;&]{0,200}? )?(?:add_user|change_password|authenticate_user) \S{1,100} {1,3}/,
  /\bredis-cli (?:[^\n|;&]{0,200}? )?(?:-a|AUTH|auth) {1,3}/,
  /\b(?:un)?zip (?:[^\n|;&]{0,200}? )?-[a-z]{0,5}P {1,3}/,
  / -(?:src|dest)?(?:store|key)pass {1,3}/,
  /\bopenssl [^\n|;&]{1,200}? pass:/,
  /\b(?:env:set|secrets set) [\w:.]{1,100} {1,3}/,
  /\bput-parameter (?:[^\n|;&]{0,200}? )?--value[ =]/,
  /\bconfig(?:ure)? (?:set |--\w{1,10} )?\S{0,200}(?:[Tt]oken|password|_key) {1,3}/,
  /\bsecret set [^\n|;&]{0,200}? (?:-b {0,3}|--body[ =])/,
  /\b(?:IDENTIFIED (?:WITH \w{1,40} )?BY|identified by) (?=\\?["'])/,
];

/** A shell's word, which may be quoted in parts. */
const WORD = /(?!-)(?:\\?"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'`&;|<>()]){1,500}/;

/** The arguments of a command that stores secrets as `NAME=value`, under any names. */
const STORED_SETTINGS =
  /\b(?:(?:config|env|secrets)[: ]set|kv (?:put|patch)|create secret)( (?:[^\n|;&]|(?<=\\)\n){1,4000})/g;
const STORED_VALUE = /*@__PURE__*/ new RegExp(
  String.raw`[\s=]["']?\w[\w.-]{0,100}=(${WORD.source})`,
  "g",
);

let places: Place[] | undefined;

function allPlaces(): Place[] {
  const beforePassword = BEFORE_PASSWORD.map(({ source }) => source).join("|");
  const beforeUser = /\s(?:-[a-zA-Z]{0,8}u {0,3}|--(?:proxy-)?user[ =]{1,3})\\?["']?/.source;
  places ??= [
    ...IN_REQUESTS,
    { pattern: new RegExp(`(?:${beforePassword})(${WORD.source})`, "g"), needs: " " },
    // `-u name:password`, which is not `-u 1000:1000`, and `-u key:` with no password.
    {
      pattern: new RegExp(`${beforeUser}[\\w.@+-]{1,100}:(?!\\d{1,5}\\s|//)([^\\s"'\\\\]+)`, "g"),
      needs: ":",
    },
    { pattern: new RegExp(`${beforeUser}([\\w-]{8,200})(?=:(?:[\\s"'\\\\]|$))`, "g"), needs: ":" },
    // What `echo` hands to a program that reads its password from stdin.
    {
      pattern: new RegExp(
        `\\becho (?:-n )?(${WORD.source})(?= ?\\|[^\\n|;&]{0,200}(?:-stdin|--with-token|sudo -S|secret (?:set|put)|env add|chpasswd))`,
        "g",
      ),
      needs: "echo ",
    },
  ];
  return places;
}

export function* secretsByPlace(text: string): Generator<Span> {
  for (const place of allPlaces()) {
    if (text.includes(place.needs)) yield* secretsAt(place, text, 0);
  }
  for (const { 0: match, 1: settings = "", index } of text.matchAll(STORED_SETTINGS)) {
    yield* secretsAt({ pattern: STORED_VALUE }, settings, index + match.length - settings.length);
  }
}

function* secretsAt(place: Omit<Place, "needs">, text: string, offset: number): Generator<Span> {
  const { pattern, isSure = looksGenerated } = place;
  for (const { 0: match, 1: value = "", index } of text.matchAll(pattern)) {
    if (isStandIn(value.replace(/^\\?"|\\?"$/g, ""))) continue;
    const end = offset + index + match.length;
    yield { start: end - value.length, end, isSure: isSure(value) };
  }
}
