import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES } from "./paths.js";

export const RECORDED_VERSIONS: string[] = readdirSync(FIXTURES).filter((name) => /^\d/.test(name));

export function fixture(...path: string[]): string {
  return readFileSync(join(FIXTURES, ...path), "utf8");
}

export function fixtureNames(...folder: string[]): string[] {
  return readdirSync(join(FIXTURES, ...folder));
}

// biome-ignore lint/suspicious/noExplicitAny: each kind of recording has its own rows
export function fixtureRows(...path: string[]): any[] {
  const lines = fixture(...path).split("\n");
  return lines.filter((line) => line !== "").map((line) => JSON.parse(line));
}
