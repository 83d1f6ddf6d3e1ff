import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import {
  commandSubject,
  isTemplateName,
  MASK,
  Masker,
  maskCommand,
  recordMasker,
  secretFileKind,
  withoutFileText,
} from "@codex-kit/hooks/internal";

/**
 * Takes the secrets out of what a command prints. Mask before cutting a text short or splitting it
 * into lines, since a part of a secret is not recognised.
 */
export interface Mask {
  text(text: string): string;
  /** A copy of JSON data. A field named `command` is read as a command line or a patch. */
  data<Data>(data: Data): Data;
  /** Like `data`, for a summary: a command line also loses the text that it puts into files. */
  outline<Data>(data: Data): Data;
  /** A patch or a unified diff. */
  diff(text: string): string;
  record(record: DecisionRecord): DecisionRecord;
  /** A mask that also knows the secret files of the project around another folder. */
  in(folder: string | undefined): Mask;
}

const asItIs = <Value>(value: Value): Value => value;
const NO_MASK: Mask = {
  text: asItIs,
  data: asItIs,
  outline: asItIs,
  diff: asItIs,
  record: asItIs,
  in: () => NO_MASK,
};

const PATCH_START = /^\s*\*\*\* Begin Patch/;
const FILE_HEADER = /^(?:diff --git |\s*\*\*\* (?:Add|Update|Delete) File: )/;
const CONTENT_LINE = /^(?!\+\+\+ |--- )([ +-]|@@ .*? @@ ).+/;
const BETWEEN_NAMES = /[\s"'`<>=;|&()\\/]+/;
/** The fields in which Codex or a hook may quote a command. */
const QUOTING_FIELDS = ["denial", "refusal", "rejection", "reason"];

/** The mask that a command's flags ask for. `--no-mask` gives one that changes nothing. */
export function chosenMask({ cwd, mask = true }: { cwd: string; mask?: boolean }): Mask {
  return mask ? new ProjectMask([cwd]) : NO_MASK;
}

class ProjectMask implements Mask {
  readonly record = recordMasker();
  readonly #folders: string[];
  readonly #masker: Masker;
  readonly #others = new Map<string, Mask>();

  constructor(folders: string[]) {
    this.#folders = folders;
    this.#masker = new Masker(...folders);
  }

  text(text: string): string {
    return this.#masker.text(text);
  }

  data<Data>(data: Data): Data {
    // What goes into a secret file is secret, whatever it looks like.
    return this.#maskFields(data, (line) => !namesSecretFile(line));
  }

  outline<Data>(data: Data): Data {
    return this.#maskFields(data, () => false);
  }

  diff(text: string): string {
    let isInSecretFile = false;
    const lines = text.split("\n").map((line) => {
      if (FILE_HEADER.test(line)) isInSecretFile = namesSecretFile(line);
      return isInSecretFile ? line.replace(CONTENT_LINE, `$1${MASK}`) : line;
    });
    return this.text(lines.join("\n"));
  }

  in(folder: string | undefined): Mask {
    if (folder === undefined || this.#folders.includes(folder)) return this;
    const mask = this.#others.get(folder) ?? new ProjectMask([folder, ...this.#folders]);
    this.#others.set(folder, mask);
    return mask;
  }

  #maskFields<Data>(data: Data, keepsFileText: (line: string) => boolean): Data {
    const masker = this.#masker;
    return masker.data(data, (text, field) => {
      if (field === "command") {
        if (PATCH_START.test(text)) return this.diff(text);
        return keepsFileText(text) ? maskCommand(text, masker) : commandSubject(text, masker);
      }
      const losesFileText = QUOTING_FIELDS.includes(field) && !keepsFileText(text);
      return this.text(losesFileText ? withoutFileText(text) : text);
    });
  }
}

function namesSecretFile(line: string): boolean {
  const names = line.toLowerCase().split(BETWEEN_NAMES);
  return names.some((name) => secretFileKind(name) !== undefined && !isTemplateName(name));
}
