import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { HookEventName } from "@codex-kit/protocol";
import { sourcePath, templateName } from "./events.js";

const TEMPLATES = join(import.meta.dirname, "../templates");

/** An import of another file of the template. The group is its path, without the extension. */
const RELATIVE_IMPORT = / from "(\.[^"]+)\.js"/g;

/** The text of files, by their path in the new project. */
type TextFiles = Record<string, string>;

/** Reads a template, and puts a value in place of each `{{key}}` that has one. */
export function template(path: string, values: Record<string, string> = {}): string {
  const text = readFileSync(join(TEMPLATES, path), "utf8");
  return text.replace(/\{\{(\w+)\}\}/g, (placeholder, key: string) => values[key] ?? placeholder);
}

/** An event's hook, its test and their helpers. An event with no template gets the generic one. */
export function eventFiles(event: HookEventName): TextFiles {
  if (!existsSync(join(TEMPLATES, "events", sourcePath(event)))) return genericFiles(event);
  const files: TextFiles = {};
  addWithImports(files, testPath(event));
  return files;
}

export function genericFiles(event: HookEventName): TextFiles {
  const builder = `${event.charAt(0).toLowerCase()}${event.slice(1)}Hook`;
  const values = { event, builder, name: templateName(event) };
  return {
    [sourcePath(event)]: template("generic/hook.ts.txt", values),
    [testPath(event)]: template("generic/hook.test.ts.txt", values),
  };
}

function testPath(event: HookEventName): string {
  return `test/${templateName(event)}.test.ts`;
}

/** A test brings its hook along, and each of them brings its helpers. */
function addWithImports(files: TextFiles, path: string): void {
  const text = template(`events/${path}`);
  files[path] = text;
  for (const [, imported] of text.matchAll(RELATIVE_IMPORT)) {
    addWithImports(files, posix.join(path, "..", `${imported}.ts`));
  }
}
