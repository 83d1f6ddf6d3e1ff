// `npm run install-global` puts this clone's commands on PATH. It installs the root package, which
// carries all the others, so npm never looks for one of them on a registry.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "./paths.js";

const folder = mkdtempSync(join(tmpdir(), "codex-kit-"));
try {
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: ROOT });
  const tarballs = readdirSync(folder).map((name) => join(folder, name));
  const flags = ["--global", "--no-audit", "--no-fund", ...process.argv.slice(2)];
  execFileSync("npm", ["install", ...flags, ...tarballs], { cwd: folder, stdio: "inherit" });
  console.log("Installed codex-kit. Run `codex-kit init` in a repository to guard it.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
