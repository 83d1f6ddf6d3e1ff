// The values that are known to be secret, because a secret file or the environment holds them.
import { isSecretName } from "./names.js";
import { secretsByPlace } from "./places.js";
import type { SecretFile } from "./project-files.js";
import { isStandIn, isWellKnown, looksGenerated, SHORTEST_SECRET } from "./values.js";

/** A setting of a `.env`, INI, YAML, TOML or JSON file. One that is commented out counts too. */
const SETTING =
  /(?<![\w.-])([\w.-]{1,100})["']?[ \t]{0,40}[=:][ \t]{0,40}(?:(["'`])((?:(?!\2)[^\\]|\\[\s\S]){0,20000})\2|(.*))/g;

const PATH = /^(?:[.~]{0,2}\/|[A-Z]:\\)[\w./\\ @-]*$/;
const PEM_ARMOUR = /^-----[A-Z\d ]+-----$/;

type Setting = [name: string, value: string];

export interface KnownValues {
  /** Each secret, in every form in which a program may print it. */
  secrets: Set<string>;
  /** The values of `.env.example` and its like, which are no secrets wherever they stand. */
  examples: Set<string>;
}

export function knownValuesIn(files: SecretFile[], environment: NodeJS.ProcessEnv): KnownValues {
  const values = Object.entries(environment).flatMap(([name, value = ""]) =>
    secretsOfSetting([name, value]),
  );
  const examples = new Set<string>();
  for (const { text, role } of files) {
    const found = new Set(settingsIn(text).flatMap(secretsOfSetting));
    for (const word of role === "settings" ? [] : wordsIn(text)) {
      if (!found.has(word) && looksGenerated(word) && !isStandIn(word)) found.add(word);
    }
    for (const value of found) {
      if (role === "template") examples.add(value);
      else values.push(value);
    }
  }

  const isSecret = (value: string): boolean => !examples.has(value) && !isWellKnown(value);
  const forms = values.filter(isSecret).flatMap(printedForms);
  return { secrets: new Set(forms.filter(({ length }) => length >= SHORTEST_SECRET)), examples };
}

function settingsIn(text: string): Setting[] {
  return [...text.matchAll(SETTING)].flatMap(([, name = "", , quoted, bare = ""]) => {
    const readings = new Set(quoted === undefined ? readingsOf(bare) : [quoted, unescaped(quoted)]);
    return [...readings].map((value): Setting => [name, value]);
  });
}

/** To a shell, a `#` inside a word is a part of it. To dotenv, it starts a comment. */
function readingsOf(bare: string): string[] {
  const value = bare.replace(/(^|\s)#.*/, "").trim();
  return [value, value.replace(/#.*/, "")];
}

function unescaped(quoted: string): string {
  return quoted.replaceAll("\\n", "\n").replace(/\\(["'$\\])/g, "$1");
}

/** The value itself if its name is a secret's, and a password or a token that a URL in it holds. */
function secretsOfSetting([name, value]: Setting): string[] {
  if (value.includes("://")) {
    const spans = [...secretsByPlace(value)].filter(({ isSure }) => isSure);
    if (spans.length > 0) return spans.map(({ start, end }) => value.slice(start, end));
  }
  const isPath = PATH.test(value) && !looksGenerated(value.slice(value.lastIndexOf("/")));
  return isSecretName(name) && !isPath && !isStandIn(value) ? [value.trim()] : [];
}

/** A URL is taken apart, so that its host and its path stay readable. */
function wordsIn(text: string): string[] {
  const words = text.replace(/^[^\n=]{1,100}=(?![=\r\n]|$)/gm, "").split(/[\s"'`,]+|\\n/);
  return words.flatMap((word) => word.split(word.includes("://") ? /[/:@?&=.]/ : ":"));
}

/** A value of several lines may be printed a line at a time, and any value in JSON or a URL. */
function printedForms(value: string): string[] {
  const lines = value.split("\n").map((line) => line.trim());
  const asJson = JSON.stringify(value).slice(1, -1);
  const inUrl = encodeURIComponent(value.toWellFormed());
  return [value, asJson, inUrl, ...lines.filter((line) => !PEM_ARMOUR.test(line))];
}
