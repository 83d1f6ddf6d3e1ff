import type { HookInput } from "@codex-kit/protocol";
import { attempt } from "./attempt.js";
import { fs, paths } from "./builtins.js";

const KEEP_MS = 24 * 60 * 60 * 1000;

/** How often one hook has blocked in the current turn. */
export interface BlockCount {
  /** Counts one more block, unless that would pass the cap. */
  addBelow(cap: number): boolean;
}

/**
 * The count is the size of a file that belongs to one hook, agent and turn, so runs at once share nothing.
 * It outlives letting go: two hooks that each started again could keep a turn going for ever between them.
 */
export function openBlockCount(
  hookId: string,
  input: HookInput<"Stop" | "SubagentStop">,
): BlockCount {
  const folder = stateFolder();
  const owner = digest([hookId, input.session_id, "agent_id" in input && input.agent_id]);
  const own = `${owner}-${digest(input.turn_id)}`;
  for (const name of fs.readdirSync(folder)) {
    const path = paths.join(folder, name);
    const isEarlierTurn = name.startsWith(owner) && (name !== own || !input.stop_hook_active);
    attempt(
      () =>
        (isEarlierTurn || Date.now() - fs.statSync(path).mtimeMs > KEEP_MS) && fs.unlinkSync(path),
    );
  }
  const file = paths.join(folder, own);
  return {
    addBelow(cap) {
      if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) >= cap) return false;
      fs.appendFileSync(file, ".");
      return true;
    },
  };
}

/** Never under a plugin's folder, where any change un-trusts its hooks. */
function stateFolder(): string {
  const user = process.getuid?.();
  const folder = paths.join(
    process.getBuiltinModule("node:os").tmpdir(),
    `codex-kit-continuations-${user ?? "user"}`,
  );
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Old files here are deleted, so a link or a folder that someone else put in its place is refused.
  const stats = fs.lstatSync(folder);
  if (!stats.isDirectory() || (user !== undefined && stats.uid !== user))
    throw new Error(`${folder} is not ours`);
  return folder;
}

function digest(value: unknown): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  return hash
    .update(JSON.stringify([value]))
    .digest("hex")
    .slice(0, 24);
}
