import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inRealFolder, isRecord, manifestPathFor, realPathOf } from "@codex-kit/protocol/internal";
import type { Loader } from "esbuild";
import { digest, portablePath, readIfFile } from "../files.js";
import { JsonFileError } from "../json/errors.js";
import { readJsonFile } from "../json/file.js";
import type { Position } from "./hooks-document.js";

const FORMAT_VERSION = 1;
/** No real hooks.json has a list this long, and a restored entry is padded up to its position. */
const MAX_POSITION = 100_000;

/** What we know of one hook that we built. Paths are relative to the manifest's real folder. */
export interface HookRecord {
  source: string;
  /** It is set for each of the three entries of a guard. */
  guard?: true;
  /** The name of a guard's lesser entry. */
  part?: string;
  event: string;
  /** It is "*" for a hook with no matcher. The first release did not record it. */
  matcher?: string;
  /** The entry's command. For a resident entry it is `mcp_tool "SERVER/BUNDLE"`. */
  command: string;
  /** The author's own files that went into the bundle. */
  inputs: string[];
  inputsHash: string;
  bundleHash: string;
  /** File names in the bundle folder, the current one first. */
  bundles: string[];
  /** Where a removed hook stood. It goes back there if its source returns. */
  position?: Position;
}

/** The flags that decide what a build writes. */
export interface BuildSettings {
  input: string[];
  executable: string;
  loaders: Record<string, Loader>;
  sourcemap: boolean;
  pluginRoot?: boolean;
  stableNames?: boolean;
  pinned?: boolean;
  worktrees?: boolean;
  resident?: boolean;
}

/**
 * Our record beside a hooks.json. It is a stored format, which every later release must open. A new
 * key must be optional, so that earlier releases and their files go on working.
 */
export interface Manifest {
  version: typeof FORMAT_VERSION;
  bundleFolder: "bin" | ".";
  /** What `build` with no flags repeats. Its patterns start from the manifest's folder. */
  lastBuild?: BuildSettings;
  hooks: HookRecord[];
  /** Removed hooks, newest first, whose bundles a running Codex may still call. */
  retired: HookRecord[];
}

export function newManifest(content: Omit<Manifest, "version">): Manifest {
  const { bundleFolder, lastBuild, hooks, retired } = content;
  return { version: FORMAT_VERSION, bundleFolder, lastBuild, hooks, retired };
}

export function readManifest(hooksPath: string): Manifest | undefined {
  const path = manifestPathFor(hooksPath);
  const { value } = readJsonFile(path);
  return value === undefined ? undefined : checkedManifest(value, path);
}

/** The manifest is committed, so it is checked like any other untrusted input. */
export function checkedManifest(value: unknown, path: string): Manifest {
  if (isRecord(value) && Number(value.version) > FORMAT_VERSION) {
    throw new JsonFileError(path, `format ${value.version} needs a newer @codex-kit/cli`);
  }
  if (isManifest(value)) return value;
  throw new JsonFileError(
    path,
    "it is not a manifest as codex-kit writes them. Restore it, or delete it and build again",
  );
}

function isManifest(value: unknown): value is Manifest {
  if (!isRecord(value) || value.version !== FORMAT_VERSION) return false;
  if (value.bundleFolder !== "bin" && value.bundleFolder !== ".") return false;
  if (value.lastBuild !== undefined && !isBuildSettings(value.lastBuild)) return false;
  return isListOfRecords(value.hooks) && isListOfRecords(value.retired);
}

function isListOfRecords(value: unknown): boolean {
  return Array.isArray(value) && value.every(isHookRecord);
}

function isHookRecord(value: unknown): boolean {
  if (!isRecord(value)) return false;
  if (value.position !== undefined && !isPosition(value.position)) return false;
  if (value.matcher !== undefined && typeof value.matcher !== "string") return false;
  if (value.part !== undefined && typeof value.part !== "string") return false;
  const texts = [value.source, value.event, value.command, value.inputsHash, value.bundleHash];
  return [texts, value.inputs, value.bundles].every(isListOfText);
}

function isPosition(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return isIndex(value.groupIndex) && isIndex(value.handlerIndex);
}

function isIndex(value: unknown): boolean {
  if (typeof value !== "number" || !Number.isInteger(value)) return false;
  return value >= 0 && value <= MAX_POSITION;
}

function isBuildSettings(value: unknown): boolean {
  if (!isRecord(value) || !isRecord(value.loaders)) return false;
  if (typeof value.sourcemap !== "boolean" || typeof value.executable !== "string") return false;
  return isListOfText(value.input) && isListOfText(Object.values(value.loaders));
}

function isListOfText(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Tells the records of a manifest apart. A guard has three with the same source. */
export function recordKey({ source, part }: Pick<HookRecord, "source" | "part">): string {
  return JSON.stringify([source, part]);
}

export function bundleFolderOf(hooksPath: string, manifest: Manifest): string {
  return join(dirname(hooksPath), manifest.bundleFolder);
}

/** How the manifest spells a file. It is the same through whichever link the folder was reached. */
export function pathToRecord(hooksPath: string, file: string): string {
  return portablePath(realPathOf(dirname(hooksPath)), file);
}

/** The file that a path in the manifest names. */
export function recordedPath(hooksPath: string, recorded: string): string {
  const fromRealFolder = resolve(realPathOf(dirname(hooksPath)), recorded);
  if (existsSync(fromRealFolder)) return inRealFolder(fromRealFolder);
  // The first release counted from the folder as it was typed, which may have been a link.
  const fromTypedFolder = resolve(dirname(hooksPath), recorded);
  return inRealFolder(existsSync(fromTypedFolder) ? fromTypedFolder : fromRealFolder);
}

export function hashInputs(hooksPath: string, inputs: string[]): string {
  const texts = inputs.map((input) => readIfFile(recordedPath(hooksPath, input)) ?? "\0missing");
  return digest(...texts);
}
