import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { findSecret, maskSecrets } from "../src/secrets/index.js";
import { HEX, random, UPPER } from "./made-up.js";

const TOKENS = [
  ["an age secret key", `AGE-SECRET-KEY-1${random(58, UPPER)}`],
  ["an AWS access key", `AKIA${random(16, UPPER)}`],
  ["an AWS secret key", `aws_secret_access_key = ${random(40)}`],
  ["an Azure storage key", `AccountKey=${random(86)}==`],
  ["a GitHub token", `ghp_${random(36)}`],
  ["a GitHub token", `github_pat_${random(22)}_${random(59)}`],
  ["a GitHub token", `ghs_1234567_eyJ${random(30)}.eyJ${random(300)}.${random(86)}`],
  ["a GitLab token", `glpat-${random(20)}`],
  ["an npm token", `npm_${random(36)}`],
  ["a PyPI token", `pypi-AgE${random(150)}`],
  ["a RubyGems key", `rubygems_${random(48, HEX)}`],
  ["a Docker Hub token", `dckr_pat_${random(27)}`],
  ["a Slack token", `xoxb-${random(12, "0123456789")}-${random(24)}`],
  ["a Slack webhook", `hooks.slack.com/services/T${random(9)}/B${random(9)}/${random(24)}`],
  ["a Stripe key", `sk_live_${random(24)}`],
  ["a Stripe webhook secret", `whsec_${random(32)}`],
  ["an Anthropic key", `sk-ant-api03-${random(95)}`],
  ["an OpenRouter key", `sk-or-v1-${random(64, HEX)}`],
  ["an OpenAI key", `sk-proj-${random(60)}-${random(60)}`],
  ["an OpenAI key", `sk-${random(48)}`],
  ["a Google API key", `AIza${random(35)}`],
  ["a Google OAuth secret", `GOCSPX-${random(28)}`],
  ["a Google access token", `ya29.${random(120)}`],
  ["a Hugging Face token", `hf_${random(34)}`],
  ["a Groq key", `gsk_${random(52)}`],
  ["a SendGrid key", `SG.${random(22)}.${random(43)}`],
  ["a Shopify token", `shpat_${random(32, HEX)}`],
  ["a DigitalOcean token", `dop_v1_${random(64, HEX)}`],
  ["a Vault token", `hvs.${random(90)}`],
  ["a Linear key", `lin_api_${random(40)}`],
];

const pem = generateKeyPairSync("ec", { namedCurve: "P-256" })
  .privateKey.export({ type: "pkcs8", format: "pem" })
  .toString();
const [pemHeader = "", pemBody = ""] = pem.split("\n");

test.each(TOKENS)("finds and masks %s", (kind, token) => {
  expect(findSecret(`const key = "${token}";`)).toBe(kind);
  expect(findSecret(`printf 'a\\n${token}'`)).toBe(kind);
  expect(maskSecrets(`\x1b[1;31m${token}\x1b[0m`)).toBe("\x1b[1;31m[masked]\x1b[0m");
  expect(maskSecrets(`use ${token} and ${token} here`)).toBe("use [masked] and [masked] here");
});

test.each([
  ["as a file", pem],
  ["with CRLF", pem.replaceAll("\n", "\r\n")],
  ["in JSON", JSON.stringify({ private_key: pem })],
  ["in a diff", pem.replaceAll("\n", "\n+")],
  ["with fields", pem.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n")],
  ["with a margin", pem.replace(/^/gm, "keys/app.txt:12:")],
  ["cut short", pem.slice(0, 100)],
])("finds and masks a private key %s", (_, text) => {
  expect(findSecret(text)).toBe("a private key");
  expect(maskSecrets(text)).not.toContain(pemBody.slice(40));
});

describe("findSecret", () => {
  test.each([
    `AKIA${"X".repeat(16)}`,
    `AKIA${random(9, UPPER)}EXAMPLE`,
    `ghp_${"0".repeat(36)}`,
    `ghp_${"1234567890".repeat(4)}`,
    "sk-proj-YOUR_KEY_GOES_HERE_AND_IS_QUITE_LONG",
    "xoxb-your-bot-token-goes-in-this-place",
    "git switch -c sk-1234-fix-the-login-form-on-small-screens",
    "git switch -c sk-admin-page-shows-the-wrong-number-of-users",
    `task-${random(40)}`,
    "npm_config_registry_and_a_very_long_name_for_a_variable",
    `if (text.startsWith("${pemHeader}")) return parsePrivateKeyFromPemText(text);`,
    `${pemHeader}\n...\n`,
    `${pemHeader}\nYourPrivateKeyGoesHere\n`,
    "PASSWORD=hunter2",
  ])("passes %s", (text) => {
    expect(findSecret(text)).toBeUndefined();
  });

  test("looks past a placeholder", () => {
    expect(findSecret(`ghp_${"x".repeat(36)} ghp_${random(36)}`)).toBe("a GitHub token");
  });
});

describe("maskSecrets", () => {
  test.each([
    ["psql postgres://app:p@ss@db/main", "psql postgres://app:[masked]@db/main"],
    ["redis://:pw@cache:6379", "redis://:[masked]@cache:6379"],
    ["-H 'Authorization: Bearer abc.def' x", "-H 'Authorization: Bearer [masked]' x"],
    ['-H "X-Api-Key: abc" x', '-H "X-Api-Key: [masked]" x'],
    ["NPM_TOKEN=abc npm publish", "NPM_TOKEN=[masked] npm publish"],
    ['export DB_PASSWORD="two words"; ls', "export DB_PASSWORD=[masked]; ls"],
    ["login --password abc --verbose", "login --password [masked] --verbose"],
    ["/v1?api_key=abc&page=2", "/v1?api_key=[masked]&page=2"],
    ['{"password": "abc", "a": 1}', '{"password": "[masked]", "a": 1}'],
    ["curl -s -u me:abc x", "curl -s -u me:[masked] x"],
    ['-d "{\\"password\\": \\"abc\\"}" x', '-d "{\\"password\\": \\"[masked]\\"}" x'],
    ["$env:API_TOKEN = 'abc'; ls", "$env:API_TOKEN = '[masked]'; ls"],
    ['{ apiKey: "abc", a: 1 }', '{ apiKey: "[masked]", a: 1 }'],
    ["password: hunter2abc\nuser: me", "password: [masked]\nuser: me"],
    ["password = hunter2abc", "password = [masked]"],
    ["STRIPE_KEY=abc ls", "STRIPE_KEY=[masked] ls"],
    ["Server=db;Pwd=abc;Port=1", "Server=db;Pwd=[masked];Port=1"],
    ["-H 'Cookie: id=abc; other=def' x", "-H 'Cookie: id=[masked]' x"],
    [`jwt eyJ${random(20)}.eyJ${random(30)}.${random(43)} end`, "jwt [masked] end"],
    [`git clone https://${random(40, HEX)}@host/x`, "git clone https://[masked]@host/x"],
    [`https://${random(40, HEX)}:x-oauth-basic@host`, "https://[masked]:[masked]@host"],
    ["/blob?sv=1&sig=abc%3D&se=2", "/blob?sv=1&sig=[masked]&se=2"],
    ["/key?X-Amz-Signature=abc", "/key?X-Amz-Signature=[masked]"],
    ["npm config set //host/:_authToken abc", "npm config set //host/:_authToken [masked]"],
    ["mysqldump -u root -pabc main", "mysqldump -u root -p[masked] main"],
    ["docker login -u me -p abc host", "docker login -u me -p [masked] host"],
    ["sshpass -p abc ssh -p 22 host", "sshpass -p [masked] ssh -p 22 host"],
    ["redis-cli -a abc ping", "redis-cli -a [masked] ping"],
  ])("masks %s", (text, masked) => {
    expect(maskSecrets(text)).toBe(masked);
    expect(maskSecrets(masked)).toBe(masked);
  });

  test.each([
    "git push origin main",
    "http://localhost:3000/@scope/name",
    'NPM_TOKEN="$TOKEN" npm publish',
    "max_tokens=100",
    "if (token==other) return",
    "docker login --password-stdin -u me",
    "docker run -u 1000:1000 image",
    "the bearer of bad news",
    "password: string",
    "Unexpected token: identifier",
    "const token = lexer.next2();",
    'if (token === "a") return',
    "mysql -u root -p main",
    "docker run -p 80:80 image",
    "cd /; PWD=/ ls",
    "git clone https://someone@host/x",
    "http://build-machine-number-12:8080/x",
  ])("leaves %s", (text) => {
    expect(maskSecrets(text)).toBe(text);
  });
});

// A pattern that backtracked without bound would not finish these.
test.each([
  "sk-",
  "a",
  "://a:",
  'token="',
  "--",
  "curl ",
  `${pemHeader}Version: `,
  "bearer ",
  "eyJ",
  "[1msk-",
  "mysql ",
  "config set ",
  "token: ",
  "https://a1",
  "token:",
  "echo ",
  " -u a",
])("gets through 300 kB of %s", (piece) => {
  const text = piece.repeat(300_000 / piece.length);
  expect(findSecret(text)).toBeUndefined();
  expect(maskSecrets(`${text} ghp_${random(36)}`)).not.toContain(random(36));
});

test("a string with millions of escapes does not overflow the stack", () => {
  expect(maskSecrets(`token: "${"a\\b".repeat(3_000_000)}`)).toMatch(/^token: "\[masked\]/);
});
