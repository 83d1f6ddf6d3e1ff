// The values that are known to be secret, because a secret file or the environment holds them.
import { attempt } from "@codex-kit/protocol/internal";
import { isSecretName, SECRET_HINT } from "./names.js";
import { secretsByPlace } from "./places.js";
import type { SecretFile } from "./project-files.js";
import { isStandIn, isWellKnown, looksGenerated, SHORTEST_SECRET } from "./values.js";

/** A setting of a `.env`, INI, YAML, TOML or JSON file. One that is commented out counts too. */
const SETTING =
  /(?<![\w.-])([\w.-]{1,100})["']?[ \t]{0,40}[=:][ \t]{0,40}(?:(["'`])((?:(?!\2)[^\\]|\\[\s\S]){0,20000})\2|(.*))/g;

const PATH = /^(?:[.~]{0,2}\/|[A-Z]:\\)[\w./\\ @-]*$/;
const FILE_NAME = /^[\w./\\-]+\.(?:json|pem|key|p12|pfx|jks|txt|ya?ml)$/;
const PEM_ARMOUR = /^-----[A-Z\d ]+-----$/;

/** A password that is also the name of its user or its database stands all over the project. */
const NAMES_SOMETHING = /(?:^|_)(?:user(?:name)?|db|database|name)$/i;

type Setting = [name: string, value: string];

export interface KnownValues {
  /** Each secret, in every form in which a program may print it. */
  secrets: Set<string>;
  /** The values of `.env.example` and its like, which are no secrets wherever they stand. */
  examples: Set<string>;
  /** The texts of the files that the user has declared harmless. */
  sparedTexts: string[];
}

export function knownValuesIn(files: SecretFile[], environment: NodeJS.ProcessEnv): KnownValues {
  const variables = Object.entries(environment).map(([name, value = ""]): Setting => [name, value]);
  const values = variables.flatMap(withInnerSettings).flatMap(secretsOfSetting);
  const examples = new Set<string>();
  const sparedTexts: string[] = [];
  for (const { text, role } of files) {
    if (role === "spared") {
      sparedTexts.push(text);
      continue;
    }
    const settings = settingsIn(text).flatMap(withInnerSettings);
    const found = new Set(settings.flatMap(secretsOfSetting));
    for (const setting of settings.filter(isPlainName)) found.delete(setting[1]);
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
  const secrets = new Set(forms.filter(({ length }) => length >= SHORTEST_SECRET));
  return { secrets, examples, sparedTexts };
}

function settingsIn(text: string): Setting[] {
  return [...text.matchAll(SETTING)].flatMap(([, name = "", , quoted, bare = ""]) => {
    const readings = new Set(quoted === undefined ? readingsOf(bare) : [quoted, unescaped(quoted)]);
    return [...readings].map((value): Setting => [name, value]);
  });
}

/** A value may be JSON or a connection string, which has settings of its own. */
function withInnerSettings(setting: Setting): Setting[] {
  const [, value] = setting;
  if (!SECRET_HINT.test(value)) return [setting];
  if (value.startsWith("{")) return [setting, ...settingsIn(value)];
  const parts = value.split(";");
  return parts.length > 1 ? [setting, ...parts.flatMap(settingsIn)] : [setting];
}

function isPlainName([name, value]: Setting): boolean {
  return NAMES_SOMETHING.test(name) && !isSecretName(name) && /^[a-z_-]+$/.test(value);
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
    const parts = spans.map(({ start, end }) => value.slice(start, end));
    const decoded = parts.flatMap((part) => attempt(() => decodeURIComponent(part)) ?? []);
    if (parts.length > 0) return [...parts, ...decoded];
  }
  const isPath = PATH.test(value) && !looksGenerated(value.slice(value.lastIndexOf("/")));
  if (!isSecretName(name) || isPath || FILE_NAME.test(value) || isStandIn(value)) return [];
  const password = /auth|cred/i.test(name) ? /^[\w.@-]+:(?!\/)(\S+)$/.exec(value)?.[1] : undefined;
  return password && !isStandIn(password) ? [value, password] : [value.trim()];
}

/** A URL is taken apart, so that its host and its path stay readable. */
function wordsIn(text: string): string[] {
  const words = text.replace(/^[^\n=]{1,100}=(?![=\r\n]|$)/gm, "").split(/[\s"'`,]+|\\n/);
  return words.flatMap((word) => word.split(word.includes("://") ? /[/:@?&=.]/ : ":"));
}

/** A value of several lines may be printed a line at a time, and any value with escapes. */
function printedForms(value: string): string[] {
  const lines = value.split("\n").map((line) => line.trim());
  const asJson = JSON.stringify(value).slice(1, -1);
  const asAsciiJson = asJson.replace(/[^ -~]/g, unicodeEscape);
  const inUrl = encodeURIComponent(value.toWellFormed());
  const inDoubleQuotes = value.replace(/["$`\\]/g, "\\$&");
  const escaped = [asJson, asAsciiJson, inUrl, inDoubleQuotes];
  return [value, ...escaped, ...lines.filter((line) => !PEM_ARMOUR.test(line))];
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
