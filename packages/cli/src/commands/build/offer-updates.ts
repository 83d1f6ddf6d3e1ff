import { dirname } from "node:path";
import { confirm, isInToolCall } from "../../confirm.js";
import type { Plan } from "../../install/plan.js";
import { readPin } from "../../pinned/pin.js";
import { approve, describeUpdate, isUpdate, type Update } from "../../pinned/update.js";
import { print } from "../../terminal.js";

/**
 * Says which pinned copies a build has left behind. On the user's terminal, it offers to replace them.
 *
 * @param signal - Withdraws the question.
 */
export async function offerUpdates({ built }: Plan, signal?: AbortSignal): Promise<void> {
  const pins = built.map(({ hook, pinned, bundle }) =>
    pinned && !hook.part ? readPin(pinned.first, dirname(bundle.path)) : undefined,
  );
  // A hook with no copy needs no approval yet, since its first call makes one.
  const updates = pins.filter(isUpdate).filter(({ state }) => state !== "missing");
  if (updates.length === 0) return;

  if (process.stdin.isTTY && process.stdout.isTTY && !isInToolCall()) {
    print("", ...updates.flatMap(describeUpdate));
    if (await confirm("Let Codex run this code, outside its sandbox? [y/N] ", signal)) {
      for (const update of updates) approve(update);
      return;
    }
  }
  print("", stillPinned(updates));
}

function stillPinned(updates: Update[]): string {
  const sources = updates.map(({ waiting }) => waiting.description.source).join(", ");
  const who = isInToolCall() ? "the user runs" : "you run";
  return `Codex keeps the pinned copy of ${sources} until ${who} \`codex-kit trust\` in a terminal.`;
}
