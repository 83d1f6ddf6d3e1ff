import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { guard, recommended } from "../src/index.js";
import { rulesWith, USUAL_FILES, useProject } from "./support.js";

const { judge } = useProject(USUAL_FILES);
const hook = guard(recommended(), { shell: "bash" });

const page = readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8");
const rows = [...page.matchAll(/^\| `(\S+)` \| .* \| `(.*)` \| `(.*)` \|$/gm)].map((row) =>
  row.slice(1).map((cell) => cell.replaceAll("\\|", "|")),
);

test("docs/rules.md lists every rule", () => {
  expect(rows.map(([id]) => id)).toEqual(recommended().map(({ id }) => id));
});

test.each(rows)("%s denies `%s`, and lets `%s` through", async (id, denied, allowed) => {
  expect(rulesWith("denied", await judge(hook, denied))).toContain(id);
  expect((await judge(hook, allowed)).kind).toBe("none");
});
