import { expect, test } from "vitest";
import { table } from "../src/text/layout.js";

test("columns line up beside wide characters, emoji and combining accents", () => {
  const rows = ["漢字", "😀", "e\u0301", "abcde"].map((cell) => [cell, "x"]);
  expect(table(rows)).toEqual(["  漢字   x", "  😀     x", "  e\u0301      x", "  abcde  x"]);
});
