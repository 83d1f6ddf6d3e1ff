// What a push does to the remote.
import type { ProgramAction } from "../../../model/action.js";
import type { ShellWord } from "../../../model/types.js";
import { known, leadingText, withoutStart } from "../../../model/words.js";
import type { Invocation } from "../../types.js";
import { hiddenOptions } from "../effects.js";

interface Push {
  remote: ShellWord | undefined;
  refspecs: ShellWord[];
}

export function pushActions(call: Invocation): ProgramAction[] {
  if (call.has("--dry-run")) return [];
  const [first, ...rest] = call.operands;
  // A setting can give a refspec to a push that names no remote.
  const namesRemote = first !== undefined && !/^[+:]/.test(first.text);
  const push: Push = namesRemote
    ? {
        remote: first,
        refspecs: rest.map((word) => (isCurrentBranch(word) ? known("HEAD") : word)),
      }
    : { remote: call.value("--repo"), refspecs: call.operands };
  return [...overwrites(call, push), ...deletions(call, push)];
}

/** As in `"$(git branch --show-current)"`. */
function isCurrentBranch({ pieces = [] }: ShellWord): boolean {
  const [only, other] = pieces;
  return only?.kind === "unknown" && only.isHead === true && !other;
}

function overwrites(call: Invocation, { remote, refspecs }: Push): ProgramAction[] {
  const forced = { kind: "overwrites-remote", lease: false, remote, targets: refspecs } as const;
  // `--force` and a `+` both override a lease.
  if (call.has("--force", "--mirror")) return [forced];

  const actions: ProgramAction[] = [];
  if (call.has("--force-with-lease")) actions.push({ ...forced, lease: true });
  const marked = refspecs.filter((word) => leadingText(word).startsWith("+"));
  if (marked.length > 0) return [...actions, { ...forced, targets: marked }];

  const words = hiddenOptions(call);
  if (words.length === 0) return actions;
  // In `git push origin $b`, the word stands where the branch belongs.
  const isLikely = !(remote?.known && refspecs.length === 1);
  return [...actions, { ...forced, doubt: { words, mayBe: "option", isLikely } }];
}

function deletions(call: Invocation, { remote, refspecs }: Push): ProgramAction[] {
  const deletion = { kind: "discards", what: "remote-ref", remote } as const;
  if (call.has("--prune")) return [deletion];
  if (call.has("--delete")) return [{ ...deletion, targets: refspecs }];
  const targets = refspecs.flatMap((word) => {
    const mark = /^\+?:(?=.)/.exec(word.text)?.[0];
    return mark ? [withoutStart(word, mark.length)] : [];
  });
  return targets.length > 0 ? [{ ...deletion, targets }] : [];
}
