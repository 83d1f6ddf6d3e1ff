// A static `import "node:fs"` costs every hook about 4 ms of start-up. This costs almost nothing.
export const fs: typeof import("node:fs") = /*@__PURE__*/ process.getBuiltinModule("node:fs");
export const paths: typeof import("node:path") = /*@__PURE__*/ process.getBuiltinModule(
  "node:path",
);
