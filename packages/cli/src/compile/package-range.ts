// The compiler writes calls into the runtime, so it works only with the versions that it was made for.
import { join } from "node:path";
import { isRecord } from "@codex-kit/protocol/internal";
import satisfies from "semver/functions/satisfies.js";
import { type Package, readPackageJson } from "./packages.js";

/** Why a project's copy of one of our packages cannot be bundled. It is undefined if it can. */
export function rangeFault({ folder }: Package): string | undefined {
  const { name, version } = readPackageJson(folder) ?? {};
  const compiler = readPackageJson(join(import.meta.dirname, "../.."));
  const range = isRecord(compiler?.dependencies) && compiler.dependencies[String(name)];
  if (typeof range !== "string" || satisfies(String(version), range)) return undefined;
  return `${name} is at ${version} in ${folder}, and @codex-kit/cli ${compiler?.version} needs ${range}. Install the same release of all the @codex-kit packages.`;
}
