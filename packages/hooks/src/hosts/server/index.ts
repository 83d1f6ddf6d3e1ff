// For the compiler and `doctor`. Hook authors need none of it.
export {
  bundleDigest,
  OLDEST_RESIDENT_CODEX,
  RESIDENT_HOOK_KEY,
  type ResidentHook,
} from "./contract.js";
export { runServer } from "./main.js";
export { PLUGIN_ARGUMENT } from "./plugin.js";
