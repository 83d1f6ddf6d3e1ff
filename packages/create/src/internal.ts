// What `codex-kit init` shares with the scaffolder. It may change in any release.
export { builtBundles } from "./build-output.js";
export { bundleMarks } from "./bundle-marks.js";
export { demonstrate } from "./install/demonstration.js";
export { appendAllOrNothing } from "./write.js";
