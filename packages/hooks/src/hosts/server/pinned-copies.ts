import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { TRIAL_VARIABLE } from "../../call/call.js";
import { makeFirstCopy, recordOf } from "../../pinned/copy.js";
import { readHookCode } from "../../pinned/hook-code.js";
import { checkoutBundleOf, copyFolderAt, findGitFolder } from "../../pinned/places.js";
import { bundleDigest } from "./contract.js";
import type { HookRequest } from "./request.js";

/** Does for a resident hook what a pinned command's shell text and launcher do. */
export class PinnedCopies {
  readonly #serverFile: string;
  /** Git may change or delete the server's file while the server runs. */
  readonly #serverText: string;
  #gitFolder: string | undefined;

  constructor(serverFile: string) {
    this.#serverFile = serverFile;
    this.#serverText = fs.readFileSync(serverFile, "utf8");
  }

  /** The request with the copy's bundle in place of the checkout's. It throws if that is damaged. */
  redirect(request: HookRequest): HookRequest {
    if (request.pinned === undefined) return request;
    this.#gitFolder ??= findGitFolder(process.cwd());
    if (!this.#gitFolder) throw new Error("Its pinned copy cannot be found, since git failed");
    const place = { gitFolder: this.#gitFolder, bundle: request.pinned };
    const copyFolder = copyFolderAt(place);
    if (!fs.existsSync(copyFolder)) {
      const code = readHookCode(checkoutBundleOf(place, process.cwd()));
      if (code && !process.env[TRIAL_VARIABLE]) attempt(() => makeFirstCopy(copyFolder, code));
      if (!fs.existsSync(copyFolder)) return request;
    }

    const record = recordOf(copyFolder);
    const entry = record?.entries[request.settings.hookEventName];
    if (!record || !entry) {
      throw new Error(`Its pinned copy is damaged. Run codex-kit trust, or delete ${copyFolder}`);
    }
    return { ...request, bundle: paths.join(copyFolder, record.folder, entry.name) };
  }

  /** The file from which a request's worker starts. For a copy, it is the server as it started. */
  workerFileFor({ bundle }: HookRequest): string {
    const folder = paths.dirname(bundle);
    if (folder === paths.dirname(this.#serverFile)) return this.#serverFile;
    const file = paths.join(folder, "servers", `${bundleDigest(this.#serverText)}.mjs`);
    try {
      const draft = `${file}.${process.pid}`;
      fs.mkdirSync(paths.dirname(file), { recursive: true });
      fs.writeFileSync(draft, this.#serverText);
      fs.renameSync(draft, file);
      return file;
    } catch {
      // The git folder is read-only.
      return this.#serverFile;
    }
  }
}
