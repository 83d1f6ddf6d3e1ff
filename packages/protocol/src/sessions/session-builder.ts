import type { LineProblem, TokenUsage } from "../exec/types.js";
import { CallList } from "./calls.js";
import { asFields, asText, dropUndefined, type Fields, textParts } from "./fields.js";
import { headerOf } from "./header.js";
import { InheritedHistory } from "./inherited-history.js";
import { finishedItem } from "./items.js";
import { environmentIn, isInjected, isSetupMessage } from "./messages.js";
import type { SessionRecord } from "./records.js";
import { TurnList } from "./turns.js";
import type { Session, SessionHeader, SessionOptions } from "./types.js";
import { addUsage, runningTotalIn, UsageMeter } from "./usage.js";

/** The calls that OpenAI's servers or Codex's own loop answer, and that no hook sees. */
const UNHOOKED_CALLS = ["web_search_call", "tool_search_call", "image_generation_call"];

/** Builds a session from its records, and keeps nothing else of them. Unknown records pass. */
export class SessionBuilder {
  header: SessionHeader = { kind: "main" };
  readonly #turns = new TurnList();
  readonly #calls: CallList;
  #meter = new UsageMeter(false);
  #inherited: InheritedHistory | undefined;
  #usage: TokenUsage | undefined;
  #isPaginated = false;
  /** The last prompt, until the model is sent something. A review records its prompt twice. */
  #repeatablePrompt: string | undefined;

  constructor(keepOutput: SessionOptions["keepOutput"]) {
    this.#calls = new CallList(keepOutput);
  }

  add(record: SessionRecord): void {
    this.#turns.time = record.timestamp ?? this.#turns.time;
    if (record.type === "session_meta") {
      this.#readMeta(record);
    } else if (this.#inherited?.includes(record)) {
      this.#readInherited(record);
    } else {
      this.#readOwn(record);
    }
  }

  finish(problems: LineProblem[]): Session {
    const calls = this.#calls.finish();
    const turns = this.#turns.result();
    return dropUndefined({
      ...this.header,
      updatedAt: this.#turns.time,
      turns,
      prompts: turns.flatMap((turn) => turn.prompts),
      calls,
      unreadableCalls: turns.reduce((sum, turn) => sum + turn.unreadableCalls, 0),
      usage: this.#usage,
      problems,
    });
  }

  #readMeta(record: SessionRecord): void {
    const header = headerOf(record);
    if (!this.#inherited) {
      this.header = header;
      this.#isPaginated = record.payload.history_mode === "paginated";
      this.#inherited = new InheritedHistory(record);
      this.#meter = new UsageMeter(Boolean(record.payload.history_base));
      this.#turns.setFolder(header.cwd);
      return;
    }

    // A later header is a repeat, or the parent's. Early forks name their parent in no other way.
    const startsCopy = header.id !== this.header.id && this.#turns.isEmpty;
    if (!startsCopy) return;
    this.#inherited.expectCopy();
    this.header.parent ??= header.id;
    if (this.header.kind === "main") this.header.kind = "fork";
  }

  /** The parent's records still give the shell, and the total that this thread's starts from. */
  #readInherited({ payload }: SessionRecord): void {
    if (payload.type === "token_count") this.#meter.readTotal(payload);
    if (payload.type !== "message") return;
    for (const text of textParts(payload.content)) {
      this.#turns.shell = environmentIn(text).shell ?? this.#turns.shell;
    }
  }

  #readOwn(record: SessionRecord): void {
    switch (record.type) {
      case "turn_context":
        this.#turns.readContext(record.payload);
        break;
      case "response_item":
        this.#readResponseItem(record);
        break;
      case "event_msg":
        this.#readEvent(record.payload);
        break;
      case "token_usage_record":
        // A legacy file that a newer Codex resumes gets these records, but no command items. The
        // turns that were converted to the paginated format have neither.
        if (this.#isPaginated) this.#calls.turnsWithCommandItems.add(this.#turns.current);
        this.#addUsage(this.#meter.readResponse(record.payload));
        break;
    }
  }

  #readResponseItem({ payload, isBare }: SessionRecord): void {
    this.#repeatablePrompt = undefined;
    switch (payload.type) {
      case "message":
        this.#readMessage(payload, isBare);
        break;
      case "function_call":
      case "custom_tool_call":
      case "local_shell_call":
        this.#calls.readCall(payload, this.#turns.setting);
        break;
      case "function_call_output":
      case "custom_tool_call_output":
      case "local_shell_call_output":
        this.#calls.readOutput(payload);
        break;
      default:
        if (isUnknownCall(payload)) this.#turns.current.unreadableCalls++;
    }
  }

  #readMessage(message: Fields, isBare = false): void {
    const parts = textParts(message.content);
    if (message.role === "user") {
      for (const part of parts) this.#readEnvironment(part);
    }

    // Prompts and answers are taken from events, where injected context is not mixed in with them.
    if (!isBare) return;
    const text = parts.join("\n");
    if (message.role === "user" && !isInjected(text)) this.#turns.addPrompt(text);
    if (message.role === "assistant") this.#turns.current.answer = text;
  }

  #readEnvironment(text: string): void {
    const { cwd, shell } = environmentIn(text);
    this.#turns.shell = shell ?? this.#turns.shell;
    // The oldest format names its folder nowhere else.
    if (cwd !== undefined && this.header.cwd === undefined) {
      this.header.cwd = cwd;
      this.#turns.setFolder(cwd);
    }
  }

  #readEvent(event: Fields): void {
    switch (event.type) {
      case "task_started":
      case "turn_started":
        this.#repeatablePrompt = undefined;
        this.#turns.start(asText(event.turn_id));
        if (this.header.kind === "subagent") {
          this.#turns.current.rootTurnId = asText(event.root_turn_id);
        }
        break;
      case "task_complete":
      case "turn_complete":
      case "turn_aborted":
        this.#turns.end(event);
        break;
      case "user_message":
        this.#addPrompt(asText(event.message) ?? "");
        break;
      case "agent_message":
        this.#turns.current.answer = asText(event.message);
        break;
      case "token_count":
        this.#readTokenCount(event);
        break;
      case "item_completed":
        this.#readItem(asFields(event.item), asText(event.thread_id));
        break;
      default:
        this.#readItem(event, undefined);
    }
  }

  #readItem(item: Fields, threadId: string | undefined): void {
    if (item.type === "UserMessage") this.#addPrompt(textParts(item.content).join(""));
    if (item.type === "AgentMessage") this.#turns.current.answer = textParts(item.content).join("");

    // The calls of a review are shown in its parent's file too, but they belong to its own.
    const ownId = this.header.id ?? threadId;
    if (threadId !== undefined && threadId !== ownId) return;
    const finished = finishedItem(item);
    if (finished) this.#calls.readItem(finished);
  }

  #addPrompt(text: string): void {
    if (text === this.#repeatablePrompt || isSetupMessage(text)) return;
    this.#repeatablePrompt = text;
    this.#turns.addPrompt(text);
  }

  #readTokenCount(event: Fields): void {
    this.#addUsage(this.#meter.readTotal(event));
    const total = runningTotalIn(event);
    if (total && !this.#turns.isEmpty) this.#turns.current.threadUsage = total;
  }

  #addUsage(step: TokenUsage | undefined): void {
    if (!step) return;
    const turn = this.#turns.current;
    turn.usage = addUsage(turn.usage, step);
    this.#usage = addUsage(this.#usage, step);
  }
}

/** Whether an item is a kind of call that a later Codex added, and so may have changed anything. */
function isUnknownCall(item: Fields): boolean {
  const type = asText(item.type) ?? "";
  return type.endsWith("_call") && "call_id" in item && !UNHOOKED_CALLS.includes(type);
}
