import { createRequire } from "node:module";
import type * as Engine from "rregex";

/**
 * The engine keeps up to half a megabyte of WebAssembly memory for each regex that it compiles, even
 * after `free()`. That memory goes only with the engine, so we replace it after this many regexes.
 */
const REGEXES_PER_ENGINE = 25;

let engine = loadEngine();
let compiledCount = 0;

/** Compiles a pattern as Codex does. It throws if Rust's regex rejects the pattern. */
export function compileRustRegex(pattern: string): Engine.RRegex {
  if (compiledCount === REGEXES_PER_ENGINE) {
    engine = loadEngine();
    compiledCount = 0;
  }
  compiledCount++;
  return new engine.RRegex(pattern);
}

/** Node never unloads an ES module, so this takes the CommonJS build and keeps it out of the cache. */
function loadEngine(): typeof Engine {
  // A `require` holds on to what it loaded, so each engine gets its own.
  const require = createRequire(import.meta.url);
  const loaded: typeof Engine = require("rregex");
  delete require.cache[require.resolve("rregex")];
  return loaded;
}
