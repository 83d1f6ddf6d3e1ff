import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { cachedFolder } from "./cache.js";

export const NEWER_NODE_MAJOR = 24;

/**
 * The path of a Node 24. It is `CODEX_KIT_NODE_24`, else the Node that runs this, else one that
 * micromamba installs from conda-forge on first use.
 */
export function newerNode(): string {
  if (process.env.CODEX_KIT_NODE_24) return process.env.CODEX_KIT_NODE_24;
  if (process.versions.node.startsWith(`${NEWER_NODE_MAJOR}.`)) return process.execPath;
  return join(cachedFolder(`node-${NEWER_NODE_MAJOR}`, installNode), "env/bin/node");
}

function installNode(folder: string): void {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const args = ["create", "--yes", "--quiet", "--prefix", join(folder, "env"), ...channel];
  try {
    execFileSync("micromamba", [...args, `nodejs=${NEWER_NODE_MAJOR}`], { stdio: "pipe" });
  } catch (cause) {
    const cure = "Set CODEX_KIT_NODE_24 to the path of one, or install micromamba.";
    throw new Error(`Node ${NEWER_NODE_MAJOR} could not be installed. ${cure}`, { cause });
  }
}
