import type { Program } from "./types.js";

/** Some file systems ignore case, and Windows adds an extension. */
export function programKey(name: string): string {
  return name.toLowerCase().replace(/\.(exe|cmd)$/, "");
}

export function findProgram(name: string, programs: readonly Program[]): Program | undefined {
  const key = programKey(name);
  return programs.findLast(({ names }) => names.some((one) => programKey(one) === key));
}
