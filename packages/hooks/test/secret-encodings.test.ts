import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Masker } from "../src/secrets/masker.js";
import { random } from "./made-up.js";

test.each(["little", "big"])("a .env in %s-endian UTF-16 is masked", (order) => {
  const folder = mkdtempSync(join(tmpdir(), "encodings-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const secret = random(24);
  const bytes = Buffer.from(`\ufeffDB_PASSWORD=${secret}\r\n`, "utf16le");
  writeFileSync(join(folder, ".env"), order === "big" ? bytes.swap16() : bytes);

  const masker = new Masker(folder);
  expect(masker.output(`got ${secret}`)).toBe("got [masked]");
  expect(masker.output(bytes.toString()).replaceAll("\0", "")).toContain(
    "DB_PASSWORD=[masked]\r\n",
  );
});
