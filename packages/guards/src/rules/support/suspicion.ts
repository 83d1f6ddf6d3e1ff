// Decides, for every rule, when a value that comes at run time is suspect enough to deny.
import type { Doubt } from "@codex-kit/analysis";
import { piecesOf } from "@codex-kit/analysis/internal";
import type { ShellWord } from "@codex-kit/hooks/shell";

interface Hints {
  /** A part of a variable's name that says that it holds the harmful thing. */
  harmful: RegExp;
  /** A part of a name, or of a substitution, that says that it holds something else. */
  harmless: RegExp;
}

const HINTS: Partial<Record<Doubt["mayBe"], Hints>> = {
  option: {
    harmful: /^[@*]$|(flag|opt|option|arg|force|mode|extra|param|switche?)s?$/,
    harmless:
      /branch|remote|origin|upstream|head|commit|version|repo|^(ref|refspec|tag|sha|url)s?$/,
  },
  device: {
    harmful: /(disk|dev|device|drive|partition)s?$/,
    harmless: /^(img|image|file|iso|raw|qcow2|swapfile|rootfs)$/,
  },
};

/**
 * The first word of a doubt that is suspect. Its name decides, as that of `$FLAGS` or `$BRANCH` does.
 * If the name says nothing, as with `$X`, the place where it stands decides.
 */
export function suspectWordIn({ words, mayBe, isLikely = false }: Doubt): ShellWord | undefined {
  const hints = HINTS[mayBe];
  if (!hints) return undefined;
  return words.find((word) => {
    const value = piecesOf(word).find(({ kind }) => kind === "unknown")?.text ?? "";
    // The input of xargs, for one, has no name to go by.
    if (!/^[$`]/.test(value)) return false;
    const parts = partsOf(word.text);
    // In `$DISK_IMAGE`, the last part says what it is.
    const telling = parts.findLast((part) => hints.harmful.test(part) || hints.harmless.test(part));
    if (telling !== undefined && hints.harmless.test(telling)) return false;
    const isVariable = !/^(\$\(|`)/.test(value);
    if (telling !== undefined && isVariable) return true;
    // In quotes it is one word, and then far more often an operand than an option.
    return isLikely && (mayBe !== "option" || word.splits === true);
  });
}

/** The words in a name such as `$PUSH_FLAGS` or `$pushFlags`, in lower case. */
function partsOf(text: string): string[] {
  const spaced = text.slice(0, 200).replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced.toLowerCase().match(/[a-z][a-z\d]*|(?<=\$\{?)[@*]/g) ?? [];
}
