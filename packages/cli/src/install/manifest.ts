import { dirname, join, resolve } from "node:path";
import { digest, readIfFile } from "../files.js";
import { isJsonObject, JsonFileError, readJsonFile } from "../json-file.js";

const FORMAT_VERSION = 1;

/** What we know of one hook that we built. Paths are relative to the manifest. */
export interface HookRecord {
  source: string;
  event: string;
  command: string;
  /** The author's own files that went into the bundle. */
  inputs: string[];
  inputsHash: string;
  bundleHash: string;
  /** File names in the bundle folder, the current one first. */
  bundles: string[];
}

/** Our record beside a hooks.json. It is a stored format: every later release must open it. */
export interface Manifest {
  version: typeof FORMAT_VERSION;
  bundleFolder: "bin" | ".";
  hooks: HookRecord[];
  /** Removed hooks, newest first, whose bundles a running Codex may still call. */
  retired: HookRecord[];
}

export function manifestPathFor(hooksPath: string): string {
  return `${hooksPath.replace(/\.json$/i, "")}.codex-kit.json`;
}

export function newManifest(
  bundleFolder: Manifest["bundleFolder"],
  hooks: HookRecord[],
  retired: HookRecord[],
): Manifest {
  return { version: FORMAT_VERSION, bundleFolder, hooks, retired };
}

export function readManifest(hooksPath: string): Manifest | undefined {
  const path = manifestPathFor(hooksPath);
  const { value } = readJsonFile(path);
  if (value === undefined) return undefined;
  const { version, bundleFolder, hooks, retired } = Object(value);
  if (version > FORMAT_VERSION)
    throw new JsonFileError(path, `format ${version} needs a newer @codex-kit/cli`);
  const areRecords = [hooks, retired].every((list) => Array.isArray(list) && list.every(isRecord));
  if (version === FORMAT_VERSION && areRecords && ["bin", "."].includes(bundleFolder))
    return value as Manifest;
  throw new JsonFileError(
    path,
    "it is not a manifest as codex-kit writes them. Restore it, or delete it and build again",
  );
}

function isRecord(record: unknown): boolean {
  if (!isJsonObject(record)) return false;
  const { source, event, command, inputs, inputsHash, bundleHash, bundles } = record;
  if (!Array.isArray(inputs) || !Array.isArray(bundles)) return false;
  return [source, event, command, inputsHash, bundleHash, ...inputs, ...bundles].every(
    (text) => typeof text === "string",
  );
}

export function bundleFolderOf(hooksPath: string, manifest: Manifest): string {
  return join(dirname(hooksPath), manifest.bundleFolder);
}

export function hashInputs(hooksPath: string, inputs: string[]): string {
  return digest(
    ...inputs.map((input) => readIfFile(resolve(dirname(hooksPath), input)) ?? "\0missing"),
  );
}
