import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { commandSubject, isSecretName, Masker, maskCommand } from "../src/internal.js";
import { maskSecrets } from "../src/secrets/index.js";
import { looksGenerated } from "../src/secrets/values.js";
import { HEX, random } from "./made-up.js";

const X = random(20);
afterEach(() => vi.unstubAllEnvs());

function projectWith(files: Record<string, string>) {
  const root = fs.mkdtempSync(join(tmpdir(), "masker-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries({ ".git/HEAD": "", ...files })) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
  return root;
}

test("a name is a secret's by its words", () => {
  const secret = `PASS SMTP_PW PGPASSWORD API_TOKEN_PROD SECRET_KEY_BASE apiKey X-Api-Key --password
    _authToken DB_PASS_STAGING MAPS_KEY KEY GITHUB_PAT clientSecret MYSQL_PWD`.split(/\s+/);
  const plain =
    `PWD OLDPWD SSH_AUTH_SOCK TOKEN_URL PASSWORD_FILE max_tokens nextPageToken cacheKey key
    PUBLIC_KEY GIT_CONFIG_KEY_0 AUTH_PROVIDER bypass GIT_ASKPASS --password-stdin author`.split(
      /\s+/,
    );
  expect(secret.filter((name) => !isSecretName(name))).toEqual([]);
  expect(plain.filter(isSecretName)).toEqual([]);
});

test.each([
  ["16 letters and digits", 16, undefined, 0.97],
  ["32 letters and digits", 32, undefined, 0.99],
  ["32 hex digits", 32, HEX, 0.99],
  ["24 small letters and digits", 24, "abcdefghijklmnopqrstuvwxyz0123456789", 0.95],
])("random values of %s look generated", (_, length, alphabet, share) => {
  const values = Array.from({ length: 1000 }, (_, seed) => random(length, alphabet, `${seed}`));
  expect(values.filter(looksGenerated).length).toBeGreaterThanOrEqual(share * 1000);
});

describe("known values", () => {
  test.each([
    [".env", "SMTP_PW=overripe-plum", "overripe-plum"],
    [".env", "\uFEFFexport SMTP_PW = 'ripe plum #1' # old\r\nA=1\r\n", "ripe plum #1"],
    [".env", "SMTP_PW=ripe#plum$tree", "ripe#plum$tree"],
    [".env", "# OLD_TOKEN=overripe-plum", "overripe-plum"],
    [".env", `TENANT=${X}`, X],
    [".env", "DATABASE_URL=postgres://app:overripe-plum@db/shop", "overripe-plum"],
    [".env", `HOOK=https://chat.test/api/hooks/${X}`, X],
    [".env", 'SIGNING_KEY="the first line\nthe second line"', "the second line"],
    [".env", `SMTP_PW='ripe"plum/1'`, 'ripe\\"plum/1'],
    [".env", "SMTP_PW=ripe@plum/1", "ripe%40plum%2F1"],
    [".env", "SMTP_PW=overripe-plum", "over\x1b[01;31m\x1b[Kripe\x1b[m\x1b[K-plum"],
    [".env", "SMTP_PW='ripe$plum!'", "ripe\\$plum!"],
    [".env", "SMTP_PW=überreife-1", "\\u00fcberreife-1"],
    [".env", "MAILPW=overripe-plum", "overripe-plum"],
    [".env", "DATABASE_URL=postgres://app:ripe%40plum@db/shop", "ripe@plum"],
    [".env", "DB=Server=db;Password=overripe-plum;Encrypt=true", "overripe-plum"],
    [".env", `ACCOUNT='{"id":"a","client_secret":"overripe-plum"}'`, "overripe-plum"],
    [".env", "BASIC_AUTH=me:overripe-plum", "overripe-plum"],
    ["apps/web/.ENV.Local", "SMTP_PW=overripe-plum", "overripe-plum"],
    ["config/master.key", `${random(32, HEX)}\n`, random(32, HEX)],
    ["credentials.json", '{"user":"me","password":"overripe-plum"}', "overripe-plum"],
    [".npmrc", "//host/:_authToken=overripe-plum", "overripe-plum"],
  ])("%s with %j", (name, text, value) => {
    const masker = new Masker(projectWith({ [name]: text }));
    expect(masker.output(`saw ${value}, and went on`)).toBe("saw [masked], and went on");
  });

  test("settings, defaults and the values of the example stay", () => {
    const shared = `JWT_SECRET=${X}\nADMIN_PASSWORD=overripe-plum\n`;
    const text = `APP_NAME=shop-api\nDB_PASSWORD=postgres\nAPI_KEY=your-key-here\nPIN_SECRET=short
MODEL=gpt-4o-mini-2024-07-18\nREGION=eu-central-1\nPRIVATE_KEY=./keys/app.pem\nTOKEN=\${OTHER_TOKEN}
DATABASE_URL=postgres://postgres:postgres@localhost:5432/shop\nS3_BUCKET=shop-uploads-v2
POSTGRES_DB=shop_dev\nPOSTGRES_PASSWORD=shop_dev\nGOOGLE_CREDENTIALS=account.json\nSESSION_KEY=session_id\n${shared}`;
    const masker = new Masker(projectWith({ ".env": text, ".env.example": shared }));
    expect(masker.output(text)).toBe(text);
  });

  test("the environment counts, also a line of a value", () => {
    vi.stubEnv("CODEX_API_KEY", "overripe-plum").stubEnv(
      "DEPLOY_SECRET",
      "line number 1\nline two",
    );
    vi.stubEnv("BUILD_ID", X);
    expect(new Masker().output(`overripe-plum\nDEPLOY_SECRET=line number 1\n${X}`)).toBe(
      `[masked]\nDEPLOY_SECRET=[masked]\n${X}`,
    );
  });

  test("maskSecrets knows the project in which it runs, as it is now", () => {
    const root = projectWith({ ".env": "SMTP_PW=overripe-plum" });
    const cwd = vi.spyOn(process, "cwd").mockReturnValue(root);
    vi.useFakeTimers();
    onTestFinished(() => {
      cwd.mockRestore();
      vi.useRealTimers();
    });
    expect(maskSecrets("overripe-plum")).toBe("[masked]");
    fs.writeFileSync(join(root, ".env"), "SMTP_PW=unripe-cherry");
    vi.advanceTimersByTime(2000);
    expect(maskSecrets("unripe-cherry")).toBe("[masked]");
  });

  test("a named pipe is not read", () => {
    const root = projectWith({ ".env.local": "SMTP_PW=overripe-plum" });
    execFileSync("mkfifo", [join(root, ".env")]);
    expect(new Masker(root).output("overripe-plum")).toBe("[masked]");
  });
});

describe("output", () => {
  test.each([
    "  api_key: @@",
    'export GITHUB_TOKEN="@@"',
    ".bashrc:12:export API_TOKEN_PROD=@@",
    '{"clientSecret":"@@","a":1}',
    '{\\"password\\": \\"@@\\"}',
    'const token: string = "@@";',
    "'password' => '@@',",
    "define('DB_PASSWORD', '@@');",
    "<password>@@</password>",
    "- name: DB_PASSWORD\n  value: @@",
    '{"name":"DB_PASSWORD","value":"@@"}',
    "API_KEY ?= @@",
    "requirepass @@",
    "root:@@@tcp(db:3306)/shop",
    "machine a.test login me password @@",
    "spring.datasource.password=@@",
    "password: ${DB:-@@}",
    "> Authorization: Bearer @@\r\n",
    "http.extraheader=AUTHORIZATION: basic @@",
    "remote.origin.url=https://me:@@@host/a.git",
    "Secret Key: @@",
    "Your API key is @@",
    "| API_KEY | @@ |",
    'process.env.API_KEY ?? "@@"',
    'token = b"@@"',
    "api_key: >-\n  @@",
    "\x1b[31mAPI_KEY\x1b[0m=@@",
    "postgres://me:@@@db",
    "GET /v1?api_key=@@&page=2",
  ])("masks %j", (template) => {
    const masker = new Masker();
    expect(masker.output(template.replace("@@", X))).toBe(template.replace("@@", "[masked]"));
  });

  test("masks the start of a private key whose lines have a margin", () => {
    const lines = [`-----BEGIN ${"PRIVATE"} KEY-----`, random(64), random(64, undefined, "2")];
    const text = lines.map((line, index) => `a.txt-${index}-${line}\n`).join("");
    expect(new Masker().output(`${text}done`)).toBe("a.txt-0-[masked]\ndone");
  });

  test("masks the whole of a password with punctuation", () => {
    expect(new Masker().output("PASSWORD=k9&Zq(4;x]W7p\nA=1")).toBe("PASSWORD=[masked]\nA=1");
  });

  test.each([
    "const apiKey = process.env.OPENAI_API_KEY;",
    "token=getOAuth2Token(v1Config)",
    "password: z.string().min(8),",
    'password = "correct horse"',
    "apiKey: config.s3ApiKeyV2,",
    "<Token 0x7ffee3a1b2c0>",
    "secretKeyRef:\n  a1b2c3d4e5f6: 1",
    "secret: base64UrlEncodedSecret",
    "TOKEN=${{ secrets.NPM_TOKEN }}",
    '"registry-auth-token": "^5.0.2-rc1.2b"',
    `"nextPageToken": "${X}"`,
    `<li key="${X}">`,
    `src/auth/token.ts:12:${X}`,
    `  FirebaseAuth: ${random(40, HEX)}`,
    `image: registry.test/auth:${random(40, HEX)}`,
    "--- PASS: TestX509V2b (0.01s)",
    "3f9a1c7 Refresh the token 8b2e4d1f",
    "postgres://user:password@localhost/db",
    "postgres://app:${DB_PASSWORD}@db",
    "http://localhost:5173/@vite/client",
    "git+ssh://git@github.com:org/repo.git@main",
    `AKIA${"IOSFODNN7"}EXAMPLE`,
    "{password:!0,range:!0,a1:b2,c3:d4}",
  ])("leaves %s", (text) => {
    expect(new Masker().output(text)).toBe(text);
  });
});

test("JSON data is masked a string at a time, and a field's name is a label", () => {
  const data = { rows: [{ token: X, note: `PASS=${X}`, id: X, count: 1 }], next: null };
  expect(new Masker().data(data)).toEqual({
    rows: [{ token: "[masked]", note: "PASS=[masked]", id: X, count: 1 }],
    next: null,
  });
});

describe("a command line", () => {
  const LINES = [
    `curl -u "me:@@" -d 'a' x`,
    "PGPASSWORD='a!@@' psql",
    "PGPASSWORD='a @@' psql",
    "curl -su me:@@ x",
    "curl -ume:@@ x",
    "mysqladmin -u root password @@",
    "smbclient //host/share -U me%@@",
    "rabbitmqctl -n node add_user me @@",
    "curl --user=me:@@ x",
    "curl -u @@: x",
    "curl x \\\n  -u me:@@",
    "tool --password \\\n  @@",
    "curl -H 'Authorization: @@' x",
    "curl -H 'Authorization: Bearer 12|@@' x",
    "curl -H X-Api-Key:@@ x",
    "psql postgres://me@corp.example:@@@db",
    "psql postgres://me:a/@@@db",
    'PGPASSWORD="${PGPASSWORD:-@@}" psql',
    "PASS=@@ ./run",
    "psql postgres://me:12/a@b:@@@db",
    "export API_TOKEN_PROD=@@",
    "echo @@ | docker login -u me --password-stdin",
    "gh secret set N --body @@",
    "heroku config:set -a shop A=1 DB=@@",
    "fly secrets set \\\n  DB='@@'",
    "vault kv put secret/a db=@@",
    "netlify env:set DB @@",
    "echo @@ | wrangler secret put DB",
    "aws ssm put-parameter --name a --value @@",
    "ldapsearch -x -w @@",
    "twine upload -u me -p @@ dist/a",
    "sqlcmd -S db -U sa -P @@",
    "keytool -list -storepass @@",
    "redis-cli AUTH @@",
    `psql -c "ALTER USER a PASSWORD '@@'"`,
    `mysql -e "CREATE USER a IDENTIFIED BY '@@'"`,
  ];
  const withSecret = (template) => template.replace("@@", "overripeplum");
  const singleQuoted = (line) => `/bin/bash -lc '${line.replaceAll("'", `'"'"'`)}'`;
  const doubleQuoted = (line) =>
    `/bin/bash -lc "${line.replace(/["\\$]/g, "\\$&").replaceAll("!", `"'!'"`)}"`;

  test.each(LINES)("%j keeps no secret, however it is quoted", (template) => {
    const line = withSecret(template);
    expect(new Masker().text(line)).not.toMatch(/overripe|plum/);
    for (const quoted of [line, singleQuoted(line), doubleQuoted(line)]) {
      const masked = maskCommand(quoted, new Masker());
      expect(masked).not.toMatch(/overripe|plum/);
      expect(masked).toContain(line.slice(0, 4));
    }
  });

  test.each([
    ["curl x -H a --proxy-user me:pw -o pw", "curl x -H a --proxy-user me:[masked] -o pw"],
    ["PGPASSWORD=$'plum' psql", "PGPASSWORD=$'[masked]' psql"],
    ["mongosh -u me -p plum", "mongosh -u me -p [masked]"],
    [
      "kubectl create secret generic a --from-literal=b=plum",
      "kubectl create secret generic a --from-literal=b=[masked]",
    ],
    ["zip -rP plum a.zip src", "zip -rP [masked] a.zip src"],
    ["printf %s plum | gh secret set N", "printf %s [masked] | gh secret set N"],
    [
      "docker login -u me --password-stdin <<< plum",
      "docker login -u me --password-stdin <<< [masked]",
    ],
    ['curl -u "me:$PASSWORD" x', 'curl -u "me:$PASSWORD" x'],
    ["grep 'password:' src && echo 'done'", "grep 'password:' src && echo 'done'"],
    ["docker run -u me -p 80:80 -w /app a", "docker run -u me -p 80:80 -w /app a"],
    ["curl -b sid=plum x", "curl -b sid=[masked] x"],
    ["gh variable set N --body plum", "gh variable set N --body plum"],
  ])("the program's record turns %j into %j", (line, masked) => {
    expect(maskCommand(line, new Masker())).toBe(masked);
  });

  test.each([
    [
      "/bin/bash -lc \"cat > .env <<'E'\nREGION=hidden\nE\"",
      "/bin/bash -lc \"cat > .env <<'E'\n[text]\nE\"",
    ],
    ["sed -i 's/^A=.*/A=hidden-plum/' .env", "sed -i 's/^A=.*/[text]' .env"],
    [
      `python3 -c "open('.env', 'w').write('A=hidden-plum')"`,
      `python3 -c "open('.env', 'w').write('[text]')"`,
    ],
    ["{ echo REGION=hidden; ls; } > .env", "{ echo [text]; ls; } > .env"],
    ["git commit -m 'Add the page' && git push", "git commit -m 'Add the page' && git push"],
  ])("the subject of %j is %j", (line, subject) => {
    expect(commandSubject(line)).toBe(subject);
  });
});
