// What a pinned hook's bundle calls in place of the runtime's own `start` and `serve`.
import { attempt, paths } from "@codex-kit/protocol/internal";
import { TRIAL_VARIABLE } from "../call/call.js";
import type { AnyHook } from "../define/hook.js";
import type { ProcessSettings } from "../hosts/hosted-call.js";
import { withNotice } from "../hosts/notice.js";
import { serve, start } from "../hosts/process/session.js";
import { makeFirstCopy } from "./copy.js";
import { readHookCode } from "./hook-code.js";
import { checkoutBundleOf, placeOfCopied } from "./places.js";
import { updateNotice } from "./updates.js";

/** @param meta - The bundle's `import.meta`, if the author's code uses it. */
export function startPinned(settings: ProcessSettings, meta?: ImportMeta): void {
  start(settings);
  if (meta) pointAtCheckout(meta);
  pinIfAsked(settings);
}

export function servePinned(hook: AnyHook): Promise<void> {
  return serve(withNotice(hook, updateNotice));
}

/** A hook that finds its data files from its own path must find them from its copy, too. */
function pointAtCheckout(meta: ImportMeta): void {
  const place = placeOfCopied(meta.filename);
  if (!place) return;
  const filename = checkoutBundleOf(place, process.cwd());
  const url = process.getBuiltinModule("node:url").pathToFileURL(filename).href;
  Object.assign(meta, { filename, dirname: paths.dirname(filename), url });
}

/** An entry that finds no copy runs the checkout's bundle, with the event and the copy's folder. */
function pinIfAsked(settings: ProcessSettings): void {
  const [, bundle, event, copyFolder] = process.argv;
  if (!bundle || event !== settings.hookEventName || !copyFolder) return;

  // The hook sees the same arguments as it will in the copy.
  process.argv.splice(2);
  if (process.env[TRIAL_VARIABLE]) return;
  // If no copy can be written, this bundle goes on answering, and `doctor` says so.
  attempt(() => {
    const code = readHookCode(bundle);
    if (code) makeFirstCopy(paths.resolve(copyFolder), code);
  });
}
