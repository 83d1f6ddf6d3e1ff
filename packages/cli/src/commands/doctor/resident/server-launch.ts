// How Codex starts a server: with no shell, and with few of the user's variables.
import { join, resolve } from "node:path";
import { isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import { findCheckout } from "../../../git.js";
import { SERVER_FILE } from "../../../resident/server-name.js";

/** Besides these, a server gets only the variables that its declaration names. */
const POSIX_VARIABLES = [
  "HOME",
  "LANG",
  "LC_ALL",
  "LOGNAME",
  "PATH",
  "SHELL",
  "TERM",
  "TMPDIR",
  "TZ",
  "USER",
];

export interface ServerLaunch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The seconds that Codex waits for the server to start, if the declaration says. */
  startupSeconds: number | undefined;
}

/** The server's own file. */
export interface ServerFile {
  path: string;
  /** Whether the server finds it through `git rev-parse`. */
  needsGit: boolean;
}

/** It is undefined for a server that is no local program. */
export function launchOf(settings: JsonObject, sessionFolder: string): ServerLaunch | undefined {
  const { command, args, cwd, startup_timeout_sec: startupSeconds } = settings;
  if (typeof command !== "string") return undefined;
  return {
    command,
    args: listIn(args).map(String),
    cwd: resolve(sessionFolder, typeof cwd === "string" ? cwd : "."),
    env: environmentOf(settings),
    startupSeconds: typeof startupSeconds === "number" ? startupSeconds : undefined,
  };
}

/** Reads the arguments that a build writes. It is undefined if they name no server of ours. */
export function serverFileOf({ args, cwd }: ServerLaunch): ServerFile | undefined {
  const file = args.find((argument) => argument.endsWith(SERVER_FILE));
  if (file === undefined) return undefined;

  const { root = cwd, mainRoot = root } = findCheckout(cwd) ?? {};
  if (args.includes("--show-toplevel")) return { path: join(root, file), needsGit: true };
  if (args.includes("--git-common-dir")) {
    return { path: join(mainRoot, ".git", file), needsGit: true };
  }
  return { path: resolve(cwd, file), needsGit: false };
}

function environmentOf({ env, env_vars: forwarded }: JsonObject): NodeJS.ProcessEnv {
  const literal = isRecord(env) ? (env as NodeJS.ProcessEnv) : {};
  // Which variables Codex passes on Windows is untested, so none is held back there.
  if (process.platform === "win32") return { ...process.env, ...literal };

  const named = listIn(forwarded).map((each) => String(isRecord(each) ? each.name : each));
  const inherited = [...POSIX_VARIABLES, ...named].map((name) => [name, process.env[name]]);
  return { ...Object.fromEntries(inherited), ...literal };
}

function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
