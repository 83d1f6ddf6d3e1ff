// Run by doctor-resident.full.test.ts, inside a network namespace. It breaks a resident plugin in one way
// after another, and prints what doctor says and what Codex does each time.
import { rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { Project, succeeded } from "@codex-kit/tools/project";
import { guardSource } from "@codex-kit/tools/test-support";
import { doctor, outcomeOfTurn, SILENT_SERVER, serverNameIn } from "./run-doctor.js";

if (Object.keys(networkInterfaces()).join() !== "lo")
  throw new Error("This must run with loopback as the only network.");

const CONFIG = "../home/.codex/config.toml";
const HOOKS = "../market/plugins/guard/hooks/hooks.json";

const [version, oldCodex] = process.argv.slice(2);
const project = await Project.create({}, { version, config: ["features.plugins=true"] });
const seen = {};

async function observe(state, options = {}) {
  const { codes, findings } = await doctor(project, { ...options, flags: ["--probe"] });
  const fix = findings[0]?.fix;
  seen[state] = { codes, fix, outcome: await outcomeOfTurn(project, options) };
}

async function plugin(...args) {
  succeeded(await project.run(project.codex, ["plugin", ...args]));
}

try {
  const plugins = [{ name: "guard", source: { source: "local", path: "./plugins/guard" } }];
  project.write({
    [CONFIG]: project.read(CONFIG).replace("plugins=false", "plugins=true"),
    "src/guard.ts": guardSource('{ matcher: "Bash", unexpectedError: "block" }'),
    "silent.mjs": SILENT_SERVER,
    "../market/.agents/plugins/marketplace.json": JSON.stringify({ name: "team", plugins }),
  });
  await project.build("-o", HOOKS, "--plugin-root", "--resident");
  await plugin("marketplace", "add", project.path("../market"));
  await plugin("add", "guard@team");
  await project.trust();
  await observe("sound");
  await observe("old", { codex: oldCodex });

  const name = serverNameIn(project, HOOKS);
  const config = project.read(CONFIG);
  const policy = `[plugins."guard@team".mcp_servers.${name}]\nenabled = false`;
  project.write({ [CONFIG]: `${config}\n${policy}` });
  await observe("disabled");

  const other = `[mcp_servers.${name}]\ncommand = "node"\nargs = ["silent.mjs"]`;
  project.write({ [CONFIG]: `${config}\n${other}` });
  await observe("shadowed");

  project.write({ [CONFIG]: config });
  const { stdout } = await project.run("find", ["../home", "-name", "codex-kit.server.mjs"]);
  rmSync(project.path(stdout.trim()));
  await observe("incomplete");
  await plugin("add", "guard@team");
  await observe("reinstalled");
  console.log(JSON.stringify(seen));
} finally {
  await project.sandbox.dispose();
}
