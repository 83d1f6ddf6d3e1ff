import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isCancel, multiselect, select, text } from "@clack/prompts";
import { HOOK_EVENT_NAMES, type HookEventName } from "@codex-kit/protocol";
import { realPathOf } from "@codex-kit/protocol/internal";
import { ScaffoldError } from "./errors.js";
import { parseEvents } from "./events.js";
import { hasTerminal } from "./terminal.js";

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
  /**
   * Also installs the dependencies, builds the hooks and tries the guard, printing each step. On a
   * terminal it then asks whether to trust the hooks. After a failure, the same call goes on.
   */
  install?: boolean;
  /** Takes the defaults on a terminal too. It never grants trust. */
  yes?: boolean;
  /** What paths are relative to. Default: this process's folder. */
  cwd?: string;
}

const TARGET_LABELS = {
  project: "This repository",
  user: "All my projects",
  plugin: "A plugin to share",
};
const DEFAULT_DIR = "codex-hooks";
const DEFAULT_EVENTS: HookEventName[] = ["PreToolUse"];

export type Target = keyof typeof TARGET_LABELS;

/** What the user wants made. Paths are absolute. */
export interface Choices {
  dir: string;
  events: HookEventName[];
  target: Target;
  output?: string;
}

/** Checks the flags, and returns the choices that they settle. It runs before anything is asked. */
export function parseFlags(options: ScaffoldOptions, cwd: string): Partial<Choices> {
  const given: Partial<Choices> = {};
  if (options.dir !== undefined) given.dir = resolve(cwd, options.dir);
  if (options.hooks !== undefined) given.events = parseEvents(options.hooks);
  if (options.target !== undefined) given.target = parseTarget(options.target);
  if (options.output !== undefined) given.output = parseOutput(options.output, cwd);
  return given;
}

export function mayAsk(options: ScaffoldOptions): boolean {
  return !options.yes && hasTerminal();
}

export async function chooseFolder(cwd: string, isInteractive: boolean): Promise<string> {
  if (!isInteractive) return resolve(cwd, DEFAULT_DIR);
  const prompt = text({ message: "Folder", placeholder: DEFAULT_DIR, defaultValue: DEFAULT_DIR });
  return resolve(cwd, await answerTo(prompt));
}

/** Each choice that no flag settled comes from a prompt, or else has its default. */
export async function chooseTheRest(
  dir: string,
  given: Partial<Choices>,
  isInteractive: boolean,
): Promise<Choices> {
  refuseUnlessEmpty(dir);
  let { events, target } = given;
  if (isInteractive) {
    events ??= await askEvents();
    // An output path already says where the hooks run.
    if (!given.output) target ??= await askTarget();
  }
  return {
    dir,
    events: events ?? DEFAULT_EVENTS,
    target: target ?? "project",
    output: given.output,
  };
}

function askEvents(): Promise<HookEventName[]> {
  const prompt = multiselect<HookEventName>({
    message: "Events",
    options: HOOK_EVENT_NAMES.map((value) => ({ value })),
    initialValues: DEFAULT_EVENTS,
    required: true,
  });
  return answerTo(prompt);
}

async function askTarget(): Promise<Target> {
  const options = Object.entries(TARGET_LABELS).map(([value, label]) => ({ value, label }));
  const prompt = select({ message: "Where should the hooks run?", options });
  return parseTarget(await answerTo(prompt));
}

async function answerTo<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new ScaffoldError("Cancelled. Nothing was written.");
  return answer as Exclude<Value, symbol>;
}

function parseTarget(given: string): Target {
  const target = given.toLowerCase();
  if (Object.hasOwn(TARGET_LABELS, target)) return target as Target;
  throw new ScaffoldError(`--target is project, user or plugin, not ${JSON.stringify(given)}.`);
}

function parseOutput(given: string, cwd: string): string {
  const output = resolve(cwd, given);
  if (!/\.json$/i.test(output)) {
    throw new ScaffoldError("-o names the file to build into, such as .codex/hooks.json.");
  }
  // The file and its folder keep their names even if they are links, since Codex goes by those.
  const base = dirname(dirname(output));
  return join(realPathOf(base), relative(base, output));
}

function refuseUnlessEmpty(dir: string): void {
  if (!existsSync(dir)) return;
  if (!statSync(dir).isDirectory()) {
    throw new ScaffoldError(`${dir} is a file. Name a new or empty folder.`);
  }
  // A repository that was just made counts as empty.
  if (readdirSync(dir).some((name) => name !== ".git")) {
    throw new ScaffoldError(
      `${dir} is not empty. Name a new or empty folder, or pass --upgrade for a project of hooks.`,
    );
  }
}
