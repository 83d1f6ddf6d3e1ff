// The warnings that come from a hook's code, and not from its config.
import { resolve } from "node:path";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { type BundledSource, isOwnModule } from "./bundler.js";

/** Node parses a whole bundle at every call, and from about this size that can be felt. */
const LARGE_BUNDLE_BYTES = 500_000;

/** Warns of a bundle that is large enough to slow every call, and names its heaviest import. */
export function checkSize(bundled: BundledSource, place: string): Diagnostic[] {
  const modules = Object.keys(bundled.modules);
  if (bytesOf(modules, bundled) < LARGE_BUNDLE_BYTES) return [];

  // If no import is heavier than the source, then the source itself is named.
  const ownModules = modules.filter(isOwnModule);
  const isSource = (module: string): boolean => resolve(bundled.root, module) === bundled.source;
  let heaviest = { name: place, bytes: bytesOf(ownModules.filter(isSource), bundled) };
  for (const { path, original } of ownModules.flatMap((module) => importsOf(module, bundled))) {
    const weighed = isOwnModule(path) ? [path] : reachableFrom(path, bundled);
    const bytes = bytesOf(weighed, bundled);
    if (bytes > heaviest.bytes) heaviest = { name: original ?? path, bytes };
  }
  const facts = {
    size: kilobytes(Buffer.byteLength(bundled.body)),
    name: heaviest.name,
    share: kilobytes(heaviest.bytes),
  };
  return [diagnostic("large-bundle", place, facts)];
}

function kilobytes(bytes: number): string {
  return `${Math.round(bytes / 1000)} kB`;
}

function importsOf(
  module: string,
  { imports }: BundledSource,
): { path: string; original?: string }[] {
  return imports[module]?.imports ?? [];
}

function bytesOf(modules: string[], bundled: BundledSource): number {
  let total = 0;
  for (const module of modules) total += bundled.modules[module]?.bytesInOutput ?? 0;
  return total;
}

function reachableFrom(module: string, bundled: BundledSource): string[] {
  const reached = new Set([module]);
  // A loop over a Set also visits what is added to it on the way.
  for (const next of reached) {
    for (const { path } of importsOf(next, bundled)) reached.add(path);
  }
  return [...reached];
}
