// Globs, compared with paths and with each other. No regular expression is built from them, so no
// glob can make a match take exponential time.

/** One character, `?` or `[a-z]` in a name, or a star. */
type Unit = string | CharacterSet | typeof STAR;

interface CharacterSet {
  text: string;
  has(character: string): boolean;
}

interface NamePattern {
  text: string;
  units: Unit[];
}

/** A plain name, a name with wildcards, or a star, which here stands for `**`. */
export type Segment = string | NamePattern | typeof STAR;

/** The segments of an absolute glob. The names along a path are one too. */
export type Glob = readonly Segment[];

export const STAR = 0;

export function escapeGlob(text: string): string {
  return text.replace(/[*?[\]{}\\]/g, "\\$&");
}

/** Reads a glob with forward slashes, and resolves `.` and `..` in it as text. */
export function parseGlob(text: string): Segment[] {
  const segments: Segment[] = [];
  for (const [index, name] of text.split("/").entries()) {
    const last = segments.at(-1);
    if (name === "." || (name === "" && index > 0)) continue;
    if (name !== ".." || last === undefined || last === "..") segments.push(parseSegment(name));
    else if (last !== STAR && last !== "") segments.pop();
  }
  return segments;
}

function parseSegment(text: string): Segment {
  if (text === "**") return STAR;
  if (!/[*?[\\]/.test(text)) return text;
  // Each part is an escape, a run of stars, a set in brackets, or one character.
  const parts = text.match(/\\.|\*+|\[[!^]?(?:\[:\w+:\]|[^\]]){1,100}\]|./gsu) ?? [];
  const units = parts.map(parseUnit);
  return units.every((unit) => typeof unit === "string") ? units.join("") : { text, units };
}

function parseUnit(text: string): Unit {
  if (text.startsWith("*")) return STAR;
  if (text.startsWith("\\")) return text.slice(1) || text;
  // A named class such as [[:digit:]] is rare, so it just stands for any character.
  if (text === "?" || text.includes("[:")) return { text, has: () => true };
  if (!text.startsWith("[") || text === "[") return text;

  const isNegated = /^\[[!^]./.test(text);
  const ranges = [...text.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  const isListed = (character: string): boolean =>
    ranges.some(([, from = "", to = from]) => from <= character && character <= to);
  return { text, has: (character) => isListed(character) !== isNegated };
}

/** The globs that `{a,b}` stands for. */
export function expandAlternatives(text: string): string[] {
  const match = /(?<!\\)\{([^{}]*,[^{}]*)\}/.exec(text);
  if (!match) return [text];
  const before = text.slice(0, match.index);
  const after = text.slice(match.index + match[0].length);
  const choices = (match[1] as string).split(",");
  return [...new Set(choices.flatMap((choice) => expandAlternatives(before + choice + after)))];
}

/** Whether `outer` is sure to match every path that `inner` does. For a path, that is a match. */
export function includes(outer: Glob, inner: Glob): boolean {
  return sequenceIncludes(outer, inner, segmentIncludes);
}

/** Whether some path may match both globs. */
export function overlaps(first: Glob, second: Glob): boolean {
  return sequencesOverlap(first, second, segmentsOverlap);
}

type Name = string | NamePattern;
type Character = string | CharacterSet;

export function segmentIncludes(outer: Name, inner: Name): boolean {
  if (typeof outer === "string") return outer === inner;
  // Some frameworks have folders that are really called `[id]`.
  return outer.text === inner || sequenceIncludes(outer.units, unitsOf(inner), characterIncludes);
}

function segmentsOverlap(first: Name, second: Name): boolean {
  if (typeof second === "string") return segmentIncludes(first, second);
  if (typeof first === "string") return segmentIncludes(second, first);
  return sequencesOverlap(first.units, second.units, charactersOverlap);
}

function unitsOf(name: Name): Unit[] {
  return typeof name === "string" ? [...name] : name.units;
}

function characterIncludes(outer: Character, inner: Character): boolean {
  if (typeof outer === "string") return outer === inner;
  if (typeof inner === "string") return outer.has(inner);
  return outer.text === "?" || outer.text === inner.text;
}

function charactersOverlap(first: Character, second: Character): boolean {
  if (typeof second === "string") return characterIncludes(first, second);
  return typeof first !== "string" || second.has(first);
}

type Sequence<Item> = readonly (Item | typeof STAR)[];

/** The usual wildcard match, which goes back only to the last star. */
function sequenceIncludes<Item>(
  outer: Sequence<Item>,
  inner: Sequence<Item>,
  itemIncludes: (outer: Item, inner: Item) => boolean,
): boolean {
  let next = 0;
  let afterStar = -1;
  let takenByStar = 0;
  for (let position = 0; position < inner.length; ) {
    const wanted = outer[next];
    const item = inner[position];
    if (wanted === STAR) {
      afterStar = ++next;
      takenByStar = position;
    } else if (
      wanted !== undefined &&
      item !== STAR &&
      itemIncludes(wanted as Item, item as Item)
    ) {
      next++;
      position++;
    } else if (afterStar === -1) {
      return false;
    } else {
      next = afterStar;
      position = ++takenByStar;
    }
  }
  while (outer[next] === STAR) next++;
  return next === outer.length;
}

/** Fills a table, a row at a time, of which starts of the two sequences can match the same text. */
function sequencesOverlap<Item>(
  first: Sequence<Item>,
  second: Sequence<Item>,
  itemsOverlap: (first: Item, second: Item) => boolean,
): boolean {
  let row = [true];
  for (let index = 0; ; index++) {
    const own = first[index];
    const nextRow: boolean[] = [];
    for (let column = 0; column < row.length; column++) {
      if (!row[column]) continue;
      const other = second[column];
      if (own === STAR || other === STAR) {
        nextRow[column] = true;
        if (other !== undefined) row[column + 1] = true;
      } else if (
        own !== undefined &&
        other !== undefined &&
        itemsOverlap(own as Item, other as Item)
      ) {
        nextRow[column + 1] = true;
      }
    }
    if (index === first.length) return row[second.length] === true;
    if (nextRow.length === 0) return false;
    row = nextRow;
  }
}
