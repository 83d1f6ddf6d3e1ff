// Puts our packages into a project's package.json.
import { type Dependencies, PACKAGE_NAMES } from "./dependencies.js";

type Specifiers = Record<string, string>;

export interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Specifiers;
  devDependencies?: Specifiers;
  overrides?: Specifiers;
  resolutions?: Specifiers;
}

const LISTS = ["dependencies", "devDependencies", "overrides", "resolutions"] as const;

/** The manifest with these specifiers in place of any that it had for our packages. */
export function withDependencies(
  manifest: Manifest,
  { direct, overrides = {} }: Dependencies,
): Manifest {
  // npm reads `overrides`, where $NAME means the direct dependency. Yarn reads `resolutions`.
  const references = Object.keys(overrides).map((name) => [name, `$${name}`]);
  const ours: Manifest = {
    devDependencies: direct,
    overrides: Object.fromEntries(references),
    resolutions: overrides,
  };

  const result = { ...manifest };
  for (const list of LISTS) {
    const entries = Object.entries({ ...withoutOurs(manifest[list]), ...ours[list] });
    if (entries.length > 0) result[list] = Object.fromEntries(entries.sort(byName));
    else delete result[list];
  }
  return result;
}

export function withoutOurs(specifiers: Specifiers = {}): Specifiers {
  const others = Object.entries(specifiers).filter(([name]) => !PACKAGE_NAMES.includes(name));
  return Object.fromEntries(others);
}

/** How a project asks for each of our packages that it depends on. */
export function ourSpecifiers({ dependencies, devDependencies }: Manifest): string[] {
  const all = { ...dependencies, ...devDependencies };
  return PACKAGE_NAMES.flatMap((name) => all[name] ?? []);
}

function byName([first]: [string, unknown], [second]: [string, unknown]): number {
  return first < second ? -1 : 1;
}
