// Finds the user's replies in a prompt.
import { afterRequestHeading } from "@codex-kit/protocol/internal";

/** A line of the user's that answers a code. The code is in capitals. */
export interface Reply {
  verb: "allow" | "update";
  code: string;
  isForSession: boolean;
}

const LINE_BREAK = /\r\n|\r|\n/;
const REPLY = /^(allow|update) ((?=[a-z]*\d)[a-z\d]{4,8})( for this session)?$/i;
const MENTION = /\ballow\W{1,4}((?=[a-z]{0,7}\d)[a-z\d]{4,8})\b/gi;
/** What may surround a reply that was copied from the model's message, or typed as a sentence. */
const DECORATION = /^[`*]{1,3}|[`*.!]{1,4}$/g;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;

/** The replies among the user's own words. Text in a code fence was pasted, and is left out. */
export function repliesIn(prompt: string): Reply[] {
  // An editor adds the open files and the selection, which the model may have written.
  const request = afterRequestHeading(prompt);
  const replies: Reply[] = [];
  let openFence: string | undefined;
  for (const line of request.split(LINE_BREAK)) {
    const fence = FENCE.exec(line)?.[1];
    if (openFence === undefined) openFence = fence;
    // As in Markdown, a shorter fence, another kind or one that names a language is part of the text.
    else if (fence === line.trim() && fence.startsWith(openFence)) openFence = undefined;
    const reply = openFence === undefined ? replyOn(line) : undefined;
    if (reply) replies.push(reply);
  }
  return replies;
}

/** The codes that follow the word "allow" anywhere in the user's words, as in "yes, allow K7QX2M". */
export function mentionedCodesIn(prompt: string): string[] {
  const mentions = afterRequestHeading(prompt).matchAll(MENTION);
  return [...new Set(Array.from(mentions, ([, code = ""]) => code.toUpperCase()))];
}

/** Marks each line that would count as a reply, so that the text grants nothing if it is pasted. */
export function withoutReplies(text: string): string {
  const lines = text.split(LINE_BREAK);
  return lines.map((line) => (replyOn(line) ? `> ${line}` : line)).join("\n");
}

function replyOn(line: string): Reply | undefined {
  const words = line.trim().replace(DECORATION, "").split(/\s+/).join(" ");
  const [, verb, code, forSession] = REPLY.exec(words) ?? [];
  if (!verb || !code) return undefined;
  return {
    verb: verb.toLowerCase() as Reply["verb"],
    code: code.toUpperCase(),
    isForSession: forSession !== undefined,
  };
}
