/** A quoted or bare value. One that starts with `$` only names a variable, and is left alone. */
const VALUE = /"(?!\$)[^"\n]{1,4000}"|'[^'\n]{1,4000}'|["']?[^\s"'`$&;|<>()=\\][^\s"'`&;|<>()]*/;

const SECRET_NAME =
  /token|secret|pass(?:word|wd|phrase)|[_-](?:pass|pwd)|(?:api|access|secret|private)[_-]?key/;

let patterns: RegExp[] | undefined;

/**
 * Patterns for values that are secret by their place and not by their shape. The first group of
 * each is the label, which stays readable. They are good enough to mask by, but not to deny by.
 */
export function labelledSecrets(): readonly RegExp[] {
  const name = `(?:${SECRET_NAME.source})`;
  const value = `(?:${VALUE.source})`;
  patterns ??= [
    // The password in scheme://user:password@host.
    /(:\/\/[^\s:/@]{0,200}:)(?!\$)[^\s/]{1,500}(?=@)/g,
    // The headers of HTTP that carry credentials.
    /(authorization["']?: {0,3}["']?(?:bearer|basic|token) {1,3})[\w.~+/=-]+/gi,
    /(\bbearer {1,3})(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{12}[\w.~+/=-]*/gi,
    new RegExp(`(-${name}: {1,3})[\\w.~+/=-]+`, "gi"),
    // NAME_TOKEN=value, --password=value and ?api_key=value.
    new RegExp(`(${name}=)${value}`, "gi"),
    // --password value.
    new RegExp(`(--[a-z-]{0,30}${name} {1,3})(?!-)${value}`, "gi"),
    // "password": "value".
    new RegExp(`(${name}["']: {0,3}["'])[^"'\\n$][^"'\\n]*`, "gi"),
    // curl --user name:password.
    /(\bcurl\b[^\n|;]{0,200}? (?:-u|--user) {1,3}["']?[^\s:"']{1,100}:)[^\s"'$][^\s"']*/g,
  ];
  return patterns;
}
