import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../paths.js";
import { code, table } from "./markdown.js";

type Messages = Record<
  string,
  (facts: object) => { severity: string; message: string; fix: string }
>;

/** Gives each fact of a message its own name, in capitals. */
const PLACEHOLDERS = new Proxy({}, { get: (_, name) => String(name).toUpperCase() });

/** Each code that `build` and `doctor` can print, with its message and its fix. */
export async function diagnosticsTable(): Promise<string> {
  // The CLI exports nothing, so its built module is loaded by its path.
  const url = pathToFileURL(join(ROOT, "packages/cli/dist/diagnostics/messages.js"));
  const messages: Messages = (await import(url.href)).MESSAGES;

  const rows = Object.entries(messages).map(([name, word]) => {
    const { severity, message, fix } = word(PLACEHOLDERS);
    const label = severity === "error" ? code(name) : `${code(name)} (warning)`;
    return [label, `${message} ${fix}`];
  });
  return table(["Code", "Message and fix"], rows.sort());
}
