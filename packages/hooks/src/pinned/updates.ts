// What a running copy does when the checkout has other code: it tells the user, and takes their yes.
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";
import { guardChanges } from "./changes.js";
import { codeFoldersIn, readCopy, recordOf, replaceCopy } from "./copy.js";
import { commitOf } from "./history.js";
import { digestOf, type HookCode, readHookCode } from "./hook-code.js";
import {
  type CopyPlace,
  checkoutBundleOf,
  copyFolderAt,
  findGitFolder,
  placeOfCopied,
  placesIn,
} from "./places.js";

const CODE_BYTES = 3;
/** What `newCode` makes. */
const CODE_SHAPE = /U\d[\dA-F]{6}/;

/** What a session was told of one update. It has no code if a reply cannot approve it. */
interface Offer {
  digest: string;
  code?: string;
}

/** An offer, and where it was found. */
interface FoundOffer extends Offer {
  codeFolder: string;
  place: CopyPlace;
}

/** Other code in the checkout than the copy has. */
interface Update {
  running: HookCode;
  waiting: HookCode;
}

/** The words for the user, if this process runs a copy that is behind and has not yet said so. */
export function updateNotice(sessionId: string): string | undefined {
  const ownBundle = process.argv[1] ?? "";
  const place = placeOfCopied(ownBundle);
  if (!place) return undefined;
  const codeFolder = paths.dirname(ownBundle);
  if (fs.existsSync(offerPath(codeFolder, sessionId))) return undefined;
  if (hasSameBytes(codeFolder, place)) return undefined;
  const update = updateAt(place);
  return update && offerUpdate(update, place, sessionId);
}

/**
 * Replaces the copy for which this session was given the code, and returns the words for the user.
 * It is undefined if the code is unknown. Only a line that the user typed may lead here.
 */
export function applyUpdate(code: string, sessionId: string): string | undefined {
  const offer = offersTo(sessionId).find((one) => one.code === code.toUpperCase());
  return offer && acceptOffer(offer, sessionId);
}

/** Whether a text in capitals holds a code that this session was given for an update. */
export function holdsUpdateCode(text: string, sessionId: string): boolean {
  // Finding the offers takes a call of git, which most texts can be spared.
  if (!CODE_SHAPE.test(text)) return false;
  return offersTo(sessionId).some(({ code }) => code !== undefined && text.includes(code));
}

function offersTo(sessionId: string): FoundOffer[] {
  const gitFolder = findGitFolder(process.cwd());
  const offers: FoundOffer[] = [];
  for (const place of gitFolder ? placesIn(gitFolder) : []) {
    // Every guard gets the reply, so another one may have replaced the code that made the offer.
    for (const codeFolder of codeFoldersIn(copyFolderAt(place))) {
      const path = offerPath(codeFolder, sessionId);
      const offer: Offer | undefined = attempt(() => JSON.parse(fs.readFileSync(path, "utf8")));
      if (offer) offers.push({ ...offer, codeFolder, place });
    }
  }
  return offers;
}

function acceptOffer(
  { digest, codeFolder, place }: FoundOffer,
  sessionId: string,
): string | undefined {
  const running = readCopy(copyFolderAt(place));
  if (typeof running === "string") return undefined;
  const { source } = running.description;
  if (digestOf(running) === digest) return `${source} is updated.`;
  // The offer named the changes from code that no longer runs.
  if (running.folder !== codeFolder) return undefined;

  const update = updateAt(place);
  if (update && digestOf(update.waiting) === digest) {
    replaceCopy(copyFolderAt(place), update.waiting);
    return [`${source} is updated.`, ...guardChanges(running, update.waiting)].join(" ");
  }
  fs.rmSync(offerPath(codeFolder, sessionId), { force: true });
  const refusal = `${source} was not updated, since it changed again after that notice.`;
  const notice = update && offerUpdate(update, place, sessionId);
  return notice ? `${refusal} ${notice}` : refusal;
}

/** Every call makes this test, so it avoids the cost of a digest. */
function hasSameBytes(codeFolder: string, place: CopyPlace): boolean {
  const checkoutFolder = paths.dirname(checkoutBundleOf(place, process.cwd()));
  const names = fs.readdirSync(codeFolder).filter((name) => name.endsWith(".mjs"));
  return names.every((name) =>
    attempt(() => isSameFile(paths.join(checkoutFolder, name), paths.join(codeFolder, name))),
  );
}

function isSameFile(original: string, copied: string): boolean {
  const { size, ctimeMs } = fs.statSync(original);
  const ofCopy = fs.statSync(copied);
  if (size !== ofCopy.size) return false;
  const isUntouchedSinceCopied = ctimeMs < ofCopy.mtimeMs;
  return isUntouchedSinceCopied || fs.readFileSync(original).equals(fs.readFileSync(copied));
}

/** A checkout whose bundles are missing or damaged has no update. */
function updateAt(place: CopyPlace): Update | undefined {
  const waiting = readHookCode(checkoutBundleOf(place, process.cwd()));
  if (!waiting) return undefined;
  const running = readCopy(copyFolderAt(place));
  if (typeof running === "string" || digestOf(running) === digestOf(waiting)) return undefined;
  return { running, waiting };
}

/** It is undefined if another entry has just told this session. */
function offerUpdate(
  { running, waiting }: Update,
  place: CopyPlace,
  sessionId: string,
): string | undefined {
  const commit = commitOf(waiting);
  const code = commit && takesReplies(place) ? newCode() : undefined;
  const offer: Offer = { digest: digestOf(waiting), code };
  const path = offerPath(running.folder, sessionId);
  const isKept = attempt(() => {
    makeFolder(paths.dirname(path));
    fs.writeFileSync(path, JSON.stringify(offer), { flag: "wx" });
    return true;
  });
  if (!isKept && fs.existsSync(path)) return undefined;

  const origin = commit ? `from commit ${commit}` : "and is not committed";
  const reply = code && isKept ? `reply "update ${code}", or ` : "";
  return [
    `An update of ${running.description.source} is waiting, ${origin}.`,
    ...guardChanges(running, waiting),
    `The approved code runs until you ${reply}run \`codex-kit trust\` in a terminal.`,
  ].join(" ");
}

/** Offers lie with the code that they would replace, and so are deleted with it. */
function offerPath(codeFolder: string, sessionId: string): string {
  return paths.join(codeFolder, "notices", `${encodeURIComponent(sessionId)}.json`);
}

/** Only a guard reads the user's replies, and it does so for all the copies in its repository. */
function takesReplies({ gitFolder }: CopyPlace): boolean {
  return placesIn(gitFolder).some((place) => {
    const entries = recordOf(copyFolderAt(place))?.entries;
    return entries?.PreToolUse !== undefined && entries.UserPromptSubmit !== undefined;
  });
}

/** It starts with a letter and a digit, so that it is neither a word nor a number. */
function newCode(): string {
  const { randomBytes, randomInt } = process.getBuiltinModule("node:crypto");
  return `U${randomInt(10)}${randomBytes(CODE_BYTES).toString("hex").toUpperCase()}`;
}
