import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { HookEventName } from "@codex-kit/protocol";
import type { Dependencies } from "./dependencies.js";
import { templateName } from "./events.js";
import { type Layout, nextSteps, scriptsFor } from "./layout.js";

export type Files = Record<string, string | Uint8Array>;

const TEMPLATES = join(import.meta.dirname, "../templates");
const template = (...path: string[]): string => readFileSync(join(TEMPLATES, ...path), "utf8");
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Templates have other names than these, or npm would drop them and tools would take them for our own. */
const REAL_NAMES: Record<string, string> = {
  _gitignore: ".gitignore",
  "_yarnrc.yml": ".yarnrc.yml",
};

/** Every file of the new project, by relative path. */
export function projectFiles(
  events: HookEventName[],
  layout: Layout,
  dependencies: Dependencies,
  packageManager: string,
): Files {
  const base = readdirSync(join(TEMPLATES, "base")).map((name) => [
    REAL_NAMES[name] ?? name.replace(/^_/, ""),
    template("base", name),
  ]);
  const files: Files = {
    ...Object.fromEntries(base),
    ...dependencies.tarballs,
    ...pluginManifests(layout),
  };
  for (const name of events.map(templateName)) addWithImports(files, `test/${name}.test.ts`);

  const { direct, overrides } = dependencies;
  const manifest = JSON.parse(files["package.json"] as string);
  files["package.json"] = json({
    ...manifest,
    name: layout.name,
    scripts: { ...scriptsFor(layout), ...manifest.scripts },
    devDependencies: Object.fromEntries(
      Object.entries({ ...manifest.devDependencies, ...direct }).sort(),
    ),
    // npm reads the first, Yarn and pnpm the second.
    ...(overrides && {
      overrides: Object.fromEntries(Object.keys(overrides).map((name) => [name, `$${name}`])),
      resolutions: overrides,
    }),
  });
  const values: Record<string, string> = {
    name: layout.name,
    output: layout.output,
    steps: nextSteps(layout, packageManager).join("\n"),
    run: `${packageManager} run`,
    hooks: events.map((event) => `| ${event} | \`src/${templateName(event)}.ts\` |`).join("\n"),
  };
  files["README.md"] = (files["README.md"] as string).replace(
    /\{\{(\w+)\}\}/g,
    (_, key: string) => values[key] ?? "",
  );
  // Without a lockfile of its own, Yarn takes the folder for part of the project around it.
  if (packageManager === "yarn") files["yarn.lock"] = "";
  return files;
}

/** A test brings its hook along, and each brings its helpers. */
function addWithImports(files: Files, path: string): void {
  const text = template("events", path);
  files[path] = text;
  for (const [, imported] of text.matchAll(/ from "(\.[^"]+)\.js"/g))
    addWithImports(files, posix.join(path, "..", `${imported}.ts`));
}

function pluginManifests({ name, pluginFolder }: Layout): Files {
  if (!pluginFolder) return {};
  const source = { source: "local", path: `./${pluginFolder.replace(/^\.$/, "")}` };
  return {
    [posix.join(pluginFolder, ".codex-plugin/plugin.json")]: json({ name, version: "0.1.0" }),
    ".agents/plugins/marketplace.json": json({ name, plugins: [{ name, source }] }),
  };
}
