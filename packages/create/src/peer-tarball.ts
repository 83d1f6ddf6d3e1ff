import { gunzipSync, gzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import { jsonText } from "./data-file.js";

const MANIFEST_ENTRY = "package/package.json";

/**
 * Repacks a package so that it takes its siblings as optional peers, from the project that depends
 * on them all.
 *
 * Package managers read overrides only at a workspace's root, so a member cannot point the
 * siblings at tarballs that way. pnpm and Yarn would look for them on a registry, and the whole
 * team's install would fail.
 */
export async function withSiblingsAsPeers(
  tarball: Uint8Array,
  siblings: string[],
): Promise<Uint8Array> {
  const entries = await unpackTar(gunzipSync(tarball));
  const entry = entries.find(({ header }) => header.name === MANIFEST_ENTRY);
  if (!entry) throw new Error(`it has no ${MANIFEST_ENTRY}`);

  const manifest = JSON.parse(new TextDecoder().decode(entry.data));
  for (const name of siblings) {
    const range = manifest.dependencies?.[name];
    if (range === undefined) continue;
    delete manifest.dependencies[name];
    manifest.peerDependencies = { ...manifest.peerDependencies, [name]: range };
    manifest.peerDependenciesMeta = {
      ...manifest.peerDependenciesMeta,
      [name]: { optional: true },
    };
  }
  entry.data = new TextEncoder().encode(jsonText(manifest));
  entry.header.size = entry.data.length;
  return gzipSync(await packTar(entries));
}
