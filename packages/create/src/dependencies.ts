import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { compareCliVersions } from "@codex-kit/protocol";
import { ScaffoldError } from "./errors.js";
import { findUp } from "./paths.js";

const require = createRequire(import.meta.url);
const VERSIONS: Record<string, string> = require("../dist/versions.json");
const DIRECT = ["@codex-kit/cli", "@codex-kit/hooks", "@codex-kit/testing"];

/** How the new project gets our packages. */
export interface Dependencies {
  direct: Record<string, string>;
  /** For every package, when they are on no registry. */
  overrides?: Record<string, string>;
  tarballs: Record<string, Uint8Array>;
}

export function chooseDependencies(from: string | undefined): Dependencies {
  if (from) return vendored(from);
  if (isFromRegistry())
    return {
      direct: Object.fromEntries(DIRECT.map((name) => [name, `^${VERSIONS[name]}`])),
      tarballs: {},
    };
  const folder = mkdtempSync(join(tmpdir(), "codex-kit-pack-"));
  try {
    packOwnPackages(folder);
    return vendored(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Not in a checkout or a git install, nor before the first release. */
function isFromRegistry(): boolean {
  const root = findUp(dirname(dirname(import.meta.dirname)), "package.json");
  const isInOurTree =
    root !== undefined &&
    /"name": "codex-kit"/.test(readFileSync(join(root, "package.json"), "utf8"));
  return !isInOurTree && !Object.values(VERSIONS).includes("0.0.0");
}

function packOwnPackages(destination: string): void {
  const folders = Object.keys(VERSIONS).map((name) => {
    try {
      return dirname(require.resolve(`${name}/package.json`));
    } catch {
      throw new ScaffoldError(
        `${name} is on no registry yet. Pass --from DIR, with the tarballs of \`npm run pack -- DIR\`.`,
      );
    }
  });
  const args = ["pack", "--silent", "--ignore-scripts", ...folders];
  // On Windows npm is a batch file, which only a shell runs.
  const shell = process.platform === "win32";
  execFileSync("npm", shell ? args.map((arg) => `"${arg}"`) : args, {
    cwd: destination,
    stdio: "pipe",
    shell,
  });
}

/** The tarballs are copied into the project, so that it installs on any machine. */
function vendored(folder: string): Dependencies {
  const present = readdirSync(folder);
  const files = Object.keys(VERSIONS).map((name) => {
    const stem = `${name.replace("@", "").replace("/", "-")}-`;
    const versions = present.flatMap(
      (file) =>
        (file.startsWith(stem) &&
          /^(\d+\.\d+\.\d+[\w.-]*)\.tgz$/.exec(file.slice(stem.length))?.[1]) ||
        [],
    );
    const newest = versions.sort(compareCliVersions).at(-1);
    if (!newest)
      throw new ScaffoldError(
        `${folder} has no ${stem}VERSION.tgz. \`npm run pack -- DIR\` writes all five tarballs.`,
      );
    return { name, file: `${stem}${newest}.tgz` };
  });
  const specifiers = Object.fromEntries(
    files.map(({ name, file }) => [name, `file:./vendor/${file}`]),
  );
  return {
    direct: specifiers,
    overrides: specifiers,
    tarballs: Object.fromEntries(
      files.map(({ file }) => [`vendor/${file}`, readFileSync(join(folder, file))]),
    ),
  };
}
