// Secrets that can be told by their shape alone.
import type { Span } from "./spans.js";
import { isPlaceholder } from "./values.js";

interface SecretKind {
  /** How a sentence names it, such as "a GitHub token". */
  name: string;
  /** What every such secret starts with. */
  prefix: RegExp;
  /** The source of its pattern, whose first group is the part that is random in a real secret. */
  source: string;
}

const PEM_HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;

/**
 * A token is a known prefix and a random body. It may start only at the start of a word, or after
 * an escape such as `\n`, `%20` or a colour code, so no stretch of text is scanned twice for one
 * kind.
 */
function token(name: string, prefix: RegExp, body: RegExp): SecretKind {
  const wordStart = /(?:(?<![\w-])|(?<=\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,20}[mK]))/;
  const start = `(?:${prefix.source})`;
  // The prefix comes first, because the engine searches for literal text much faster than for a boundary.
  const source = `${start}(?<=${wordStart.source}${start})(${body.source})`;
  return { name, prefix, source };
}

/** A PEM header alone is no secret, because code that handles keys mentions it. A body must follow. */
function privateKey(): SecretKind {
  // Inside JSON, source code or a diff, the lines of a key are joined by escapes, quotes or signs.
  const lineBreak = /[\s"'+,]|\\[rn]/;
  const field = /(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}(?:\n|\\[rn])/;
  const firstLine = /[A-Za-z\d+/]{16,76}/;
  const rest = /[A-Za-z\d+/=\s\\"',]*(?:-----END [A-Z\d ]{0,50}-----)?/;
  const gap = `(?:${lineBreak.source}|${field.source}){0,40}`;
  const source = `${PEM_HEADER.source}${gap}(${firstLine.source})${rest.source}`;
  return { name: "a private key", prefix: PEM_HEADER, source };
}

/** A whole key, whatever stands in front of its lines, as in the output of `grep -n` or a log. */
function privateKeyWithMargin(): SecretKind {
  const inside = /(?:(?!-----)[\s\S])/.source;
  const firstLine = /(?<![A-Za-z\d+/])([A-Za-z\d+/]{64})/.source;
  const body = `(?=${inside}{0,600}?${firstLine})${inside}{64,30000}`;
  const source = `${PEM_HEADER.source}${body}-----END [A-Z\\d ]{0,50}-----`;
  return { name: "a private key", prefix: PEM_HEADER, source };
}

/** The start of such a key, as in the output of `grep -n -A 2`. */
function startOfKeyWithMargin(): SecretKind {
  const nextLine = /\r?\n(?:[^\n]{0,300}?[^A-Za-z\d+/\n])?/.source;
  const body = /[A-Za-z\d+/]{64,76}/.source;
  const source = `${PEM_HEADER.source}${nextLine}(${body})(?:${nextLine}${body}){0,400}`;
  return { name: "a private key", prefix: PEM_HEADER, source };
}

let kinds: SecretKind[] | undefined;
let anyPrefix: RegExp | undefined;

/** Every kind has at least this much of a random body in one piece. */
const SHORTEST_BODY = /[\w+/-]{16}/;

/** The private keys and well-known tokens in a text. A placeholder is only a possible secret. */
export function* secretsByShape(text: string): Generator<Span & { kind: string }> {
  for (const { name, source } of kindsThatMayBeIn(text)) {
    for (const { 0: match, 1: body = "", index } of text.matchAll(new RegExp(source, "g"))) {
      yield { kind: name, start: index, end: index + match.length, isSure: !isPlaceholder(body) };
    }
  }
}

/** Most texts can hold none, and then a hook is spared the time to compile every pattern. */
function kindsThatMayBeIn(text: string): SecretKind[] {
  if (!SHORTEST_BODY.test(text)) return [];
  const prefixes = (): string[] => secretKinds().map(({ prefix }) => prefix.source);
  anyPrefix ??= new RegExp(prefixes().join("|"));
  return anyPrefix.test(text) ? secretKinds().filter(({ prefix }) => prefix.test(text)) : [];
}

/** The table of well-known secrets. It is built on first use, so importing it costs nothing. */
function secretKinds(): readonly SecretKind[] {
  kinds ??= [
    privateKey(),
    privateKeyWithMargin(),
    startOfKeyWithMargin(),
    token("an age secret key", /AGE-SECRET-KEY-1/, /[A-Z\d]{58}/),
    token("an AWS access key", /AKIA|ASIA/, /[A-Z\d]{16}\b/),
    token(
      "an AWS secret key",
      /(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY)["' ]{0,3}[=:]["' ]{0,3}/,
      /[A-Za-z\d+/]{40}(?![\w+/])/,
    ),
    token("an Azure storage key", /AccountKey=/, /[A-Za-z\d+/]{86}==/),
    token("a GitHub token", /gh[pousr]_/, /[A-Za-z\d]{36,255}/),
    token("a GitHub token", /ghs_\d{1,20}_/, /[\w-]{10,2000}\.[\w-]{10,8000}\.[\w-]{10,2000}/),
    token("a GitHub token", /github_pat_/, /\w{50,255}/),
    token("a GitLab token", /gl(?:pat|dt|rt|ptt)-/, /[\w-]{20}[\w.-]{0,255}/),
    token("an npm token", /npm_/, /[A-Za-z\d]{36,255}/),
    token("a PyPI token", /pypi-AgE/, /[\w-]{50,1000}/),
    token("a RubyGems key", /rubygems_/, /[a-f\d]{48}/),
    token("a Docker Hub token", /dckr_(?:pat|oat)_/, /[\w-]{27,255}/),
    token("a Slack token", /xox[abeprs]-(?=\d)|xapp-(?=\d)/, /[A-Za-z\d-]{20,255}/),
    token("a Slack webhook", /hooks\.slack\.com\/services\//, /T\w{8,12}\/B\w{8,12}\/\w{24}/),
    token("a Stripe key", /[sr]k_live_/, /[A-Za-z\d]{20,255}/),
    token("a Stripe webhook secret", /whsec_/, /[A-Za-z\d]{32,255}/),
    token("an Anthropic key", /sk-ant-[a-z]{3,5}\d\d-/, /[\w-]{32,255}/),
    token("an OpenRouter key", /sk-or-v1-/, /[a-f\d]{64}/),
    // A branch or a ticket can start with "sk-" too, but it is short words joined by hyphens.
    token("an OpenAI key", /sk-(?:proj|svcacct|admin)-/, /(?=[\w-]{0,40}[A-Z])[\w-]{32,255}/),
    token("an OpenAI key", /sk-/, /[A-Za-z\d]{32,255}/),
    token("a Google API key", /AIza/, /[\w-]{35}/),
    token("a Google OAuth secret", /GOCSPX-/, /[\w-]{28}/),
    token("a Google access token", /ya29\./, /[\w-]{50,2000}/),
    token("a Hugging Face token", /hf_/, /[A-Za-z\d]{34,40}\b/),
    token("a Groq key", /gsk_/, /[A-Za-z\d]{52}/),
    token("a SendGrid key", /SG\./, /[\w-]{22}\.[\w-]{43}/),
    token("a Shopify token", /shp(?:at|ca|pa|ss)_/, /[a-fA-F\d]{32}/),
    token("a DigitalOcean token", /do[opr]_v1_/, /[a-f\d]{64}/),
    token("a Vault token", /hv[sb]\./, /(?=[\w-]{0,40}\d)[\w-]{24,500}/),
    token("a Supabase key", /sbp_|sb_secret_/, /[\w-]{30,255}/),
    token("an xAI key", /xai-/, /[A-Za-z\d]{80}/),
    token("a Sentry token", /sntry[su]_/, /[\w+/=]{60,500}/),
    token("a Linear key", /lin_api_/, /[A-Za-z\d]{40}/),
  ];
  return kinds;
}
