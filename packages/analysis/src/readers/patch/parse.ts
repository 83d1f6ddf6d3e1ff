import { trimLikeCodex } from "@codex-kit/protocol/internal";
import type { ParsedPatch, PatchHunk } from "../../model/patch.js";

const END = "*** End Patch";
const HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/s;

/**
 * Reads the input of `apply_patch` as Codex does. It never throws.
 *
 * @example
 * const added = parsePatch(text).hunks.flatMap((hunk) => hunk.addedLines);
 */
export function parsePatch(text: string): ParsedPatch {
  let lines = trimLikeCodex(text).split(/\r?\n/);
  const isInHeredoc = /^<<(EOF|'EOF'|"EOF")$/.test(lines[0] ?? "") && lines.at(-1)?.endsWith("EOF");
  if (isInHeredoc) lines = lines.slice(1, -1);
  if (trimLikeCodex(lines[0] ?? "") !== "*** Begin Patch")
    return refused('it does not start with "*** Begin Patch"');
  if (trimLikeCodex(lines.at(-1) ?? "") !== END) return refused(`it does not end with "${END}"`);

  const reader = new HunkReader();
  const body = [...lines.slice(1, -1), END];
  for (const [index, line] of body.entries()) {
    if (index === 0 && trimLikeCodex(line).startsWith("*** Environment ID: ")) continue;
    const fault = reader.read(line.endsWith("\r") ? line.slice(0, -1) : line);
    if (fault) return refused(`line ${index + 2} ${fault}`);
  }
  return reader.hunks.length > 0 ? { hunks: reader.hunks } : refused("it names no file");
}

function refused(error: string): ParsedPatch {
  return { hunks: [], error };
}

/** Each method returns what is wrong with the line, if anything. */
class HunkReader {
  readonly hunks: PatchHunk[] = [];
  /** In an update: before its first chunk, just after `@@`, among a chunk's lines, or after `*** End of File`. */
  #chunk: "none" | "empty" | "open" | "closed" = "none";
  #hasEnded = false;

  read(line: string): string | undefined {
    const hunk = this.hunks.at(-1);
    const isInUpdate = hunk?.change === "update" && !this.#hasEnded;
    // Inside an update, an indented marker is a line of context.
    const marker = trimLikeCodex(line, isInUpdate ? "last" : "both");
    if (this.#hasEnded) return marker === "" || marker === END ? undefined : "comes after the end";
    const [, verb, path] = HEADER.exec(marker) ?? [];
    if (path || marker === END) {
      if (isInUpdate && (this.#chunk === "none" || this.#chunk === "empty"))
        return "follows an update with no lines";
      this.#hasEnded = !path;
      this.#chunk = "none";
      if (path) {
        const change = verb?.toLowerCase() as PatchHunk["change"];
        this.hunks.push({ change, path, addedLines: [], removedLines: [] });
      }
      return undefined;
    }
    if (isInUpdate) return this.#readUpdate(hunk, line, marker);
    if (hunk?.change !== "add" || !line.startsWith("+")) return "is not a file's header";
    hunk.addedLines.push(line.slice(1));
    return undefined;
  }

  #readUpdate(hunk: PatchHunk, line: string, marker: string): string | undefined {
    if (marker.startsWith("*** Move to: ") && this.#chunk === "none" && !hunk.moveTo) {
      hunk.moveTo = marker.slice("*** Move to: ".length);
    } else if (marker === "@@" || marker.startsWith("@@ ") || marker === "*** End of File") {
      if (this.#chunk === "empty") return "follows a chunk with no lines";
      if (marker.startsWith("@@")) this.#chunk = "empty";
      else if (this.#chunk === "open") this.#chunk = "closed";
    } else if (this.#chunk === "closed") {
      if (marker !== "") return "comes after the end of the file";
    } else {
      if (!/^([ +-]|$)/.test(line)) return "does not start with a space, + or -";
      this.#chunk = "open";
      if (line.startsWith("+")) hunk.addedLines.push(line.slice(1));
      if (line.startsWith("-")) hunk.removedLines.push(line.slice(1));
    }
    return undefined;
  }
}
