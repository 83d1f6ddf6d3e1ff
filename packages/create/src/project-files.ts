import { dirname, posix } from "node:path";
import { newPluginManifest, PLUGIN_MANIFEST_PATHS } from "@codex-kit/protocol/internal";
import { stringify as yamlText } from "yaml";
import { biomeConfigFrom } from "./bundle-marks.js";
import type { Choices } from "./choices.js";
import { jsonText } from "./data-file.js";
import type { Dependencies } from "./dependencies.js";
import { sourcePath } from "./events.js";
import { type Layout, scriptsFor } from "./layout.js";
import { withDependencies } from "./manifest.js";
import { allSteps } from "./next-steps.js";
import type { Tooling } from "./package-manager.js";
import { eventFiles, template } from "./templates.js";
import { PNPM_WORKSPACE_FILE, unusedPackageName } from "./workspace.js";

/** The content of files, by their path in the new project. */
export type Files = Record<string, string | Uint8Array>;

/** A project, and how it fits into its repository. */
export interface Project extends Choices, Tooling {
  layout: Layout;
}

/**
 * Every file of the new project. Most base templates start with an underscore, because npm would
 * otherwise drop them from our package, or tools would take them for our own config.
 */
export function projectFiles(project: Project, dependencies: Dependencies): Files {
  const files: Files = {
    ".gitignore": template("base/_gitignore"),
    "tsconfig.json": template("base/_tsconfig.json"),
    "vitest.config.ts": template("base/_vitest.config.ts"),
    "biome.json": biomeConfig(project.dir),
    "package.json": packageManifest(project, dependencies),
    "README.md": readme(project),
    ...packageManagerFiles(project, dependencies),
    ...pluginManifests(project.layout),
    ...dependencies.tarballs,
  };
  for (const event of project.events) Object.assign(files, eventFiles(event));
  return files;
}

/** Biome refuses to run in a repository that has a second root config inside the first. */
function biomeConfig(dir: string): string {
  const config = template("base/_biome.json");
  if (!biomeConfigFrom(dirname(dir))) return config;
  return config.replace("{", '{\n  "root": false,');
}

function packageManifest({ layout, workspace }: Project, dependencies: Dependencies): string {
  const manifest = JSON.parse(template("base/_package.json"));
  manifest.name = workspace ? unusedPackageName(layout.name, workspace) : layout.name;
  // Yarn 1 ignores a member that has no version.
  if (workspace) manifest.version = "0.0.0";
  manifest.scripts = { ...scriptsFor(layout), ...manifest.scripts };
  return jsonText(withDependencies(manifest, dependencies));
}

function readme({ events, layout, manager }: Project): string {
  const rows = events.map((event) => `| ${event} | \`${sourcePath(event)}\` |`);
  return template("base/README.md", {
    name: layout.name,
    output: layout.output,
    steps: allSteps(layout, manager).join("\n"),
    run: `${manager} run`,
    hooks: rows.join("\n"),
  });
}

/** The files that set a project apart from the one around it. A member of a workspace needs none. */
function packageManagerFiles({ manager, workspace }: Project, { overrides }: Dependencies): Files {
  if (workspace) return {};
  const files: Files = { ".yarnrc.yml": template("base/_yarnrc.yml") };
  // Without a lock file of its own, Yarn takes the folder for part of the project around it.
  if (manager === "yarn") files["yarn.lock"] = "";
  if (manager === "pnpm") {
    const settings = template("base/_pnpm-workspace.yaml");
    files[PNPM_WORKSPACE_FILE] = overrides ? settings + yamlText({ overrides }) : settings;
  }
  return files;
}

function pluginManifests({ name, pluginFolder }: Layout): Files {
  if (!pluginFolder) return {};
  const source = { source: "local", path: pluginFolder === "." ? "./" : `./${pluginFolder}` };
  return {
    [posix.join(pluginFolder, PLUGIN_MANIFEST_PATHS[0])]: jsonText(newPluginManifest(name)),
    ".agents/plugins/marketplace.json": jsonText({ name, plugins: [{ name, source }] }),
  };
}
