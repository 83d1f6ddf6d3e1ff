import type { HookEventName, HookInput } from "@codex-kit/protocol";
import { attempt, errorText } from "./attempt.js";
import { fs } from "./builtins.js";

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

// A list of what is safe, so that a field from a newer Codex stays out.
const SAFE_FIELD = /_id$|^(hook_event_name|cwd|model|tool_name|source|trigger|agent_type)$/;

/** A logger that never writes to stdout or stderr, and never throws. */
export class Logger {
  readonly #config: LoggerConfig;
  readonly #listeners = new Set<LogEventHandler>();
  #call: Pick<LogEvent, "hookType" | "input"> = {};
  #file: number | undefined;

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
    this.#log(
      "error",
      `${message}: ${errorText(error instanceof Error ? error.message : error)}`,
      context,
    );
  }

  /** Hears the entries of one level. */
  on(level: LogLevel, listener: LogEventHandler): Unsubscribe {
    const filtered: LogEventHandler = (event) => event.level === level && listener(event);
    this.#listeners.add(filtered);
    return () => void this.#listeners.delete(filtered);
  }

  /** Adds a call to every later entry. The runtime does this before the handler runs. */
  setContext(hookType: HookEventName, input: Partial<HookInput>): void {
    const whole = this.#config.logInput ?? process.env.CODEX_HOOKS_LOG_INPUT === "1";
    const fields = Object.entries(input ?? {}).filter(([field]) => whole || SAFE_FIELD.test(field));
    this.#call = { hookType, input: Object.fromEntries(fields) };
  }

  /** Undoes `setContext`. */
  clearContext(): void {
    this.#call = {};
  }

  /** Closes the file. A later entry opens it again. */
  close(): void {
    attempt(() => this.#file === undefined || fs.closeSync(this.#file));
    this.#file = undefined;
  }

  #log(level: LogLevel, message: string, context: LogEvent["context"]): void {
    const path =
      this.#config.logFilePath ?? process.env[this.#config.logEnvVar ?? "CODEX_HOOKS_LOG_FILE"];
    if (!path && this.#listeners.size === 0) return;
    const event = {
      timestamp: new Date().toISOString(),
      level,
      message,
      ...this.#call,
      ...(context && { context }),
    };
    for (const listener of this.#listeners) attempt(() => listener(event));
    if (path) attempt(() => this.#append(path, event));
  }

  #append(path: string, event: LogEvent): void {
    const { O_WRONLY, O_APPEND, O_CREAT, O_NONBLOCK } = fs.constants;
    attempt(() => this.#file ?? fs.mkdirSync(path.replace(/[^\\/]*$/, ""), { recursive: true }));
    // Non-blocking, or a named pipe with no reader would hang the hook.
    this.#file ??= fs.openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK, 0o600);
    const line =
      attempt(() => JSON.stringify(event)) ?? JSON.stringify({ ...event, context: "not JSON" });
    fs.writeSync(this.#file, `${line}\n`);
  }
}

/** The logger that handlers get. It writes to the file that `CODEX_HOOKS_LOG_FILE` names, if any. */
export const logger: Logger = /*@__PURE__*/ new Logger();
