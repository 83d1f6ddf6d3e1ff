// Edits our server's table in a config.toml. The file is the user's, so it is edited as text, and
// every other byte stays as it is.
import { isDeepStrictEqual } from "node:util";
import { isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import { parse, stringify, TomlError } from "smol-toml";
import { UserError } from "../errors.js";
import { plainText } from "../files.js";

const COMMENT =
  "# Serves the hooks of `codex-kit build --resident`. A build keeps what you add here.";
const ANY_HEADER = /^\s*\[\[?\s*[\w"'-].*\]\s*(#.*)?\s*$/;
const BLANK_OR_COMMENT = /^\s*(#.*)?\s*$/;

/** The servers that a config.toml declares, by their names. */
export function serversInToml(text: string, path: string): JsonObject {
  const { mcp_servers: servers } = parseConfig(text, path);
  return isRecord(servers) ? servers : {};
}

/** The text with this server declared as given, or, with no declaration, not at all. */
export function withServerInToml(
  text: string,
  path: string,
  name: string,
  declaration: JsonObject | undefined,
): string {
  let edited = withoutTables(text, name);
  if (declaration) {
    const newline = text.includes("\r\n") ? "\r\n" : "\n";
    const table = stringify({ mcp_servers: { [name]: declaration } }).trimEnd();
    const separator = edited === "" ? "" : "\n";
    edited += `${separator}${COMMENT}\n${table}\n`.replaceAll("\n", newline);
  }

  if (hasOnlyThisChange(text, edited, name, declaration)) return edited;
  throw new UserError(
    `${path}: the server ${name} cannot be edited without changing other settings. The file was left as it is.\nWrite each server as a [mcp_servers.NAME] table of its own, and build again.`,
  );
}

function parseConfig(text: string, path: string): JsonObject {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [fault] = error.message.split("\n");
    throw new UserError(`${path}:${error.line}: ${fault}. The file was left as it is.`);
  }
}

/** The copy has ordinary objects, which compare equal to our own. */
function parseToml(text: string): JsonObject {
  return structuredClone(parse(plainText(text), { integersAsBigInt: "asNeeded" }));
}

/** Takes out the server's table and its subtables, with the comment and the blank line before. */
function withoutTables(text: string, name: string): string {
  const ownHeader = new RegExp(String.raw`^\s*\[\s*mcp_servers\s*\.\s*["']?${name}["']?\s*[.\]]`);
  const lines = text.split(/(?<=\n)/);
  for (;;) {
    const header = lines.findIndex((line) => ownHeader.test(line));
    if (header === -1) return lines.join("");
    const start = lines[header - 1]?.trim() === COMMENT ? header - 1 : header;
    lines.splice(start, endOfTable(lines, header) - start);
    removeSeparatorBefore(lines, start);
  }
}

/** Comments and blank lines after a table's last key belong to whatever follows. */
function endOfTable(lines: string[], header: number): number {
  let end = header + 1;
  for (let index = end; index < lines.length; index++) {
    const line = lines[index] as string;
    if (ANY_HEADER.test(line)) break;
    if (!BLANK_OR_COMMENT.test(line)) end = index + 1;
  }
  return end;
}

/** One newline was put before the table: a blank line, or the end of a last line that had none. */
function removeSeparatorBefore(lines: string[], index: number): void {
  const before = lines[index - 1];
  if (before === undefined) return;
  const isEndOfFile = index === lines.length;
  if (isEndOfFile || before.trim() === "") lines[index - 1] = before.replace(/\r?\n$/, "");
}

function hasOnlyThisChange(
  before: string,
  after: string,
  name: string,
  declaration: JsonObject | undefined,
): boolean {
  const split = (text: string): { ours: unknown; others: JsonObject } => {
    const { mcp_servers: servers, ...settings } = parseToml(text);
    const { [name]: ours, ...otherServers } = (servers ?? {}) as JsonObject;
    return { ours, others: { settings, otherServers } };
  };
  try {
    return isDeepStrictEqual(split(after), { ours: declaration, others: split(before).others });
  } catch {
    // The edit made the file invalid, as when `mcp_servers` is an inline table.
    return false;
  }
}
