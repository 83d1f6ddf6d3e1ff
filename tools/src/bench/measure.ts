import { join } from "node:path";
import { CACHE } from "../paths.js";

/**
 * The environment of a measured process. It leaves out NODE_EXTRA_CA_CERTS, which triples Node's
 * start-up time, and the loaders of Yarn and tsx. The decision log is on, but away from your own.
 */
export const BARE_ENV: NodeJS.ProcessEnv = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  CODEX_KIT_DECISIONS: join(CACHE, "bench-decisions"),
};

/** How long the work takes, in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/**
 * The median of each case's samples. The cases take turns, and each round starts with a different
 * one, so that a change in the machine's load falls on all alike. An extra first round warms up.
 */
export async function medians<Name extends string>(
  rounds: number,
  cases: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(cases) as Name[];
  const samples = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round <= rounds; round++) {
    for (const index of names.keys()) {
      const name = names[(index + round) % names.length] as Name;
      const sample = await cases[name]();
      if (round > 0) samples.get(name)?.push(sample);
    }
  }
  const entries = [...samples].map(([name, values]) => [name, median(values)]);
  return Object.fromEntries(entries);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((first, second) => first - second);
  return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
}

/** Prints each value, with its ratio to that of `base`. */
export function show<Name extends string>(
  title: string,
  unit: string,
  values: Record<Name, number>,
  base: NoInfer<Name>,
): void {
  console.log(`\n${title}`);
  for (const [name, value] of Object.entries<number>(values)) {
    const amount = value.toFixed(1).padStart(9);
    const ratio = (value / values[base]).toFixed(2);
    console.log(`  ${name.padEnd(34)}${amount} ${unit}  ${ratio}`);
  }
}
