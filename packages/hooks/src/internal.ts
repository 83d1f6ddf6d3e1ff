// What only our own packages share. It may change in any release.

export { type Call, callOf, TRIAL_VARIABLE } from "./call/call.js";
export { dispatch } from "./call/dispatch.js";
export { isThenable } from "./call/handler-run.js";
export { codexTimeout, configuredTimeout, GUARD_TIMEOUT } from "./call/timeouts.js";
export type { Decision, Finding } from "./decision/decision.js";
export type { Answer } from "./decision/encode.js";
export { withFindings } from "./decision/findings.js";
export { decisionLogFolder, fileNumbersIn } from "./decision-log/location.js";
export { recordMasker } from "./decision-log/mask-record.js";
export { outcomesOf } from "./decision-log/outcomes.js";
export { readUnmaskedDecisions } from "./decision-log/read.js";
export { deniesByDefault } from "./define/config.js";
export {
  asGuard,
  type GuardDescription,
  guardDescriptionOf,
  type LesserEntry,
} from "./define/guard-description.js";
export { originOf } from "./define/hook.js";
export type { ProcessSettings } from "./hosts/hosted-call.js";
export { answerFor, decideInProcess } from "./hosts/in-process.js";
export { importHook, SESSION_KEY, type Session, serve, start } from "./hosts/process/session.js";
export {
  bundleDigest,
  OLDEST_RESIDENT_CODEX,
  RESIDENT_HOOK_KEY,
  type ResidentHook,
} from "./hosts/server/contract.js";
export { runServer } from "./hosts/server/main.js";
export { PLUGIN_ARGUMENT } from "./hosts/server/plugin.js";
export { makeFolder } from "./make-folder.js";
export { guardChanges } from "./pinned/changes.js";
export { makeFirstCopy, readCopy, replaceCopy } from "./pinned/copy.js";
export {
  descriptionLine,
  type GuardSummary,
  type HookDescription,
} from "./pinned/description.js";
export { digestOf, type HookCode, readHookCode } from "./pinned/hook-code.js";
export { LAUNCHER_FILE } from "./pinned/launcher.js";
export {
  COPIES_FOLDER,
  type CopyPlace,
  checkoutBundleOf,
  copyFolderAt,
  GIT_FOLDER_QUESTION,
  placesIn,
} from "./pinned/places.js";
export { servePinned, startPinned } from "./pinned/start.js";
export { applyUpdate, holdsUpdateCode } from "./pinned/updates.js";
export { hasPermissionProfile } from "./sandbox.js";
export { commandSubject, maskCommand } from "./secrets/command-line.js";
export {
  isTemplateName,
  SAMPLE_FOLDER,
  type SecretFileKind,
  secretFileKind,
} from "./secrets/file-names.js";
export { withoutFileText } from "./secrets/file-text.js";
export { Masker } from "./secrets/masker.js";
export { isSecretName } from "./secrets/names.js";
export { readSmallFile } from "./secrets/project-files.js";
export { sharedMasker } from "./secrets/shared-masker.js";
export { MASK } from "./secrets/spans.js";
export { stateFolder } from "./state/folder.js";
export { Journal } from "./state/journal.js";
export { type CallNote, readNotes, wasSkipped } from "./state/notes.js";
export { changesOfCall } from "./turn/call-changes.js";
