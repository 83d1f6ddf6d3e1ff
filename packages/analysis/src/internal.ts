// What only our own packages share. It may change in any release.
export { producersOf } from "./files/producers.js";
export { opaque } from "./readers/trace.js";
