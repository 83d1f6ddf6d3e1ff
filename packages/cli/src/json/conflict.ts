/** The two versions of a file in which git has left a merge conflict. */
export interface ConflictSides {
  ours: string;
  theirs: string;
  /** The line of the first marker, counted from 1. */
  line: number;
}

type Section = "shared" | "ours" | "base" | "theirs";

/** The section that starts after each marker. A repository can ask for longer markers. */
const MARKERS: [marker: RegExp, next: Section][] = [
  [/^<{7,}(\s|$)/, "ours"],
  [/^\|{7,}(\s|$)/, "base"],
  [/^={7,}\s*$/, "theirs"],
  [/^>{7,}(\s|$)/, "shared"],
];

/** Splits text at git's conflict markers. Returns undefined if it has none. */
export function conflictSides(text: string): ConflictSides | undefined {
  if (!/^<{7,}(\s|$)/m.test(text)) return undefined;

  const ours: string[] = [];
  const theirs: string[] = [];
  let section: Section = "shared";
  let firstMarker: number | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    const found = MARKERS.find(([marker]) => marker.test(line));
    if (found) {
      firstMarker ??= index + 1;
      section = found[1];
      continue;
    }
    if (section === "shared" || section === "ours") ours.push(line);
    if (section === "shared" || section === "theirs") theirs.push(line);
  }
  if (firstMarker === undefined) return undefined;
  return { ours: ours.join("\n"), theirs: theirs.join("\n"), line: firstMarker };
}
