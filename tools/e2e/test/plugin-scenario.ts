// Run by places.full.test.ts, inside a network namespace.
import { readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { say, shell } from "@codex-kit/testing";
import { Project, succeeded } from "@codex-kit/tools/project";

if (Object.keys(networkInterfaces()).join() !== "lo")
  throw new Error("This must run with loopback as the only network.");

const [version, ...buildFlags] = process.argv.slice(2);
const project = await Project.create({}, { version, config: ["features.plugins=true"] });
try {
  const config = join(project.sandbox.codexHome, "config.toml");
  writeFileSync(config, readFileSync(config, "utf8").replace("plugins=false", "plugins=true"));
  const plugins = [{ name: "guard", source: { source: "local", path: "./plugins/guard" } }];
  project.write({
    "src/guard.ts": `import { BlockError, preToolUseHook } from "@codex-kit/hooks";
      export default preToolUseHook({ unexpectedError: "block" }, ({ tool_input }) => {
        const isInProject = process.cwd().endsWith("/project") && process.env.PLUGIN_ROOT;
        if (tool_input.command.includes("denied") || !isInProject) throw new BlockError("No.");
      });`,
    "../market/.agents/plugins/marketplace.json": JSON.stringify({ name: "team", plugins }),
  });
  await project.build(
    "-o",
    "../market/plugins/guard/hooks/hooks.json",
    "--plugin-root",
    ...buildFlags,
  );
  succeeded(
    await project.run(project.codex, ["plugin", "marketplace", "add", project.path("../market")]),
  );
  succeeded(await project.run(project.codex, ["plugin", "add", "guard@team"]));
  console.log((await project.cli(["trust", "--yes", "--codex", project.codex])).output);
  console.log((await project.cli(["doctor", "--codex", project.codex])).output);
  const steps = [shell("touch denied"), shell("touch harmless"), say("Done.")];
  console.log((await project.exec(steps)).stderr);
  console.log("ran:", ...["denied", "harmless"].filter((name) => project.has(name)));
} finally {
  await project.sandbox.dispose();
}
