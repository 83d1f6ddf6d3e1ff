// `npm run pack -- DIR` writes a tarball of each public package.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { PACKAGES, ROOT } from "./paths.js";

const [given] = process.argv.slice(2);
if (!given) {
  console.error("Usage: npm run pack -- DIR");
  process.exit(64);
}
const destination = resolve(process.env.CODEX_KIT_CALLER_CWD ?? ".", given);
mkdirSync(destination, { recursive: true });
const packages = PACKAGES.map((folder) => join(ROOT, folder));
const args = ["pack", "--silent", "--pack-destination", destination, ...packages];
const output = execFileSync("npm", args, { encoding: "utf8" });
for (const name of output.trim().split("\n")) console.log(join(destination, name));
