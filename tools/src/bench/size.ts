import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytesUnder, ROOT } from "../paths.js";
import { peerModules } from "./guards.js";
import { show } from "./measure.js";

export async function benchSize(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "codex-kit-bench-"));
  const npm = (...args: string[]): unknown =>
    execFileSync("npm", args, { cwd: folder, stdio: "pipe" });
  try {
    const packages = ["protocol", "analysis", "hooks"].map((name) => join(ROOT, "packages", name));
    npm("pack", ...packages);
    npm("install", "--prefix", folder, ...readdirSync(folder).map((name) => `./${name}`));
    const sizes = {
      "@codex-kit/hooks": bytesUnder(join(folder, "node_modules")) / 1e6,
      peer: bytesUnder(peerModules()) / 1e6,
    };
    show("Installed, with dependencies, as a sum of file sizes", "MB", sizes, "peer");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
