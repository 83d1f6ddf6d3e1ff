// The packages are versioned apart, and depending on the CLI would be a cycle, so their versions are noted at build.
import { readFileSync, writeFileSync } from "node:fs";

const manifests = ["protocol", "hooks", "testing", "cli", "create"].map((folder) =>
  JSON.parse(readFileSync(new URL(`../../${folder}/package.json`, import.meta.url), "utf8")),
);
const versions = Object.fromEntries(manifests.map(({ name, version }) => [name, version]));
writeFileSync(new URL("../dist/versions.json", import.meta.url), JSON.stringify(versions));
