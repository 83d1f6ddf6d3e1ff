import type { LineProblem, ReadOptions, TokenUsage } from "../exec/types.js";

/** The language of a shell command. `"bash"` also stands for zsh and sh. */
export type SessionShell = "bash" | "powershell";

/** What the start of a session file says about its thread. */
export interface SessionHeader {
  /** The id of the thread. It is absent only when the file's first line is lost. */
  id?: string;
  /** The version of Codex that started the thread. The oldest format does not record it. */
  cliVersion?: string;
  /** The folder in which the thread started. */
  cwd?: string;
  /** When the thread started, as an ISO date. */
  startedAt?: string;
  /** How the thread began. */
  kind: "main" | "fork" | "subagent";
  /** The id of the thread that this one was forked from or spawned by. */
  parent?: string;
  /** The commit that was checked out when the thread started. */
  commit?: string;
  /** For a subagent, its role, which hooks get as `agent_type`. */
  agentType?: string;
  /** For a subagent, the id of the main thread above it, which hooks get as `session_id`. */
  rootId?: string;
}

/** One thread of Codex, without the history that it inherited from a parent. */
export interface Session extends SessionHeader {
  /** The time of the last record, as an ISO date. */
  updatedAt?: string;
  turns: SessionTurn[];
  /** What the user asked, in order. The task of a subagent counts as its prompt. */
  prompts: string[];
  /** The tool calls, in order, without the kinds that no hook ever sees. */
  calls: SessionCall[];
  /** How many calls are missing from `calls`, because the file does not hold their input. */
  unreadableCalls: number;
  /** The tokens that this thread itself used. It is absent when the file records none. */
  usage?: TokenUsage;
  /** The first 1,000 lines that could not be read. `onProblem` hears them all. */
  problems: LineProblem[];
}

/** A prompt, and all that Codex did about it. */
export interface SessionTurn {
  /** The id that hooks get as `turn_id`. Where the file has none, it is `turn-1` and so on. */
  id: string;
  /** As an ISO date. */
  startedAt?: string;
  /** As an ISO date. It is absent if the turn has no `status`. */
  endedAt?: string;
  /** In a subagent, the id of the main thread's turn that it worked for, if Codex recorded that. */
  rootTurnId?: string;
  /** The working folder of the turn. */
  cwd?: string;
  model?: string;
  /** Codex's `approval_policy`, such as `"on-request"`. */
  approvalPolicy?: string;
  /** There are several when the user typed during the turn, and none when a hook blocked it. */
  prompts: string[];
  /** The model's last message. */
  answer?: string;
  /** It is absent when the file does not say how the turn ended, or the turn is still running. */
  status?: "completed" | "failed" | "interrupted";
  /** Why the turn failed. */
  error?: string;
  /** How many of the session's unreadable calls were made in this turn. */
  unreadableCalls: number;
  /** How often the model typed into a running process or waited for one. Hooks see none of it. */
  stdinWrites: number;
  /** The turn's share of the session's tokens. */
  usage?: TokenUsage;
  /** Codex's running total at the end of the turn, which is what `codex exec --json` reports. */
  threadUsage?: TokenUsage;
}

/** A call of a tool by the model, in the form in which a hook gets it. */
export interface SessionCall {
  /** Codex's id of the call. A call known only from a script has the script's id and a number. */
  id: string;
  turnId: string;
  /** A hook's `tool_name`, such as `"Bash"`, `"apply_patch"` or `"mcp__docs__search"`. */
  tool: string;
  /** A hook's `tool_input`, before any rewrite. For a command or a patch it is `{ command }`. */
  input: Record<string, unknown>;
  /** The folder that the call was to run in, with its `workdir` applied. */
  cwd?: string;
  /** When the model made the call, as an ISO date. */
  time?: string;
  /** For a command, the language that it is written in. */
  shell?: SessionShell;
  /** Why the model asked to run the command outside the sandbox, if it did. */
  justification?: string;
  exitCode?: number;
  /** The reason of the PreToolUse hook that blocked the call. */
  denial?: string;
  /** Why Codex did none of the call: it was refused or malformed, or a patch did not fit its file. */
  rejection?: string;
  /**
   * Why the user, a PermissionRequest hook, a rule or the sandbox refused the call. A command that
   * the sandbox stopped did start, so it has no `rejection`, and this is its error message.
   */
  refusal?: string;
  /** What the call printed. It is kept only with the option `keepOutput`. */
  output?: string;
}

/** How to read a session. */
export interface SessionOptions extends ReadOptions {
  /**
   * Keeps each call's `output`, which is most of a file's size. `"failures"` keeps only its last
   * 8,000 characters, and only of the calls that failed. Default: false.
   */
  keepOutput?: boolean | "failures";
}
