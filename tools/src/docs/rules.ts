import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { recommended } from "@codex-kit/guards";
import { ROOT } from "../paths.js";
import { code, table } from "./markdown.js";

interface RuleManual {
  stops: string;
  denies: string[];
}

/** Each recommended rule, as its own file describes it. */
export async function rulesTable(): Promise<string> {
  const rows = await Promise.all(recommended().map(({ id }) => rowOf(id)));
  return table(["Id", "It stops", "Example"], rows);
}

async function rowOf(id: string): Promise<string[]> {
  // The package does not export these texts, so that no bundle holds them.
  const path = join(ROOT, "packages/guards/dist/rules", `${id.replace(".", "-")}.js`);
  const { stops, denies }: RuleManual = (await import(pathToFileURL(path).href)).manual;
  const [example] = denies;
  return [code(id), stops, example === undefined ? "" : code(example)];
}
