import { isWindowsPath } from "../support/windows-path.js";
import { asFields, asText, dropUndefined, type Fields } from "./fields.js";
import type { Confinement } from "./refusals.js";
import type { SessionShell, SessionTurn } from "./types.js";

/** Where and when a call was made. */
export interface CallSetting {
  turn: SessionTurn;
  cwd: string | undefined;
  shell: SessionShell;
  time: string | undefined;
  confinement: Confinement;
}

/** The turns of a session, and the settings that hold at the record being read. */
export class TurnList {
  /** The time of the record being read. */
  time: string | undefined;
  /** The user's shell, if Codex named it. */
  shell: SessionShell | undefined;
  readonly #turns: SessionTurn[] = [];
  #context: Pick<SessionTurn, "cwd" | "model" | "approvalPolicy"> = {};
  #confinement: Confinement = { files: false, network: false };
  /** True while Codex's own events mark the current turn. Otherwise each prompt starts a turn. */
  #isMarked = false;

  /** The turn being read. A file that lost the start of its first turn still gets one. */
  get current(): SessionTurn {
    return this.#turns.at(-1) ?? this.start(undefined);
  }

  get isEmpty(): boolean {
    return this.#turns.length === 0;
  }

  get setting(): CallSetting {
    const { cwd } = this.#context;
    const shell = this.shell ?? (isWindowsPath(cwd ?? "") ? "powershell" : "bash");
    return { turn: this.current, cwd, shell, time: this.time, confinement: this.#confinement };
  }

  start(id: string | undefined): SessionTurn {
    const last = this.#turns.at(-1);
    if (last && last.id === id) return last;
    const turn: SessionTurn = {
      id: id ?? `turn-${this.#turns.length + 1}`,
      startedAt: this.time,
      ...this.#context,
      prompts: [],
      unreadableCalls: 0,
      stdinWrites: 0,
    };
    this.#turns.push(turn);
    this.#isMarked = id !== undefined;
    return turn;
  }

  setFolder(cwd: string | undefined): void {
    this.#context.cwd = cwd ?? this.#context.cwd;
  }

  /** Reads a `turn_context` record. */
  readContext(payload: Fields): void {
    this.setFolder(asText(payload.cwd));
    this.#context.model = asText(payload.model);
    this.#context.approvalPolicy = asText(payload.approval_policy);
    this.#confinement = confinementOf(asFields(payload.sandbox_policy));

    const id = asText(payload.turn_id);
    if (id !== undefined) this.start(id);
    // With no id, the context comes after the prompt in some versions and before it in others.
    const turn = this.#turns.at(-1);
    if (turn && (id !== undefined || turn.model === undefined)) Object.assign(turn, this.#context);
  }

  addPrompt(text: string): void {
    if (!this.#isMarked) this.start(undefined);
    this.current.prompts.push(text);
  }

  /** Reads a `task_complete` or `turn_aborted` event. */
  end(payload: Fields): void {
    if (this.isEmpty) return;
    const turn = this.current;
    this.#isMarked = false;
    turn.endedAt = this.time;
    if (payload.type === "turn_aborted") {
      turn.status = "interrupted";
    } else if (payload.error) {
      turn.status = "failed";
      turn.error = asText(asFields(payload.error).message);
    } else {
      turn.status = "completed";
    }
  }

  result(): SessionTurn[] {
    return this.#turns.map(dropUndefined);
  }
}

/** Reads a `sandbox_policy`, whose `type` early versions called `mode`. */
function confinementOf(policy: Fields): Confinement {
  const type = policy.type ?? policy.mode;
  const files = type === "read-only" || type === "workspace-write";
  return { files, network: files && policy.network_access !== true };
}
