/** A quoted or bare value. One that starts with `$` only names a variable, and is left alone. */
const VALUE = /"(?!\$)[^"\n]{1,4000}"|'[^'\n]{1,4000}'|["']?[^\s"'`$&;|<>()=\\][^\s"'`&;|<>()]*/;

/** The inside of a string, up to its plain or escaped quote. The limit keeps the stack small. */
const STRING_CONTENT = /(?!\$)(?:[^"'\n\\]+|\\[^"'\n]){1,4000}/;

/** A bare word that is long and has a digit. Prose and the names of types seldom look like this. */
const RANDOM_WORD = /(?=[\w.~+/=!@#%^*-]{0,40}\d)[\w~+/!@#%^*-]{8}[\w.~+/=!@#%^*-]*/;

const SECRET_NAME =
  /token|secret|pass(?:word|wd|phrase)|[_-](?:pass|pwd)|(?:api|access|secret|private)[_-]?key/;

/** The start of a command, up to the short option that takes its password. */
const PASSWORD_OPTIONS = [
  /\b(?:mysql|mariadb)[a-z-]{0,10} (?:[^\n|;&]{0,200}? )?-p/,
  /\b(?:docker|podman|az|oc|registry) login (?:[^\n|;&]{0,200}? )?-p {1,3}/,
  /\bsshpass -p {0,3}/,
  /\bredis-cli (?:[^\n|;&]{0,200}? )?-a {1,3}/,
];

let patterns: RegExp[] | undefined;

/**
 * Patterns for values that are secret by their place and not by their shape. The first group of
 * each is the label, which stays readable. They are good enough to mask by, but not to deny by.
 */
export function labelledSecrets(): readonly RegExp[] {
  if (patterns) return patterns;
  const name = `(?:${SECRET_NAME.source})`;
  const value = `(?:${VALUE.source})`;
  patterns = [
    ...inUrls(),
    ...inHeaders(name),
    ...inSettings(name, value),
    ...inCommands(name, value),
  ];
  return patterns;
}

function inUrls(): RegExp[] {
  return [
    // The password in scheme://user:password@host.
    /(:\/\/[^\s:/@]{0,200}:)(?!\$)[^\s/]{1,500}(?=@)/g,
    // A token in the place of the user, as in https://token@host.
    /(https?:\/\/)(?=[\w-]{0,40}\d)[\w-]{20,500}(?=[@:][^\s/]{0,500}(?<=@))/g,
    // The signature that makes a link to cloud storage work.
    /([?&](?:sig|(?:x-amz-|x-goog-)?signature)=)[\w%+/=-]+/gi,
  ];
}

function inHeaders(name: string): RegExp[] {
  return [
    // Authorization: Bearer value.
    /(authorization["']?: {0,3}["']?(?:bearer|basic|token) {1,3})[\w.~+/=-]+/gi,
    // With no header's name before "Bearer", the value must be long and have a digit.
    /(\bbearer {1,3})(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{12}[\w.~+/=-]*/gi,
    // X-Api-Key: value.
    new RegExp(`(-${name}: {1,3})[\\w.~+/=-]+`, "gi"),
    // All of a Cookie header after the first name.
    /(\bcookie: {1,3}[\w.-]{1,100}=)(?!\$)[^\n"']+/gi,
    // A JSON Web Token, whose label is empty. Tests are full of harmless ones, so it is only masked.
    /()(?<![\w-])eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]+/g,
  ];
}

function inSettings(name: string, value: string): RegExp[] {
  return [
    // NAME_TOKEN=value, --password=value and ?api_key=value.
    new RegExp(`(${name}=)${value}`, "gi"),
    // STRIPE_KEY=value, and Pwd=value in a connection string. PWD is only the current folder.
    new RegExp(`((?:[A-Z]_KEY|SECRET_KEY_BASE|; ?[Pp]wd)=)${value}`, "g"),
    // "password": "value" and password = 'value', also inside a quoted string.
    new RegExp(`(${name}(?:\\\\?["'])? {0,3}[:=] {0,3}\\\\?["'])${STRING_CONTENT.source}`, "gi"),
    // password: value, as in YAML, and password = value, as in an INI file.
    new RegExp(`(${name}(?::| {1,3}=) {1,3})${RANDOM_WORD.source}`, "gi"),
  ];
}

function inCommands(name: string, value: string): RegExp[] {
  return [
    // --password value.
    new RegExp(`(--[a-z-]{0,30}${name} {1,3})(?!-)${value}`, "gi"),
    // npm config set _authToken value, and aws configure set aws_secret_access_key value.
    new RegExp(`(\\bconfig(?:ure)? set \\S{0,200}${name} {1,3})(?!-)${value}`, "gi"),
    // curl --user name:password.
    /(\bcurl\b[^\n|;]{0,200}? (?:-u|--user) {1,3}["']?[^\s:"']{1,100}:)[^\s"'$][^\s"']*/g,
    ...PASSWORD_OPTIONS.map((option) => new RegExp(`(${option.source})${value}`, "g")),
  ];
}
