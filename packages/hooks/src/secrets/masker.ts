import { isRecord } from "@codex-kit/protocol/internal";
import { findThroughColours } from "./colours.js";
import { type KnownValues, knownValuesIn } from "./known-values.js";
import { secretsByLabel } from "./labels.js";
import { isSecretName } from "./names.js";
import { secretsByPlace } from "./places.js";
import { readSecretFiles, type SecretFile } from "./project-files.js";
import { secretsByShape } from "./shapes.js";
import { MASK, replaceSpans, type Span, spansOf } from "./spans.js";
import { looksGenerated } from "./values.js";

/**
 * Replaces secrets with `[masked]`. It knows them by their shape, their label, their place, and as
 * the values of the environment and of a project's secret files. Mask a text before cutting it
 * short, because half a secret is not recognised.
 */
export class Masker {
  readonly #folders: readonly string[];
  #known: KnownValues | undefined;
  #isSpared: (path: string) => boolean = () => false;

  /** @param folders Folders of the project. Its files are read once, when they are first needed. */
  constructor(...folders: (string | undefined)[]) {
    this.#folders = folders.filter((folder) => folder !== undefined);
  }

  /**
   * Takes some of the project's secret files as harmless. What they hold stays, unless another
   * secret file or the environment holds it too.
   */
  spareFiles(isSpared: (path: string) => boolean): void {
    this.#isSpared = isSpared;
    this.#known = undefined;
  }

  /** For a log or a report, where masking too much does little harm. */
  text(text: string): string {
    return replaceSpans(text, this.find(text));
  }

  /** For what a model works with. Only sure secrets go, so that code and examples stay as they are. */
  output(text: string): string {
    const sure = this.find(text).filter(({ isSure }) => isSure);
    return replaceSpans(text, sure);
  }

  /**
   * A copy of JSON data in which each string is masked, and the name of a field counts as a label.
   * @param mask Masks one string, and gets the name of its field. Default: {@link Masker.text}.
   */
  data<T>(data: T, mask: (text: string, field: string) => string = (text) => this.text(text)): T {
    const visit = (value: unknown, field: string): unknown => {
      if (typeof value === "string") {
        return isSecretName(field) && looksGenerated(value) ? MASK : mask(value, field);
      }
      if (Array.isArray(value)) return value.map((item) => visit(item, field));
      if (!isRecord(value)) return value;
      const fields = Object.entries(value).map(([name, item]) => [name, visit(item, name)]);
      return Object.fromEntries(fields);
    };
    return visit(data, "") as T;
  }

  /** The places of the sure and the possible secrets in a text, in no order. */
  find(text: string): Span[] {
    const spans = findThroughColours(text, (plain) => this.#findInPlain(plain));
    // A colour may be all that parts a token from the word before it.
    return text.includes("\x1b[") ? [...spans, ...secretsByShape(text)] : spans;
  }

  #findInPlain(text: string): Span[] {
    this.#known ??= knownValuesIn(this.#readFiles(), process.env);
    const { secrets, examples, sparedTexts } = this.#known;
    const isExample = ({ start, end }: Span): boolean => examples.has(text.slice(start, end));
    const labelled = [...secretsByLabel(text), ...secretsByPlace(text)];
    const recognised = [
      ...secretsByShape(text),
      ...labelled.map((span) => (isExample(span) ? { ...span, isSure: false } : span)),
    ];
    const isSpared = ({ start, end }: Span): boolean =>
      sparedTexts.some((spared) => spared.includes(text.slice(start, end)));
    return [...spansOf(text, secrets), ...recognised.filter((span) => !isSpared(span))];
  }

  #readFiles(): SecretFile[] {
    const files = readSecretFiles(this.#folders);
    return files.map((file) => (this.#isSpared(file.path) ? { ...file, role: "spared" } : file));
  }
}
