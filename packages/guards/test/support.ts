import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { dispatch } from "@codex-kit/hooks/internal";
import { bashInput, patchInput } from "@codex-kit/testing";
import { afterAll, beforeAll, vi } from "vitest";

/**
 * Makes a project and a home for the tests of one file, and runs them inside it as a hook would
 * run. The commands that the tests name are only parsed.
 */
export function useProject(files = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "guards-")));
  const root = join(top, "work/project");
  const home = join(top, "home");
  const startedIn = process.cwd();
  const write = (more) => {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
  };
  beforeAll(() => {
    write({ ".git/HEAD": "ref: refs/heads/main\n", ...files });
    mkdirSync(home);
    vi.stubEnv("HOME", home);
    vi.stubEnv("CODEX_HOME", undefined);
    vi.stubEnv("CODEX_KIT_DECISIONS", undefined);
    process.chdir(root);
  });
  afterAll(() => {
    process.chdir(startedIn);
    vi.unstubAllEnvs();
    rmSync(top, { recursive: true });
  });
  return {
    top,
    root,
    write,
    judge: (hook, line) => dispatch(hook, bashInput(line, { cwd: root })),
    judgePatch: (hook, body) =>
      dispatch(hook, patchInput(`*** Begin Patch\n${body}\n*** End Patch`, { cwd: root })),
  };
}

/** A small project of the usual kind. */
export const USUAL_FILES = {
  ".env": "A=1\n",
  ".gitignore": ".env\n",
  ".env.example": "A=\n",
  ".codex/hooks.json": "{}",
  ".codex/bin/pre-tool-use.mjs": "",
  "src/app.ts": "",
  "dist/app.js": "",
  "notes.txt": "",
};

/** The ids of the rules that came to this outcome. */
export function rulesWith(outcome, { findings = [] }) {
  return findings.filter((finding) => finding.outcome === outcome).map(({ rule }) => rule);
}

/** The lines of a file in `cases`, each with its heading: the ids of all the rules that deny it. */
export function casesIn(name) {
  const text = readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8");
  const cases = [];
  let heading = "";
  for (const line of text.split(/\r?\n/)) {
    const title = /^\[(\w[\w. -]+)\]$/.exec(line)?.[1];
    if (title) heading = title;
    else if (line !== "" && !line.startsWith("#")) cases.push({ heading, line });
  }
  return cases;
}

/** A token of npm's shape, made here so that no scanner finds one in this file. */
export const TOKEN = ["npm", "q7Zr2LmX9vKd4TbN8wYc1HsP6gJf3RuE5aVo"].join("_");
