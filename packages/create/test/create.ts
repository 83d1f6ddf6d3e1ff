import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { PACKAGES, ROOT } from "../../../tools/src/paths.js";
import { snapshot, testProject } from "../../../tools/src/test-support.js";

export const BIN = `${ROOT}packages/create/dist/bin.js`;

/** Two versions of a tarball for each package, with only its package.json, in a folder beside the project. */
export const PACKS = {};
for (const folder of PACKAGES) {
  const body = readFileSync(join(ROOT, folder, "package.json"));
  const header = { name: "package/package.json", size: body.length };
  const tarball = gzipSync(await packTar([{ header, body }]));
  const stem = JSON.parse(body).name.replace("@", "").replace("/", "-");
  for (const version of ["0.9.0", "0.10.0"]) PACKS[`../packs/${stem}-${version}.tgz`] = tarball;
}

export function createIn(project, args, options) {
  return project.run(process.execPath, [BIN, "--from", project.path("../packs"), ...args], options);
}

/** Runs the scaffolder in a new repository that has these files. */
export async function create(args, { files = {}, git = true, ...options } = {}) {
  const project = await testProject({ ...PACKS, ...files }, { git });
  const before = snapshot(project.path());
  const result = await createIn(project, args, options);
  const manifest = (dir) => JSON.parse(project.read(`${dir}/package.json`));
  return { project, before, manifest, ...result };
}
