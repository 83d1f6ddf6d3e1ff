// npm installs only the root of a git URL, and runs this script first. It builds the packages
// without Yarn or turbo, and copies them to where they can find each other. The root's
// `dependencies` are the sum of theirs.
import { execSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";

/** The packages that are still to be built, by name. */
const unbuilt = new Map();
for (const entry of readdirSync("packages", { withFileTypes: true })) {
  if (!entry.isDirectory()) continue;
  const folder = `packages/${entry.name}`;
  const manifest = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  unbuilt.set(manifest.name, { folder, manifest });
}

/** Builds one of our packages, after those that it depends on. Any other name is ignored. */
function build(name) {
  if (!unbuilt.has(name)) return;
  const { folder, manifest } = unbuilt.get(name);
  unbuilt.delete(name);
  for (const dependency of Object.keys(manifest.dependencies ?? {})) build(dependency);

  execSync("npm run build", { cwd: folder, stdio: "inherit" });
  for (const path of [...manifest.files, "package.json", "README.md", "LICENSE"]) {
    cpSync(`${folder}/${path}`, `dist/node_modules/${name}/${path}`, { recursive: true });
  }
}

rmSync("dist", { recursive: true, force: true });
for (const name of [...unbuilt.keys()]) build(name);
