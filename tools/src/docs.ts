// `npm run docs` rewrites the tables of the manual that are made from the source. With --check, it
// fails if one is stale.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { diagnosticsTable } from "./docs/diagnostics.js";
import { eventsTable } from "./docs/events.js";
import { writeGenerated } from "./docs/generated-file.js";
import { rulesTable } from "./docs/rules.js";
import { ROOT } from "./paths.js";

const END = "<!-- end -->";

function fillIn(page: string, name: string, content: string): void {
  const text = readFileSync(join(ROOT, page), "utf8");
  const marker = `<!-- generated: ${name} -->`;
  const start = text.indexOf(marker);
  const end = text.indexOf(END, start);
  if (start === -1 || end === -1) throw new Error(`${page} has no ${marker} followed by ${END}.`);
  const filled = `${text.slice(0, start)}${marker}\n\n${content}\n\n${text.slice(end)}`;
  writeGenerated(page, filled, "docs");
}

fillIn("docs/hooks.md", "events", eventsTable());
fillIn("docs/rules.md", "rules", await rulesTable());
fillIn("docs/troubleshooting.md", "diagnostics", await diagnosticsTable());
