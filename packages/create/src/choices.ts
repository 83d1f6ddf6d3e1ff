import { existsSync, readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isCancel, multiselect, select, text } from "@clack/prompts";
import { HOOK_EVENT_NAMES, type HookEventName } from "@codex-kit/protocol";
import { ScaffoldError } from "./errors.js";
import { parseEvents } from "./events.js";

/** What to scaffold. On a terminal, what is missing is asked for; elsewhere it has a default. */
export interface ScaffoldOptions {
  /** The new project's folder, which must be empty. Default: `codex-hooks`. */
  dir?: string;
  /** Events, as `A,B`. Default: `PreToolUse`. */
  hooks?: string;
  /** The hooks.json that the project builds into. Default: that of the target. */
  output?: string;
  /** `project` (the default), `user` or `plugin`. */
  target?: string;
  /** A folder with the tarballs of `npm run pack`, to depend on in place of a registry. */
  from?: string;
  /** Takes the defaults on a terminal too. */
  yes?: boolean;
  /** What paths are relative to. Default: this process's folder. */
  cwd?: string;
}

const TARGETS = {
  project: "This repository",
  user: "All my projects",
  plugin: "A plugin to share",
};
const DEFAULT_DIR = "codex-hooks";

export type Target = keyof typeof TARGETS;

/** Paths are absolute. */
export interface Choices {
  dir: string;
  events: HookEventName[];
  target: Target;
  output?: string;
}

/** Each value comes from its flag, else a prompt, else its default. Flags are checked before anything is asked. */
export async function choose(options: ScaffoldOptions, cwd: string): Promise<Choices> {
  const events = options.hooks === undefined ? undefined : parseEvents(options.hooks);
  const target = options.target === undefined ? undefined : parseTarget(options.target);
  const output = options.output === undefined ? undefined : resolve(cwd, options.output);
  if (output && !/\.json$/i.test(output))
    throw new ScaffoldError("-o names the file to build into, such as .codex/hooks.json.");
  const isInteractive = !options.yes && process.stdin.isTTY && process.stdout.isTTY;
  async function ask<Value>(
    prompt: () => Promise<Value | symbol>,
    otherwise: Value,
  ): Promise<Value> {
    const answer = isInteractive ? await prompt() : otherwise;
    if (isCancel(answer)) throw new ScaffoldError("Cancelled. Nothing was written.");
    return answer as Value;
  }

  const askFolder = (): Promise<string | symbol> =>
    text({ message: "Folder", placeholder: DEFAULT_DIR, defaultValue: DEFAULT_DIR });
  const dir = resolve(cwd, options.dir ?? (await ask(askFolder, DEFAULT_DIR)));
  refuseUnlessEmpty(dir);
  return {
    dir,
    output,
    events: events ?? (await ask<HookEventName[]>(askEvents, ["PreToolUse"])),
    target: target ?? (output ? "project" : await ask<Target>(askTarget, "project")),
  };
}

function askEvents(): Promise<HookEventName[] | symbol> {
  const options = HOOK_EVENT_NAMES.map((value) => ({ value }));
  return multiselect<HookEventName>({
    message: "Events",
    options,
    initialValues: ["PreToolUse"],
    required: true,
  });
}

function askTarget(): Promise<Target | symbol> {
  const options = Object.entries(TARGETS).map(([value, label]) => ({ value, label }));
  return select({ message: "Where should the hooks run?", options }) as Promise<Target | symbol>;
}

function parseTarget(given: string): Target {
  if (Object.hasOwn(TARGETS, given.toLowerCase())) return given.toLowerCase() as Target;
  throw new ScaffoldError(`--target is project, user or plugin, not ${JSON.stringify(given)}.`);
}

function refuseUnlessEmpty(dir: string): void {
  if (!existsSync(dir)) return;
  if (!statSync(dir).isDirectory())
    throw new ScaffoldError(`${dir} is a file. Name a new or empty folder.`);
  // A repository that was just made counts as empty.
  if (readdirSync(dir).some((name) => name !== ".git"))
    throw new ScaffoldError(`${dir} is not empty. Name a new or empty folder.`);
}
