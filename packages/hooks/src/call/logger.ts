import type { HookEventName, HookInput } from "@codex-kit/protocol";
import { attempt, errorMessage } from "@codex-kit/protocol/internal";
import { LogFile } from "./log-file.js";

/** How serious a log entry is. */
export type LogLevel = "debug" | "info" | "warn" | "error";

/** One log entry, and one line of the log file. */
export interface LogEvent {
  /** ISO 8601. */
  timestamp: string;
  level: LogLevel;
  hookType?: HookEventName;
  message: string;
  /** The call's ids and names. Prompts, messages and tool input are here only with `logInput`. */
  input?: Partial<HookInput>;
  context?: Record<string, unknown>;
}

/** Hears log entries. What it throws is ignored. */
export type LogEventHandler = (event: LogEvent) => void;

/** Removes a listener. */
export type Unsubscribe = () => void;

/** Where a {@link Logger} writes, and how much. */
export interface LoggerConfig {
  /** A JSONL file to append to. */
  logFilePath?: string;
  /** The variable that names the file when `logFilePath` is unset. Default: `CODEX_HOOKS_LOG_FILE`. */
  logEnvVar?: string;
  /** Log whole inputs, which can hold secrets. Default: whether `CODEX_HOOKS_LOG_INPUT` is `1`. */
  logInput?: boolean;
}

// This lists the fields that are safe to log, so that a field from a newer Codex stays out.
const SAFE_FIELD = /_id$|^(hook_event_name|cwd|model|tool_name|source|trigger|agent_type)$/;

/** A logger that never writes to stdout or stderr, and never throws. */
export class Logger {
  readonly #config: LoggerConfig;
  #listeners = new Set<LogEventHandler>();
  #file = new LogFile();
  #call: { hookType: HookEventName; input: Partial<HookInput> } | undefined;

  constructor(config: LoggerConfig = {}) {
    this.#config = config;
  }

  /** Logs at this level. */
  debug(message: string, context?: Record<string, unknown>): void {
    this.#log("debug", message, context);
  }

  /** Logs at this level. */
  info(message: string, context?: Record<string, unknown>): void {
    this.#log("info", message, context);
  }

  /** Logs at this level. */
  warn(message: string, context?: Record<string, unknown>): void {
    this.#log("warn", message, context);
  }

  /** Logs at this level. */
  error(message: string, context?: Record<string, unknown>): void {
    this.#log("error", message, context);
  }

  /** Logs at level `error`, with the error's message after `message`. */
  logError(error: unknown, message: string, context?: Record<string, unknown>): void {
    this.#log("error", `${message}: ${errorMessage(error)}`, context);
  }

  /** Hears the entries of one level. */
  on(level: LogLevel, listener: LogEventHandler): Unsubscribe {
    // The result is returned so that the rejection of an async listener can be ignored too.
    const filtered: LogEventHandler = (event) =>
      event.level === level ? listener(event) : undefined;
    this.#listeners.add(filtered);
    return () => {
      this.#listeners.delete(filtered);
    };
  }

  /**
   * A logger that shares this one's listeners and file, and has a context of its own.
   * @internal
   */
  child(): Logger {
    const child = new Logger(this.#config);
    child.#listeners = this.#listeners;
    child.#file = this.#file;
    return child;
  }

  /** Adds a call to every later entry. The logger that a handler gets has its call already. */
  setContext(hookType: HookEventName, input: Partial<HookInput>): void {
    this.#call = { hookType, input: { ...input } };
  }

  /** Undoes `setContext`. */
  clearContext(): void {
    this.#call = undefined;
  }

  /** Closes the file. A later entry opens it again. */
  close(): void {
    attempt(() => this.#file.close());
  }

  #log(level: LogLevel, message: string, context: LogEvent["context"]): void {
    const { logFilePath, logEnvVar = "CODEX_HOOKS_LOG_FILE" } = this.#config;
    const path = logFilePath ?? process.env[logEnvVar];
    if (!path && this.#listeners.size === 0) return;

    const timestamp = new Date().toISOString();
    const event: LogEvent = { timestamp, level, message, ...this.#describeCall() };
    if (context) event.context = context;
    for (const listener of this.#listeners) attempt(() => listener(event));
    if (path) attempt(() => this.#file.append(path, toLine(event)));
  }

  #describeCall(): Pick<LogEvent, "hookType" | "input"> {
    if (!this.#call) return {};
    const { hookType, input } = this.#call;
    const logsWholeInput = this.#config.logInput ?? process.env.CODEX_HOOKS_LOG_INPUT === "1";
    const fields = Object.entries(input);
    const logged = logsWholeInput ? fields : fields.filter(([name]) => SAFE_FIELD.test(name));
    return { hookType, input: Object.fromEntries(logged) };
  }
}

function toLine(event: LogEvent): string {
  try {
    return JSON.stringify(event);
  } catch {
    return JSON.stringify({ ...event, context: "not JSON" });
  }
}

/**
 * The shared logger, of which each call's logger is a child. It writes to the file that
 * `CODEX_HOOKS_LOG_FILE` names, if any.
 */
export const logger: Logger = /*@__PURE__*/ new Logger();
