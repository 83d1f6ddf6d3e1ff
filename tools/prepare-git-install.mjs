// npm installs only the root of a git URL, and runs this first. It builds the packages without Yarn or turbo, and
// copies them to where they can find each other. The root's `dependencies` are the sum of theirs.
import { execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
for (const folder of ["protocol", "hooks", "testing", "guards", "create", "cli"].map(
  (name) => `packages/${name}`,
)) {
  execSync("npm run build", { cwd: folder, stdio: "inherit" });
  const { name, files } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  for (const path of [...files, "package.json", "README.md", "LICENSE"]) {
    cpSync(`${folder}/${path}`, `dist/node_modules/${name}/${path}`, { recursive: true });
  }
}
