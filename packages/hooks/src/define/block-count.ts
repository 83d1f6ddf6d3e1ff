// Counts how often a Stop hook has blocked in the current turn. Each call is a new process, so the
// count is kept on disk, as the size of a file that belongs to one hook, agent and turn.
import type { HookInput } from "@codex-kit/protocol";
import { fs, paths } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";

type StopInput = HookInput<"Stop" | "SubagentStop">;

const KEEP_MS = 24 * 60 * 60 * 1000;

/** Gives the path of the file for this hook and turn, and deletes the files that are out of date. */
export function openBlockCount(hookId: string, input: StopInput): string {
  const folder = countFolder();
  const agentId = "agent_id" in input && input.agent_id;
  const ownPrefix = digest([hookId, input.session_id, agentId]);
  const ownName = `${ownPrefix}-${digest(input.turn_id)}`;

  for (const name of fs.readdirSync(folder)) {
    // Without `stop_hook_active` no hook has blocked yet, so even this turn's count starts again.
    const isCurrent = name === ownName && input.stop_hook_active;
    const isFromEarlierTurn = name.startsWith(ownPrefix) && !isCurrent;
    removeIfStale(paths.join(folder, name), isFromEarlierTurn);
  }
  return paths.join(folder, ownName);
}

/**
 * Counts one more block, unless the cap has been reached. The count is kept after that: if it were
 * reset, two Stop hooks could take turns blocking for ever.
 */
export function countBlock(file: string, cap: number): boolean {
  const blocks = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (blocks >= cap) return false;
  fs.appendFileSync(file, ".");
  return true;
}

function removeIfStale(path: string, isFromEarlierTurn: boolean): void {
  try {
    const isOld = Date.now() - fs.statSync(path).mtimeMs > KEEP_MS;
    if (isFromEarlierTurn || isOld) fs.unlinkSync(path);
  } catch {
    // Another hook may have deleted the file first.
  }
}

/** The folder is not under a plugin's root, because any change there un-trusts the plugin's hooks. */
function countFolder(): string {
  const user = process.getuid?.();
  const temporaryFolder = process.getBuiltinModule("node:os").tmpdir();
  const folder = paths.join(temporaryFolder, `codex-kit-continuations-${user ?? "user"}`);
  makeFolder(folder, 0o700);

  // Old files here get deleted, so refuse a link, or a folder that someone else put in this place.
  const stats = fs.lstatSync(folder);
  const isOwnedByUser = user === undefined || stats.uid === user;
  if (!stats.isDirectory() || !isOwnedByUser) throw new Error(`${folder} is not ours`);
  return folder;
}

function digest(value: unknown): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  hash.update(JSON.stringify([value]));
  return hash.digest("hex").slice(0, 24);
}
