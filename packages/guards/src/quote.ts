import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { maskSecrets } from "@codex-kit/hooks/secrets";

export const MAX_QUOTE_LENGTH = 400;

/** Puts a part of the call into a reason, without its secrets or control characters. */
export function quote(text: string): string {
  const controlButNotLayout = /[^\P{Cc}\n\t]/gu;
  const printable = maskSecrets(text).replace(controlButNotLayout, "?");
  const isLong = printable.length > MAX_QUOTE_LENGTH;
  return `\`${isLong ? `${printable.slice(0, MAX_QUOTE_LENGTH)}…` : printable}\``;
}

/** Names a file as the model would: from the call's folder if it lies there. */
export function quoteFile(call: Analysis, file: NamedFile): string {
  const path = file.covers === "some" ? (file.glob ?? file.path) : file.path;
  return path === undefined ? quote(file.word) : quotePath(call, path);
}

export function quotePath({ cwd }: Analysis, path: string): string {
  const isBelow = path.startsWith(`${cwd}/`) || path.startsWith(`${cwd}\\`);
  return quote(isBelow ? path.slice(cwd.length + 1) : path);
}
