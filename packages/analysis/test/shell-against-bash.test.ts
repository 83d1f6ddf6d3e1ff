import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { parseShell } from "../src/index.js";

// The only program in any line is `show`, which prints its arguments. No generated text can spell another.
const folder = mkdtempSync(join(tmpdir(), "stand-in-"));
writeFileSync(join(folder, "show"), '#!/bin/sh\nfor word; do printf "%s\\0" "$word"; done\n', {
  mode: 0o755,
});
afterAll(() => rmSync(folder, { recursive: true }));

const from = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 4 });
const anyText = from("qz -=:~/#*?[]{},!$`\\\"'\n\t;&|<>()é😀");
const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const double = (text) => `"${text.replace(/[$`\\"]/g, "\\$&")}"`;
const piece = fc.oneof(
  from("qz-=:~/*?[]{},%+é").map((text) => text || "q"),
  anyText.map(single),
  anyText.map(double),
  anyText.map((text) => text.replace(/[^\n]/gu, "\\$&").replaceAll("\n", "\\\n") || "q"),
  fc.constantFrom(
    "$'\\x41\\n\\101\\''",
    '"\\q"',
    '"$V"',
    "$V",
    '"${V}z"',
    '"$(show)"',
    "~",
    "q=~",
    "{q,z}",
  ),
);
const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
const wrapping = fc.constantFrom(
  (line) => line,
  (line) => `env Q=z nice -n 1 ${line}`,
  (line) => `command ${line}`,
  (line) => `bash -c ${single(line)}`,
  (line) => `eval ${double(line)}`,
  (line) => `bash <<'END'\n${line}\nEND`,
  (line) => `bash <<END\n${line.replace(/[$`\\]/g, "\\$&")}\nEND`,
);

test("our words are those that bash passes", () => {
  const property = fc.property(fc.array(word, { maxLength: 4 }), wrapping, (words, wrap) => {
    const line = wrap(`show ${words.join(" ")}`);
    const env = {
      PATH: `${folder}:${process.env.PATH}`,
      HOME: "/home/user",
      V: "one two",
      LANG: "C.UTF-8",
    };
    const { stdout, status } = spawnSync("bash", ["-c", line], {
      cwd: folder,
      env,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
    });
    const { commands, opaque } = parseShell(line);
    expect([status, opaque]).toEqual([0, []]);
    const patterns = commands.at(-1).args.map(({ text, known, prefix, suffix, splits }) => {
      const literal = (part) => part.replace(/[^\w\s\u0080-\uffff]/g, "\\$&");
      return known
        ? `${literal(text)}\0`
        : `(${literal(prefix)}[^\0]*${literal(suffix)}\0)${splits ? "*" : ""}`;
    });
    expect(stdout).toMatch(new RegExp(`^${patterns.join("")}$`));
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
});

test("no text makes the parser throw", () => {
  const tokens = [
    "sh -c ",
    "eval ",
    "env -S",
    "xargs ",
    "find -exec ",
    "cd ",
    "<<E\n",
    "E\n",
    "$(",
    "${",
    "((",
    "if ",
    "f() ",
  ];
  const line = fc
    .array(fc.oneof(anyText, fc.constantFrom(...tokens)))
    .map((parts) => parts.join(""));
  const property = fc.property(
    line,
    (text) => !parseShell(text).opaque.some(({ why }) => why.startsWith("it could not")),
  );
  fc.assert(property, { seed: 7, numRuns: 3000 });
});
