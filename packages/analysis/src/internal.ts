// What only our own packages share. It may change in any release.

export { type Disk, diskOf } from "./files/disk.js";
export { type Glob, includes, overlaps, parseGlob, STAR } from "./files/glob.js";
export { GlobList } from "./files/glob-list.js";
export { childOf } from "./files/paths.js";
export { isGiven, valuesOf } from "./model/options.js";
export { type Supplement, supplementKey } from "./model/supplement.js";
export { likeliest, textMatches, wordMatches } from "./model/text-pattern.js";
export { piecesOf, sourcesOf, startOf, withoutStart, wordFrom } from "./model/words.js";
export { type Alteration, alterationOf } from "./programs/records/git/alterations.js";
export { opaque } from "./readers/trace.js";
