/** Without NODE_EXTRA_CA_CERTS, which triples Node's start-up, or the loaders of Yarn and tsx. */
export const BARE_ENV: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: process.env.HOME };

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median of each case. Cases take turns, each round starting one later, and the first round only warms up. */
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
  const entries = [...samples].map(([name, all]) => [
    name,
    all.sort((a, b) => a - b)[all.length >> 1],
  ]);
  return Object.fromEntries(entries);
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
    console.log(
      `  ${name.padEnd(34)}${value.toFixed(1).padStart(9)} ${unit}  ${(value / values[base]).toFixed(2)}`,
    );
  }
}
