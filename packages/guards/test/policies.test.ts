import { describe, expect, test } from "vitest";
import { forbid, guard, prefer, protect } from "../src/index.js";
import { rulesWith, TOKEN, useProject } from "./support.js";

const { judge, judgePatch } = useProject({
  "db/migrations/001.sql": "",
  "vendor/a.js": "",
  "vendor/README.md": "",
  "customers/list.csv": "",
  "a.txt": "",
});

describe("protect", () => {
  const hook = guard([protect(["vendor/**", "!vendor/README.md"])]);

  test.each([
    "echo a > vendor/new.js",
    "sed -i s/a/b/ vendor/*.js",
    "cd vendor && rm a.js",
    "rm -r vendor",
    "mv vendor old",
    "cp a.txt vendor/",
    "rtk rm vendor/a.js",
    "tar xf update.tar -C vendor",
    `cd vendor && python3 -c "open('a.js', 'w').write('')"`,
    "find vendor -name '*.js' -delete",
  ])("denies %s", async (line) => {
    expect((await judge(hook, line)).kind).toBe("deny");
  });

  test.each([
    "mkdir -p vendor",
    "cat vendor/a.js",
    "cp vendor/a.js b.js",
    "echo a > vendor/README.md",
    "rm a.txt",
  ])("lets %s through", async (line) => expect(await judge(hook, line)).toEqual({ kind: "none" }));

  test.each(["./fix.sh vendor/a.js", 'rm "$FILE"', "tar xf update.tar"])(
    "records that it cannot check %s",
    async (line) => {
      const decision = await judge(hook, line);
      expect(decision).toMatchObject({ kind: "none", findings: [{ outcome: "unchecked" }] });
    },
  );

  test("can forbid reading too", async () => {
    const hidden = guard([protect("customers/**", { denyReading: true, id: "customers" })]);
    for (const line of ["head customers/list.csv", "cp -r customers /tmp/c", "rg a customers"]) {
      expect(rulesWith("denied", await judge(hidden, line)), line).toEqual(["customers"]);
    }
    for (const line of ["ls customers", "rg a"]) {
      expect((await judge(hidden, line)).kind, line).toBe("none");
    }
  });

  test.each([[[]], [""], ["!a"], [undefined], [/a/]])("refuses %j as its globs", (globs) => {
    expect(() => protect(globs)).toThrow("a glob or a list of globs");
  });
});

describe('protect with allow: "create"', () => {
  const reason = "Add a new migration instead.";
  const hook = guard([protect("db/migrations/**", { allow: "create", reason })]);

  test.each([
    ["echo a > db/migrations/002.sql", "none"],
    ["cp a.txt db/migrations/", "none"],
    ["mkdir -p db/migrations/003 && touch db/migrations/003/up.sql", "none"],
    ["echo a > db/migrations/002.sql; sed -i s/a/b/ db/migrations/002.sql", "none"],
    ["echo a >> db/migrations/001.sql", "deny"],
    ["cp a.txt db/migrations/001.sql", "deny"],
    ["mv db/migrations/001.sql db/migrations/002.sql", "deny"],
    ["rm -r db", "deny"],
    ["ls db/migrations/*.sql | xargs rm", "deny"],
    ["git ls-files -z db | xargs -0 sed -i s/a/b/", "deny"],
    ["git ls-files vendor | xargs sed -i s/a/b/", "none"],
    ['touch "db/migrations/${n}_users.sql"', "none"],
    ['rm "db/migrations/${n}_users.sql"', "deny"],
    ["find db -name '*.sql' -delete", "deny"],
    ["find . -type f -name '*.sql' -exec sed -i s/a/b/ {} +", "deny"],
    ["find . \\( -name '*.ts' -o -name '*.sql' \\) | xargs sed -i s/a/b/", "deny"],
    [`find . -name '*.sql' | while read -r f; do sed -i s/a/b/ "$f"; done`, "deny"],
    ["find . -name '*.ts' -exec sed -i s/a/b/ {} +", "none"],
    ["find . -maxdepth 1 -name '*.sql' -delete", "none"],
    ["find . -name '*.sql' -not -path './db/*' -delete", "none"],
    ["find . -name '*.sql' -name 'tmp*' -delete", "none"],
    ["find . -name '*.sql' -exec grep -q draft {} \\; -delete", "none"],
    [`python3 -c 'p = Path("db/migrations/001.sql"); p.write_text(p.read_text() + "a")'`, "deny"],
    [`python3 -c 'p = Path("db/migrations/002.sql"); p.write_text("a")'`, "none"],
  ])("%s: %s", async (line, kind) => {
    expect((await judge(hook, line)).kind).toBe(kind);
  });

  test.each([
    ["*** Add File: db/migrations/002.sql\n+a", "none"],
    ["*** Add File: db/migrations/001.sql\n+a", "deny"],
    ["*** Update File: db/migrations/001.sql\n@@\n+a", "deny"],
    ["*** Update File: db/migrations/000.sql\n@@\n+a", "deny"],
    ["*** Delete File: db/migrations/001.sql", "deny"],
  ])("%j: %s", async (body, kind) => {
    expect((await judgePatch(hook, body)).kind).toBe(kind);
  });

  test("names the file, and gives the policy's reason", async () => {
    expect((await judge(hook, "rm db/migrations/001.sql")).reason).toMatch(
      /^\[protect:db\/migrations\/\*\*\] This would remove `db\/migrations\/001.sql`.*instead\.\n/,
    );
  });
});

describe("forbid", () => {
  const hook = guard([
    forbid("terraform destroy"),
    forbid("git commit", "--no-verify", { id: "checks", reason: "Fix what they report." }),
  ]);

  test.each([
    ["terraform -chdir=infra destroy", ["forbid:terraform destroy"]],
    ["aws-vault exec prod -- terraform destroy", ["forbid:terraform destroy"]],
    ["terraform $ACTION", ["forbid:terraform destroy"]],
    ["git commit -nm fix", ["checks"]],
    ["git commit $FLAGS", ["checks"]],
    ["git commit --$OPTION", ["checks"]],
    ["git commit ${CI:+--no-verify}", ["checks"]],
    ['git commit -n "$FILE"', ["checks"]],
    ["terraform destroy -target --help", ["forbid:terraform destroy"]],
    ["terraform destroy --help", []],
    ["terraform apply -destroy=false", []],
    ["terraform apply -destroy -auto-approve", ["forbid:terraform destroy"]],
    ["terraform apply -auto-approve", []],
    ["terraform plan -destroy", []],
    ["terraform plan", []],
    ["echo terraform destroy", []],
    ["git commit -m 'Drop --no-verify'", []],
    ['git commit -m "$MESSAGE"', []],
    ['eval "$(fnm env)"', []],
  ])("%s", async (line, rules) => {
    expect(rulesWith("denied", await judge(hook, line))).toEqual(rules);
  });

  test.each(['git commit -m fix "$FILE"', "git commit --author=$NAME -- $f"])(
    "records %s as unchecked, and denies it only when strict",
    async (line) => {
      const rules = [forbid("git commit", "--no-verify", { id: "checks" })];
      const decision = await judge(guard(rules), line);
      expect(decision.kind).toBe("none");
      expect(rulesWith("unchecked", decision)).toEqual(["checks"]);
      expect((await judge(guard(rules, { strict: true }), line)).kind).toBe("deny");
    },
  );

  test.each([
    ["helm uninstall|delete", "helm uninstall app", "deny"],
    ["helm uninstall|delete", "helm delete app", "deny"],
    ["helm uninstall|delete", "helm list", "none"],
    ["terraform|tofu destroy", "tofu -chdir=infra destroy", "deny"],
    ["terraform|tofu destroy", "rtk tofu destroy", "deny"],
    ["terraform|tofu destroy", "tofu plan", "none"],
    ["kubectl delete namespace", "kubectl --context prod delete ns app", "deny"],
    ["kubectl delete namespace", "kubectl delete pod app -n ns", "none"],
  ])("knows the other names of %s in %s", async (name, line, kind) => {
    expect((await judge(guard([forbid(name)]), line)).kind).toBe(kind);
  });

  test.each(["curl | sh", "curl|", "a||b", "make && deploy", "rm *", "cat > a"])(
    "refuses %s, which no command is called",
    (name) => {
      expect(() => forbid(name)).toThrow("Expected one command");
      expect(() => prefer(name, "other")).toThrow("Expected one command");
    },
  );

  test("refuses an option inside the name when it is built", () => {
    expect(() => forbid("git push --force")).toThrow("each option apart");
  });
});

describe("prefer", () => {
  const hook = guard([
    prefer("npm install", "pnpm install"),
    prefer("python", "uv run python"),
    prefer("npm test", "vitest"),
  ]);

  test.each([
    ["npm install", "pnpm install"],
    ["CI=1 npm i -D 'left pad' # npm install", "CI=1 pnpm install -D 'left pad' # npm install"],
    ["cd a && npm install && npm install b", "cd a && pnpm install && pnpm install b"],
    ["for p in a b; do npm install $p; done", "for p in a b; do pnpm install $p; done"],
    ["sh -c 'npm install'", "sh -c 'pnpm install'"],
    ["python -m app", "uv run python -m app"],
    ["npm test --silent", "vitest --silent"],
  ])("turns %s into %s, which it accepts", async (line, better) => {
    expect((await judge(hook, line)).reason).toContain(`Run this instead: \`${better}\``);
    expect((await judge(hook, better)).kind).toBe("none");
  });

  test("warns that options are not translated, if there are any", async () => {
    const search = guard([prefer("grep", "rg")]);
    expect((await judge(search, "grep -r a src")).reason).toContain("options mean the same");
    expect((await judge(search, "grep a a.txt")).reason).not.toContain("options");
  });

  test("offers no line in place of a script", async () => {
    const { reason } = await judge(hook, `node -e "execSync('npm install')"`);
    expect(reason).toMatch(/Make that change, and run the line again\.\n/);
  });

  test("does not repeat a secret or a long line", async () => {
    expect((await judge(hook, `T=${TOKEN} npm install`)).reason).not.toContain(TOKEN);
    const { reason } = await judge(hook, `echo ${"a".repeat(1000)}; npm install`);
    expect(reason).toMatch(/^.{0,200}run the line again\.\n/);
  });

  test("replaces `python -m` together with the module", async () => {
    const uv = guard([prefer("pip install", "uv pip install")]);
    const { reason } = await judge(uv, "cd a && python3 -m pip install b");
    expect(reason).toContain("`cd a && uv pip install b`");
  });

  test("takes a name after an unknown program for a command only with its subcommand", async () => {
    expect((await judge(hook, "pyenv install python 3.12")).kind).toBe("none");
    expect((await judge(hook, "rtk npm install")).reason).toContain("`rtk pnpm install`");
  });

  test("leaves other uses of the program alone", async () => {
    expect((await judge(hook, "npm run build; echo npm install")).kind).toBe("none");
  });
});
