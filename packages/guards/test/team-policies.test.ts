import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { runHook, toolInput } from "@codex-kit/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { forbid, guard, prefer, protect, recommended } from "../src/index.js";
import { useProject } from "./support.js";

const { judge, root } = useProject({
  ".env": "A=1\n",
  ".env.test": "A=1\n",
  "infra/prod/eu/main.tf": "",
  "infra/staging/main.tf": "",
  "scratch/a.txt": "",
  "vendor/lib/.git/HEAD": "ref: refs/heads/main\n",
});

async function outcomeOf(rules, line) {
  const { findings = [] } = await judge(guard([rules].flat()), line);
  return findings.find(({ outcome }) => outcome !== "saved")?.outcome ?? "passes";
}

test.each([
  ["kubectl --context=prod-eu get pods", "denied"],
  ["c=production; sudo kubectl get pods --context $c", "denied"],
  ["rtk kubectl --context prod get pods", "denied"],
  ["kubectl $FLAGS get pods", "denied"],
  ["kubectl --context=prod-$REGION get pods", "denied"],
  ["kubectl get pods --context prod-$REGION", "denied"],
  ["kubectl --context=staging-$REGION get pods", "unchecked"],
  ['kubectl --context "$TARGET" get pods', "unchecked"],
  ["kubectl --context staging logs $POD", "unchecked"],
  ["kubectl --context=staging get pods prod", "passes"],
  ["rtk kubectl --context staging get pods", "passes"],
])("a flag's value: `%s` is %s", async (line, outcome) => {
  expect(await outcomeOf(forbid("kubectl", "--context=prod*"), line)).toBe(outcome);
});

describe("a variable", () => {
  afterEach(() => vi.stubEnv("PGHOST", undefined));

  test.each([
    ["PGHOST=prod-db psql", undefined, "denied"],
    ["env PGHOST=prod-db psql", undefined, "denied"],
    ["export PGHOST=prod-db && psql", undefined, "denied"],
    ["PGHOST=prod-db sh -c 'psql -l'", undefined, "denied"],
    ["psql", "prod-db", "denied"],
    ["(export PGHOST=localhost); psql", "prod-db", "denied"],
    ['PGHOST="$HOST" psql', undefined, "unchecked"],
    ["psql", undefined, "passes"],
    ["psql; export PGHOST=prod-db", undefined, "passes"],
    ["PGHOST=prod-db ls; psql", undefined, "passes"],
    ["PGHOST=localhost psql", "prod-db", "passes"],
    ["export PGHOST=localhost; psql", "prod-db", "passes"],
    ["unset PGHOST; psql", "prod-db", "passes"],
    ["PGHOST=localhost; psql", "prod-db", "passes"],
    ["env -u PGHOST psql", "prod-db", "passes"],
    ["PGHOST=prod-db env --unset=PGHOST sh -c psql", undefined, "passes"],
    ["env -u PGHOST PGHOST=prod-db psql", undefined, "denied"],
    ["env -u PGUSER psql", "prod-db", "denied"],
    ["PGHOST=localhost sh -c 'PGHOST=prod-db; psql'", undefined, "denied"],
    ["export PGHOST=prod-db; PGHOST=localhost sh -c psql", undefined, "passes"],
    ["cd infra && export PGHOST=localhost && psql", "prod-db", "passes"],
    ["(export PGHOST=localhost; psql)", "prod-db", "passes"],
    ["sh -c 'export PGHOST=localhost'; psql", "prod-db", "denied"],
    ["test -f a && export PGHOST=localhost; psql", "prod-db", "denied"],
  ])("`%s`, where the hook has %s, is %s", async (line, own, outcome) => {
    vi.stubEnv("PGHOST", own);
    expect(await outcomeOf(forbid("psql", { env: { PGHOST: "prod*" } }), line)).toBe(outcome);
  });
});

test.each([
  ["cd infra/prod && terraform apply", "denied"],
  ["cd infra && terraform -chdir=prod/eu apply", "denied"],
  ["(cd infra/staging/../prod; terraform apply)", "denied"],
  ['cd "$STACK" && terraform apply', "unchecked"],
  ["cd infra/prod && terraform plan", "passes"],
  ["cd infra/staging && terraform apply", "passes"],
  ["terraform apply", "passes"],
])("a folder: `%s` is %s", async (line, outcome) => {
  expect(await outcomeOf(forbid("terraform apply", { in: "infra/prod/**" }), line)).toBe(outcome);
});

test.each([
  [["psql", "--host=prod*"], "psql postgres://me:$PW@prod-db:5432/shop -c 'select 1'", "denied"],
  [["psql", "--host=prod*"], "psql -d 'dbname=shop host=prod-db'", "denied"],
  [["psql", "--host=prod*"], "psql 'postgresql:///shop?host=prod-db'", "denied"],
  [["psql", "--host=prod*"], "psql postgres://prod:prod@localhost/prod", "passes"],
  [["psql", "--dbname=*_live"], "psql postgres://localhost/shop_live", "denied"],
  [["mongosh", "--host=prod*"], "mongosh mongodb+srv://prod.example.com/shop", "denied"],
  [["redis-cli", "-h=prod*"], "redis-cli -u redis://prod-cache:6379 ping", "denied"],
  [["make deploy", { env: { STAGE: "prod" } }], "make deploy STAGE=prod", "denied"],
  [["make deploy", { env: { STAGE: "prod" } }], "make deploy STAGE=dev OLD_STAGE=prod", "passes"],
  [["kubectl delete"], "kubectl -n $NS get pods", "unchecked"],
  [["kubectl delete"], "kubectl --context=test-$REGION get pods", "unchecked"],
  [["kubectl delete"], "kubectl -n $NS delete pod a", "denied"],
  [["kubectl delete"], "kubectl -n test $ACTION pod a", "denied"],
  [["kubectl delete"], "rtk kubectl $ACTION pod a", "denied"],
  [["git push"], "git -C $REPO status", "unchecked"],
  [["deploy.sh"], "bash scripts/deploy.sh", "denied"],
  [["deploy.sh", "--prod"], "sh -e deploy.sh --prod", "denied"],
  [["deploy.sh", "--prod"], "sh deploy.sh --test", "passes"],
  [["deploy.sh"], "bash -n deploy.sh", "passes"],
  [["kubectl config use-context prod|live"], "kubectl config use-context live", "denied"],
  [["kubectl config use-context prod|live"], "kubectl config use-context test", "passes"],
  [["deploy.sh", { env: { STAGE: "prod" } }], "STAGE=prod bash deploy.sh", "denied"],
  [["tasks.py release"], "python3 tasks.py release", "denied"],
])("forbid of %j: `%s` is %s", async (policy, line, outcome) => {
  expect(await outcomeOf(forbid(...policy), line)).toBe(outcome);
});

test("a script is forbidden by its path as by its name", async () => {
  expect(await outcomeOf(forbid("./scripts/deploy.sh"), "cd scripts && ./deploy.sh")).toBe(
    "denied",
  );
});

test.each([
  ["mcp__git_hub__merge_pull_request", "blocked"],
  ["mcp__git_hub__get_issue", "completed"],
  ["mcp__linear__create_issue", "completed"],
])("the MCP tool %s is %s", async (tool, status) => {
  const hook = guard([forbid("mcp__git-hub__*", { except: ["mcp__git-hub__get_*"] })]);
  expect((await runHook(hook, toolInput(tool, {}))).status).toBe(status);
});

test("a team's rule sees an MCP tool's name and arguments, and denies under its own id", async () => {
  const rule = {
    id: "team.no-main",
    check: ({ tool }, { input }) =>
      input.tool_input.branch === "main" ? `${tool} may not touch main.` : undefined,
  };
  const verdictOn = (branch) =>
    runHook(guard([rule]), toolInput("mcp__github__push_files", { branch }));
  expect((await verdictOn("main")).reason).toContain("[team.no-main] mcp__github__push_files may");
  expect((await verdictOn("topic")).status).toBe("completed");
});

test.each([
  [() => forbid("mcp__github"), "No MCP tool can be called"],
  [() => forbid("mcp__github__.*"), "No MCP tool can be called"],
  [() => forbid("mcp__github__*", "--force"), "has no flags"],
  [() => forbid("mcp__github__*", { in: "src" }), 'no option "in"'],
  [() => forbid("mcp__github__get_*", { except: "mcp__github__*" }), "leaves nothing"],
  [() => forbid("mcp__github__*", { except: "mcp__gitlab__get_*" }), "matches no tool"],
  [() => forbid("mcp__github__*", { except: "get_*" }), "No MCP tool can be called"],
  [() => forbid("git push", { except: "git push origin" }), 'no option "except"'],
  [() => forbid("PGHOST=prod psql"), "starts with a variable"],
  [() => forbid("psql $PROD"), "Expected one command"],
  [() => forbid("psql", { env: {} }), "names and patterns"],
  [() => forbid("psql", { env: { $PGHOST: "prod" } }), "names and patterns"],
  [() => forbid("psql", { env: { PGHOST: /prod/ } }), "names and patterns"],
  [() => forbid("kubectl", "--context prod"), "Expected an option"],
  [() => forbid("kubectl", "--context="), "Expected an option"],
  [() => forbid("git push", "--force*"), "only in a flag's value"],
  [() => forbid("terraform apply", { in: "!infra" }), "can match a path"],
  [() => protect(["db/**", "!db/**"]), "can match a path"],
  [() => prefer("npm install", "npm  install"), "would never deny"],
  [() => recommended({ except: [{ rule: "secret.read", paths: "a" }] }), "no recommended rule"],
  [() => recommended({ except: [{ rule: "secrets.read", path: "a" }] }), 'no option "path"'],
  [() => recommended({ except: [{ rule: "secrets.read" }] }), "can match a path"],
  [() => recommended({ except: [{ rule: "secrets.in-output", paths: "a" }] }), "Lift secrets.read"],
  [
    () => recommended({ except: [{ rule: "files.empty-variable", paths: "a" }] }),
    "cannot be lifted",
  ],
  [() => recommended({ except: [{ rule: "disk.format", paths: "/dev/sdb" }] }), "cannot be lifted"],
])("%s is refused, since it could never match", (make, message) => {
  expect(make).toThrow(message);
});

describe("a rule that is lifted for some paths", () => {
  const rules = recommended({
    except: [
      { rule: "secrets.read", paths: [".env.test", ".env.link"] },
      { rule: "git.clean", paths: "scratch/**" },
      { rule: "git.reset-hard", paths: ["scratch/**", "vendor/lib/**"] },
    ],
  });

  test.each([
    ["cat .env.test", "passes"],
    ["cd scratch && cat ../.env.test", "passes"],
    ["cat .env.test .env", "denied"],
    ["cat .env*", "denied"],
    ["git clean -fd scratch", "passes"],
    ["cd scratch && git clean -fd", "passes"],
    ["git clean -fd scratch infra", "denied"],
    ["git clean -fd", "denied"],
    ["cd scratch && git clean -fd :/", "denied"],
    ["cd scratch && git reset --hard", "denied"],
    ["git -C vendor/lib reset --hard", "passes"],
  ])("`%s` is %s", async (line, outcome) => {
    expect(await outcomeOf(rules, line)).toBe(outcome);
  });

  test("still holds for the file behind a link", async () => {
    symlinkSync(".env", join(root, ".env.link"));
    expect(await outcomeOf(rules, "cat .env.link")).toBe("denied");
  });
});
