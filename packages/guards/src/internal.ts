// What only our own packages share. It may change in any release.
export { outputHook } from "./entries/output.js";
export { replyHook } from "./entries/reply.js";
export { Obstacle } from "./losses/obstacle.js";
export { chooseEntries, savesOfProject } from "./losses/store/choose.js";
export { filesOf, readSaves, type Save, sizeOf, storeFolder } from "./losses/store/layout.js";
export { planRestore, type RestorePlan, restore } from "./losses/store/restore.js";
export { checkStoreIsWritable, writeSave } from "./losses/store/write.js";
export { sizeText } from "./losses/wording.js";
