// Every line here is only parsed.
import { expect, test } from "vitest";
import { changes, isReadOnly, reads, runs } from "../src/index.js";
import { project } from "./project.js";

const { call } = project([".env", "db/a.sql", "src/a.ts"]);

const answersOf = (analysis) => [
  reads(analysis, ".env"),
  changes(analysis, "db/*.sql"),
  isReadOnly(analysis),
  runs(analysis, "rm", "--recursive"),
  runs(analysis, "git push", "--force"),
];

test.each([
  ["bash", "ls src | wc -l"],
  ["bash", "rm -r src/*; cat *.md"],
  ["bash", "find . -name '*.sql' -delete"],
  ["bash", "grep -r --exclude=.env KEY ."],
  ["bash", 'git push origin "$(git branch --show-current)"'],
  ["bash", "ln -s db d; rm d/a.sql"],
  ["bash", `python3 -c 'os.system("git push -f")'`],
  ["powershell", "Get-ChildItem db | Remove-Item -Recurse"],
  ["powershell", "Remove-Item '-Recurse'"],
])("a copy of an analysis gives the same answers: %s, %s", (shell, line) => {
  const analysis = call(line, { shell });
  const answers = answersOf(analysis);
  expect(answersOf(structuredClone(analysis))).toEqual(answers);
  expect(answersOf(JSON.parse(JSON.stringify(analysis)))).toEqual(answers);
});
