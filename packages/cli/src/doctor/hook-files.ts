import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { codexHome } from "@codex-kit/protocol/node";
import { parse as parseToml } from "smol-toml";
import { checkHooksDocument } from "../diagnostics/check-file.js";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { ancestors, isFile, isInside, realPathOf } from "../files.js";
import { findCheckout } from "../git.js";
import { type Entry, entriesOf, PLACEHOLDER_COMMAND } from "../install/hooks-document.js";
import { decodeText, JsonFileError, readJsonFile } from "../json-file.js";
import { shortPath } from "../terminal.js";

/** A hooks.json, or a config.toml with inline hooks. */
export interface HookFile {
  path: string;
  entries: Entry[];
  findings: Diagnostic[];
}

/** The files that Codex looks at for a session in this folder, apart from plugins' and managed ones. */
export function standardHookFiles(cwd: string): string[] {
  const { root = cwd, mainRoot = root } = findCheckout(cwd) ?? {};
  // In a linked worktree, Codex reads the main checkout's hooks.
  const inProject = ancestors(cwd)
    .filter((folder) => isInside(root, folder))
    .map((folder) => join(mainRoot, relative(root, folder), ".codex"));
  const folders = new Set([realPathOf(codexHome()), ...inProject.reverse()]);
  return [...folders]
    .flatMap((folder) => [join(folder, "hooks.json"), join(folder, "config.toml")])
    .filter(isFile);
}

export function readHookFile(path: string, cwd: string): HookFile {
  const place = shortPath(path, cwd);
  const withDocument = (document: unknown, findings: Diagnostic[] = []): HookFile => ({
    path,
    entries: entriesOf(document).filter(({ command }) => command !== PLACEHOLDER_COMMAND),
    findings: [...findings, ...checkHooksDocument(document, place)],
  });
  const dropped = (fault: string, where = place): Diagnostic[] => [
    diagnostic("file-dropped", where, { fault }),
  ];
  try {
    if (path.endsWith(".toml")) {
      const { state: _trust, ...hooks } = Object(
        parseToml(decodeText(readFileSync(path)), { integersAsBigInt: "asNeeded" }).hooks,
      );
      return withDocument({ hooks });
    }
    const { value, hasByteOrderMark } = readJsonFile(path);
    if (value === undefined) return { path, entries: [], findings: dropped("it is empty") };
    return withDocument(value, hasByteOrderMark ? dropped("it starts with a byte order mark") : []);
  } catch (error) {
    if (error instanceof JsonFileError)
      return { path, entries: [], findings: dropped(error.fault, shortPath(error.place, cwd)) };
    const text = String((error as Error).message).split("\n")[0] ?? "";
    return {
      path,
      entries: [],
      findings: path.endsWith(".toml")
        ? [diagnostic("config-invalid", place, { text })]
        : dropped(text),
    };
  }
}
