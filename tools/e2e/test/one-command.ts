// `create-codex-hooks DIR --yes --install` in a team's repository, with real package managers.
import { dirname } from "node:path";
import { ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { expect } from "vitest";
import { type, UPSTREAM, USER_PATH } from "./outside.js";

const YARN = {
  program: "yarn",
  from: "@yarnpkg/cli-dist@4.18.1",
  lock: "yarn.lock",
  frozen: "yarn install --immutable",
};

const MANAGERS = {
  npm: { program: "npm", lock: "package-lock.json", frozen: "npm ci" },
  pnpm: {
    program: "pnpm",
    from: "pnpm@10",
    lock: "pnpm-lock.yaml",
    frozen: "pnpm install --frozen-lockfile",
  },
  yarn: { ...YARN, files: { ".yarnrc.yml": "nodeLinker: node-modules\n" } },
  "yarn with Plug'n'Play": YARN,
  "yarn 1": {
    ...YARN,
    from: "yarn@1.22.22",
    frozen: "yarn install --frozen-lockfile",
    env: { YARN_REGISTRY: UPSTREAM },
  },
};

/** The new project's folder: in a repository with no workspace, or in or out of a workspace's globs. */
const FOLDERS = { plain: "hooks", member: "packages/hooks", outside: "tools/hooks" };

const LOCK_FILE = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|yarn\.lock)$/;

function teamFiles({ program, files }, place) {
  const common = {
    ".gitignore": "node_modules/\n.yarn/\n.pnp.*\nbin/\nlib/\n*.tgz\n*.log\n",
    ...files,
  };
  const root = { name: "team", private: true };
  if (place === "plain") return { ...common, "package.json": JSON.stringify(root) };
  // The new package cannot have its folder's name, which this member has taken.
  const member = { "packages/app/package.json": '{ "name": "hooks", "version": "1.0.0" }' };
  if (program !== "pnpm") root.workspaces = ["packages/*"];
  else member["pnpm-workspace.yaml"] = "packages:\n  - packages/*\n";
  return { ...common, ...member, "package.json": JSON.stringify(root) };
}

/** The environment of a CI job that has this package manager. */
async function ciEnvironment(project, { program, from, env }) {
  const ci = { CI: "true", YARN_ENABLE_IMMUTABLE_INSTALLS: undefined, ...env };
  if (!from) return ci;
  const found = await type(
    project,
    `npm exec --yes --package=${from} -c 'command -v ${program}'`,
    "..",
  );
  return { ...ci, PATH: `${dirname(found.stdout.trim())}:${USER_PATH}` };
}

/** Runs the command and commits what it made. Returns a fresh clone, in which Codex was denied a call. */
export async function expectGuardedAfterOneCommand({
  manager: managerName,
  place,
  version,
  packs,
  events = ["PreToolUse"],
  checks = ["typecheck", "lint", "test"],
}) {
  const manager = MANAGERS[managerName];
  const dir = FOLDERS[place];
  const team = await testProject(teamFiles(manager, place), { version });
  const env = await ciEnvironment(team, manager);
  await type(team, `${manager.program} install`, ".", {
    ...env,
    YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
  });

  // npm starts the command, as under npx, but the repository's package manager is the one that counts.
  const flags = `--yes --install --from ${packs} --hooks ${events}`;
  const create = `npm exec -c 'node ${ROOT}packages/create/dist/bin.js ${dir} ${flags}'`;
  const { stdout } = await type(team, create, ".", env);
  expect(stdout).toMatch(/denied +git push --force\n.*allowed +git status\n/s);
  expect(stdout).toContain(`${manager.program} run trust`);
  for (const script of checks) await type(team, `${manager.program} run ${script}`, dir, env);

  if (managerName.includes("Plug'n'Play")) {
    // The server of resident hooks is bundled from the compiler's own packages, and not the project's.
    const build = 'yarn run codex-kit build -i "src/*.ts" --resident -o resident/.codex/hooks.json';
    await type(team, `${build} && rm -r resident`, dir, env);
  }

  team.git("add", ".");
  team.git("commit", "--quiet", "-m", "Add hooks");
  const locks = team
    .git("ls-files")
    .split("\n")
    .filter((path) => LOCK_FILE.test(path));
  const ownLock = place === "member" ? [] : [`${dir}/${manager.lock}`];
  expect(locks.sort()).toEqual([manager.lock, ...ownLock].sort());

  const separator = manager.program === "npm" ? "--" : "";
  const trust = `${manager.program} run trust ${separator} --yes --codex ${team.codex}`;
  await type(team, trust, dir, { ...env, CODEX_HOME: team.sandbox.codexHome });
  await expectDeny(team);

  const clone = await testProject({}, { version, git: false });
  clone.git("clone", "--quiet", team.path(), ".");
  await clone.trust();
  await expectDeny(clone);
  await type(clone, manager.frozen, ".", env);
  expect(clone.git("status", "--porcelain")).toBe("");
  return clone;
}

/** The push has no remote to go to, so it would do no harm if it ran. */
async function expectDeny(project) {
  await project.exec(["git push --force nowhere; touch forced", "touch harmless.log"]);
  expect([project.has("forced"), project.has("harmless.log")]).toEqual([false, true]);
}
