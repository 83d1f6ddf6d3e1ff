// Notes the name and version of every package in this repository, for a new project to depend on.
// The scaffolder cannot list them as its own dependencies, because the CLI depends on it.
// --published marks the copy that `npm publish` is about to pack.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const packages = new URL("../../", import.meta.url);
const versions = {};
for (const folder of readdirSync(packages, { withFileTypes: true })) {
  if (!folder.isDirectory()) continue;
  const manifestPath = new URL(`${folder.name}/package.json`, packages);
  const { name, version } = JSON.parse(readFileSync(manifestPath, "utf8"));
  versions[name] = version;
}
const release = { versions, isPublished: process.argv.includes("--published") };
writeFileSync(new URL("../dist/release.json", import.meta.url), JSON.stringify(release));
