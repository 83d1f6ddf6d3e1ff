import { LineSplitter } from "../jsonl/line-splitter.js";
import { type CodexLaunch, type CodexProcess, startCodex, stopCodex } from "./codex-process.js";

/** A JSON-RPC message from `codex app-server`. */
export interface ServerMessage {
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** A hook as Codex lists it. */
export interface ListedHook {
  /** `FILE:EVENT:GROUP:HANDLER`, under which trust is stored. */
  key: string;
  /** In camel case, such as `preToolUse`. */
  eventName: string;
  matcher: string | null;
  command?: string | null;
  sourcePath: string;
  source: string;
  displayOrder: number;
  enabled: boolean;
  currentHash: string;
  trustStatus: "managed" | "untrusted" | "trusted" | "modified";
}

/** The hooks that Codex would load in a folder, and its complaints about the rest. */
export interface HookListing {
  hooks: ListedHook[];
  warnings: string[];
  errors: { path: string; message: string }[];
}

const REQUEST_TIMEOUT_MS = 30_000;

/** A client of `codex app-server`, the only place where Codex reports trust and each hook's verdict. */
export class AppServer {
  readonly #process: CodexProcess;
  readonly #listeners = new Set<(message: ServerMessage) => void>();
  #lastId = 0;

  private constructor(launch: CodexLaunch) {
    this.#process = startCodex(launch, ["app-server"]);
    // The peer is the user's own Codex, and a dropped reply would only show as a timeout, so lines
    // have no limit of length.
    const lines = new LineSplitter(Number.POSITIVE_INFINITY, {
      line: (text) => this.#receive(text),
      tooLong: () => {},
    });
    this.#process.child.stdout.setEncoding("utf8").on("data", (text: string) => lines.push(text));
  }

  /** Starts Codex and shakes hands. The caller must `close` it. */
  static async start(launch: CodexLaunch): Promise<AppServer> {
    const server = new AppServer(launch);
    try {
      const clientInfo = { name: "codex-kit", version: "1" };
      await server.request("initialize", { clientInfo, capabilities: { experimentalApi: true } });
    } catch (error) {
      await server.close();
      throw error;
    }
    server.#send({ method: "initialized" });
    return server;
  }

  /** Calls a method and returns its result. */
  async request<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const reply = await this.waitFor(
      (message) => message.id === id && !message.method,
      method,
      REQUEST_TIMEOUT_MS,
    );
    if (reply.error) throw new Error(`Codex refused ${method}: ${reply.error.message}`);
    return reply.result as Result;
  }

  /** Hears every message until the returned function is called. Approval requests are always declined. */
  listen(listener: (message: ServerMessage) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The next message that matches. `what` names it in the error when Codex ends or time runs out. */
  async waitFor(
    matches: (message: ServerMessage) => boolean,
    what: string,
    timeoutMs: number,
  ): Promise<ServerMessage> {
    let timer: NodeJS.Timeout | undefined;
    let stopListening = (): void => {};
    try {
      return await new Promise<ServerMessage>((resolve, reject) => {
        stopListening = this.listen((message) => {
          if (matches(message)) resolve(message);
        });
        timer = setTimeout(() => {
          reject(new Error(`Codex did not finish ${what} in ${timeoutMs} ms.`));
        }, timeoutMs);
        this.#process.exited.then(({ stderr }) => {
          reject(new Error(`Codex ended during ${what}: ${stderr}`));
        }, reject);
      });
    } finally {
      clearTimeout(timer);
      stopListening();
    }
  }

  /** Lists hooks without running any. */
  async listHooks(cwd: string): Promise<HookListing> {
    const { data } = await this.request<{ data: [HookListing] }>("hooks/list", { cwds: [cwd] });
    return data[0];
  }

  /** Records trust in the config.toml of this server's `CODEX_HOME`. */
  async trust(hooks: ListedHook[]): Promise<void> {
    const value = Object.fromEntries(
      hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]),
    );
    await this.#addToConfig("hooks.state", value);
  }

  /** Records that Codex may load the hooks and the config of this project. */
  async trustProject(root: string): Promise<void> {
    await this.#addToConfig("projects", { [root]: { trust_level: "trusted" } });
  }

  async #addToConfig(keyPath: string, value: object): Promise<void> {
    const edits = [{ keyPath, value, mergeStrategy: "upsert" }];
    await this.request("config/batchWrite", { edits, reloadUserConfig: true });
  }

  /** Ends Codex, and waits for it. */
  close(): Promise<void> {
    return stopCodex(this.#process, () => this.#process.child.stdin.end());
  }

  #send(message: ServerMessage): void {
    this.#process.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  #receive(line: string): void {
    const message = parseMessage(line);
    if (!message) return;
    const isRequest = message.method !== undefined && message.id !== undefined;
    if (isRequest) this.#send({ id: message.id, result: { decision: "decline" } });
    for (const listener of this.#listeners) listener(message);
  }
}

/** A script that wraps Codex may print lines of its own, and those are no messages. */
function parseMessage(line: string): ServerMessage | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
