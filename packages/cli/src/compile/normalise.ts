// esbuild writes module paths into its output. These functions take them out, and move no line.
import { resolve } from "node:path";
import { portablePath, readIfFile } from "../files.js";
import { oneLine } from "../terminal.js";
import { REQUIRE_PLACEHOLDER, WRAPPER } from "./bundler.js";
import type { Module } from "./module-names.js";

const DEFINE_REQUIRE =
  'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);';
/** The line that esbuild writes above each module. */
export const MODULE_COMMENT = /^\/\/ (.+)$/gm;
const WRAPPER_KEY = /(?<==\s__(?:commonJS|esm)\(\{\n {2}(?:async )?)"(?:[^"\\\n]|\\.)+"(?=\()/g;

export function normaliseCode(code: string, modules: Module[], cwd: string): string {
  const labels = new Map(modules.map(({ printed, label }) => [printed, label]));
  const asComment = (label: string): string =>
    `// ${oneLine(label).replace(/[\r\u2028\u2029]/g, " ")}`;
  const unquoted = (key: string): string =>
    JSON.parse(key.replace(/\\x/g, "\\u00").replace(/\\u\{(\w+)\}/g, toCharacter));
  const relabelled = code
    .replace(REQUIRE_PLACEHOLDER, code.includes("var __require =") ? DEFINE_REQUIRE : "")
    .replace(MODULE_COMMENT, (line, path: string) =>
      labels.has(path) ? asComment(labels.get(path) as string) : line,
    )
    .replace(WRAPPER_KEY, (key) => JSON.stringify(labels.get(unquoted(key))) ?? key);
  return modules.reduce(
    (text, { rename }) => (rename ? renameVariables(text, rename, modules, cwd) : text),
    relabelled,
  );
}

function toCharacter(_: string, hex: string): string {
  return String.fromCodePoint(Number.parseInt(hex, 16));
}

function renameVariables(
  code: string,
  { from, to }: { from: string; to: string },
  modules: Module[],
  cwd: string,
): string {
  const generated = new RegExp(
    `\\b(?:(?:require|init)_${from}|${from}_(?:default|exports))\\d*\\b`,
    "g",
  );
  // If an author wrote such a word, it may be text and not esbuild's variable.
  if (modules.some(({ printed }) => readIfFile(resolve(cwd, printed))?.match(generated)))
    return code;
  return code.replace(generated, (name) => {
    const renamed = /_(default|exports)\d*$/.test(name)
      ? to + name.slice(from.length)
      : name.replace(`_${from}`, `_${to}`);
    return new RegExp(`\\b${renamed}\\b`).test(code) ? name : renamed;
  });
}

/** Own files are named from the bundle's folder, and dependencies as `package:NAME/FILE`. */
export function normaliseMap(
  map: string,
  modules: Module[],
  cwd: string,
  bundleFolder: string,
): string {
  const byPath = new Map(modules.map((module) => [resolve(cwd, module.printed), module]));
  const parsed: { sources: string[] } = JSON.parse(map);
  const sources = parsed.sources.map((url) => {
    const module =
      byPath.get(resolve(cwd, url)) ?? byPath.get(resolve(cwd, decodeURIComponent(url)));
    if (module?.ownPath)
      return portablePath(bundleFolder, module.ownPath).replace(/[%#?\\]/g, encodeURIComponent);
    if (url.startsWith(`${WRAPPER}:`)) return module?.label;
    // With no module, it is an original that a dependency's own source map names.
    return `package:${module?.label ?? url.replace(/^.*node_modules\/|^(\.\.\/)+/, "")}`;
  });
  return `${JSON.stringify({ ...parsed, sources })}\n`;
}
