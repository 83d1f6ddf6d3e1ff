// Values that follow a secret's label, as in `TOKEN=…`, `"password": "…"` or `--api-key …`.
import { isSecretName, SECRET_HINT } from "./names.js";
import type { Span } from "./spans.js";
import { isStandIn, looksGenerated } from "./values.js";

/** A name with some sign of being a secret's. */
const NAME = /*@__PURE__*/ new RegExp(
  String.raw`(?<![\w.-])(?=[\w.-]{0,100}?(?:${SECRET_HINT.source}))[\w.-]{2,100}(?![\w.-])`,
  "gi",
);

/** The ways in which a value is joined to its name. The first that fits counts. */
const JOINTS = {
  /** A shell's default, as in `${TOKEN:-value}`. */
  fallback: /:[-=](?=\S)/y,
  assignment: /=(?![=>~\s])/y,
  /** A declaration with a type, as in `token: string = "value"`. */
  typed: /: ?&?\w{1,20} = /y,
  /** A pair in a list, as Kubernetes and AWS write variables: `name: TOKEN`, then `value: …`. */
  pair: /["']?[,\s]\s{0,40}["']?value["']?: {0,3}/iy,
  /** A value on the next line, as in a block of YAML or in formatted code. */
  nextLine: /["']? ?[:=](?: [>|][+-]?)?\r?\n[ \t]{1,40}(?![\w.-]{1,100}: )/y,
  setting: /(?:\\*["'`])?\]?[ \t]{0,40}(?:[:?]=|=>|:(?!:)|=(?![=~]))[ \t]{0,40}/y,
  /** The next argument of a call, the content of an XML element, or a default in code. */
  neighbour: /["'], ?(?=["'])|\((?=["'])|["']?>|["'] value=|["']?[\])]? (?:\|\||\?\?|or) /y,
  /** A sentence, or the next cell of a table. */
  prose: / is:? |[ \t]{1,40}[|\u2502][ \t]{1,40}/y,
  space: /(?:[ \t]|\\\r?\n){1,40}/y,
};
type Joint = keyof typeof JOINTS;

/** The word between `Authorization:` and the credential. */
const SCHEME = /(?:bearer|basic|token|digest|bot|api-?key|key) {1,3}/iy;

/** The start of `"${NAME:-value}"`, whose default is a value of the label before it. */
const BEFORE_DEFAULT = /\\*"?\$\{\w{1,100}:?[-=]/y;

/** Inside another string, the quotes are escaped. The limit keeps the stack small. */
const QUOTED = /[bru]?(\\*["'`])((?:(?!\1)(?:[^\n\\]|\\.)){1,4000})(\1)?/y;

/** A bare value ends where a shell, a query or code would end it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a Unicode class would slow the start of every hook
const BARE = /[^\s\x00-\x1f\x7f-\x9f"'`&;,|<>(){}[\]\\]+(?:(?<=\d)\|\w+)?/y;

/** In a file of settings, a password with such characters goes on to the end of its line. */
const REST_OF_LINE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a Unicode class would slow the start of every hook
  /[^\s\x00-\x1f\x7f-\x9f]{1,200}(?<![,;({["'`\\])(?=[ \t]{0,40}(?:\r?\n|$)| #)/y;
const MORE_SETTINGS = /[&;,]\w+[=:]|\w\.\w+[([]|<\/|\\n/;

interface Label {
  name: string;
  joint: Joint;
  /** Where the value starts. */
  end: number;
}

interface Value extends Omit<Span, "isSure"> {
  text: string;
  /** The length of the quote on each side, which is 0 for a bare value. */
  quotes: [opening: number, closing: number];
}

/** A value that looks generated is a sure secret. Any other is a possible one, if its label is plain. */
export function* secretsByLabel(text: string): Generator<Span> {
  if (!SECRET_HINT.test(text)) return;
  let position = 0;
  for (const { 0: name, index } of text.matchAll(NAME)) {
    if (index < position) continue;
    const label = labelAt(text, name, index);
    const value = label && valueAt(text, label.end);
    if (!label || !value || isStandIn(value.text)) continue;

    const { start, end, quotes } = value;
    // In `grep 'password:' src`, the quote ends the label's string, and starts no value.
    const endsString = /^\s/.test(value.text) && isQuotedWith(text[start - 1], text, index);
    if (endsString) continue;

    const isCode = quotes[0] === 0 && /[([]/.test(text[end] ?? "");
    if (isCode) {
      position = end;
      continue;
    }
    const isSure = isSureSecret(label, value);
    if (isSure) yield { start, end, isSure };
    const isPossible = isPossibleSecret(label, value);
    if (isPossible) {
      // The quotes of a shell's word are a part of it.
      const isShellWord = label.joint === "assignment" || label.name.startsWith("--");
      const [opening, closing] = isShellWord ? quotes : [0, 0];
      yield { start: start - opening, end: end + closing, isSure: false };
    }
    // A value that is no secret may hold the next label, but a long one is not scanned again.
    const isLong = quotes[0] === 0 && value.text.length > 100;
    if (isSure || isPossible || isLong) position = end;
  }
}

/** Whether this quote opens the word in which the name starts. */
function isQuotedWith(quote: string | undefined, text: string, nameStart: number): boolean {
  const before = text.slice(Math.max(0, nameStart - 4), nameStart);
  return /\s(["'])\S?$/.exec(before)?.[1] === quote;
}

function labelAt(text: string, name: string, start: number): Label | undefined {
  // In `auth/token.ts`, only the part after the dot could be a label.
  const ownName = /\.key$/i.test(name) ? name : name.slice(name.lastIndexOf(".") + 1);
  // People write "API key" as two words.
  const wordBefore =
    /^key$/i.test(name) && /\w+ $/.exec(text.slice(Math.max(0, start - 20), start));
  if (!isSecretName(wordBefore ? `${wordBefore[0]}${name}` : ownName)) return undefined;

  const afterName = start + name.length;
  for (const joint of Object.keys(JOINTS) as Joint[]) {
    const match = matchAt(JOINTS[joint], text, afterName);
    if (!match || (joint === "fallback" && text[start - 1] !== "{")) continue;
    // Test runners print `PASS` before the name of a test.
    if (name === "PASS" && /^:? +$/.test(match[0])) return undefined;
    const end = afterName + match[0].length;
    const beforeDefault = matchAt(BEFORE_DEFAULT, text, end);
    if (!beforeDefault) return { name: ownName, joint, end };
    return { name: ownName, joint: "fallback", end: end + beforeDefault[0].length };
  }
  return undefined;
}

function valueAt(text: string, position: number): Value | undefined {
  const quoted = matchAt(QUOTED, text, position);
  if (quoted) {
    const [whole, opening = "", content = "", closing = ""] = quoted;
    const scheme = matchAt(SCHEME, content, 0)?.[0] ?? "";
    const start = position + whole.indexOf(opening) + opening.length + scheme.length;
    const quotes: Value["quotes"] = [opening.length, closing.length];
    const value = content.slice(scheme.length);
    return { text: value, start, end: start + value.length, quotes };
  }

  const start = position + (matchAt(SCHEME, text, position)?.[0].length ?? 0);
  const value = bareValueAt(text, start);
  return value ? { text: value, start, end: start + value.length, quotes: [0, 0] } : undefined;
}

function bareValueAt(text: string, start: number): string | undefined {
  const rest = matchAt(REST_OF_LINE, text, start)?.[0];
  const word = matchAt(BARE, text, start)?.[0];
  const onlyClosesBrackets =
    word !== undefined && /^[>)}\]]+$/.test(rest?.slice(word.length) ?? "");
  if (
    rest &&
    !onlyClosesBrackets &&
    !MORE_SETTINGS.test(rest) &&
    !isCall(rest) &&
    looksGenerated(rest)
  ) {
    return rest;
  }
  return word === "$" ? undefined : word;
}

function isCall(code: string): boolean {
  return /^[\w.$]*[([].*[)\]]$/.test(code);
}

function isSureSecret({ name, joint }: Label, { text, quotes }: Value): boolean {
  // In prose, what follows a word such as "token" is often a short hash or a file.
  const isLoose = joint === "space" || joint === "prose" || joint === "nextLine";
  const isProse = isLoose && !name.startsWith("-") && quotes[0] === 0;
  if (isProse && (text.length < 12 || (joint === "space" && /[/=:]./.test(text)))) return false;
  // Packages and images have such names, and lock files and tags put a SHA-1 after them.
  const isDigestOfPackage = /auth$/i.test(name) && /^[\da-f]{40}$/.test(text);
  if (isDigestOfPackage || isNameInCode(text)) return false;
  return !text.includes("://") && !text.includes("${") && looksGenerated(text);
}

/** An address in memory, or a name such as `config.s3ApiKeyV2`, which has no long random part. */
function isNameInCode(value: string): boolean {
  if (/^0x[\da-f]{1,16}$/i.test(value)) return true;
  const hasRandomPart = value.match(/[A-Za-z\d]{12,}/g)?.some(looksGenerated);
  return /^[\w.]{1,100}$/.test(value) && isSecretName(value) && !hasRandomPart;
}

function isPossibleSecret({ name, joint }: Label, { text, quotes }: Value): boolean {
  const isQuoted = quotes[0] > 0;
  switch (joint) {
    case "assignment":
    case "fallback":
      return true;
    case "typed":
    case "pair":
    case "setting": {
      const isHeader = /^authorization$|^x-|-key$/i.test(name);
      // Prose and the names of types are seldom long with a digit in them.
      return isQuoted || isHeader || (text.length >= 8 && /\d/.test(text));
    }
    case "space": {
      const isOption = name.startsWith("--") && !name.startsWith("--no-");
      const isSql = /^password$/i.test(name) && quotes[1] > 0;
      return isSql || (isOption && !text.startsWith("-"));
    }
    case "neighbour":
    case "nextLine":
    case "prose":
      return false;
  }
}

function matchAt(stickyPattern: RegExp, text: string, position: number): RegExpExecArray | null {
  stickyPattern.lastIndex = position;
  return stickyPattern.exec(text);
}
