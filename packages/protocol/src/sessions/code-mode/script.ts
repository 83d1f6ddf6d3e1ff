import { jsonObjectIn } from "../../support/json-object.js";
import { commandKey } from "../command-key.js";
import { asNumber, asText } from "../fields.js";
import type { FinishedItem } from "../items.js";
import { newCall, refuse } from "../new-call.js";
import { type Denial, readDenial } from "../outputs.js";
import { type Confinement, readRefusal, readSandboxError, refusedCommandIn } from "../refusals.js";
import { PATCH_TOOL, SHELL_TOOL, type ToolRequest } from "../tool-requests.js";
import type { CallSetting } from "../turns.js";
import type { SessionCall, SessionTurn } from "../types.js";
import { type CallSite, outlineScript } from "./call-sites.js";

/** A call site, with the calls that the file shows were made there. */
interface Site extends CallSite {
  calls: SessionCall[];
}

const ERROR_START = "Script error:\n";
const STILL_RUNNING = /^Script running with cell ID (\S+)/;

/**
 * A script of code mode, and the calls that it made.
 *
 * The file has two partial accounts of them. Codex's items are exact, but there are none for a
 * denied call, nor for any command in the legacy format. The script's text shows every site, but
 * not which of them ran. So items are matched to sites, and the text fills in the rest.
 */
export class Script {
  readonly #id: string;
  readonly #setting: CallSetting;
  readonly #sites: Site[];
  readonly #isConcurrent: boolean;
  /** The calls whose items fit no literal site. */
  readonly #unplaced: SessionCall[] = [];
  #hasFailed = false;
  #denial: Denial | undefined;
  /** Why Codex refused the call at which the script failed. */
  #refusal: string | undefined;
  #refusedCommand: string | undefined;
  /** The errors of the sandbox among what the script printed. */
  readonly #sandboxErrors: string[] = [];
  /** What would be such errors if their command had failed, which the script did not print. */
  readonly #possibleErrors: string[] = [];

  constructor(id: string, source: string, setting: CallSetting) {
    const { sites, isConcurrent } = outlineScript(source);
    this.#id = id;
    this.#setting = setting;
    this.#isConcurrent = isConcurrent;
    const hooked = sites.filter((site) => site.tool !== "write_stdin");
    setting.turn.stdinWrites += sites.length - hooked.length;
    this.#sites = hooked.map((site) => ({ ...site, calls: [] }));
  }

  get turn(): SessionTurn {
    return this.#setting.turn;
  }

  get confinement(): Confinement {
    return this.#setting.confinement;
  }

  /** Reads the script's output. If the script is still running, returns the id of its cell. */
  readOutput(parts: string[]): string | undefined {
    const status = parts[0] ?? "";
    const last = parts.at(-1) ?? "";
    const errorStart = last.lastIndexOf(ERROR_START);
    if (status.startsWith("Script failed") && errorStart !== -1) {
      const candidates = this.#sites.map(({ tool, request }) => ({ tool, input: request?.input }));
      this.#hasFailed = true;
      const error = last.slice(errorStart + ERROR_START.length);
      this.#denial = readDenial(error, candidates);
      this.#refusal = readRefusal(error);
      if (this.#refusal !== undefined) this.#refusedCommand = refusedCommandIn(error);
    }
    for (const part of parts) this.#readPrinted(part);
    return STILL_RUNNING.exec(status)?.[1];
  }

  /** Whether a literal site of this script asks for this call, and has no item yet. */
  awaits(request: ToolRequest, item: FinishedItem): boolean {
    // A script that failed never reached its open sites, and the model often tries them again.
    if (this.#hasFailed && !this.#isConcurrent) return false;
    return this.#sites.some((site) => isOpen(site) && asksFor(site, request, item));
  }

  /** Adds a call that Codex recorded. */
  addFinished(request: ToolRequest, item: FinishedItem): SessionCall {
    const fitting = this.#sites.filter((site) => asksFor(site, request, item));
    // A site in a loop makes several calls.
    const site = fitting.find(isOpen) ?? fitting.at(-1);
    const asked = site?.request ?? request;
    const call = newCall(item.id, asked, this.#setting);
    if (site) site.calls.push(call);
    else this.#unplaced.push(call);
    return call;
  }

  /**
   * The script's calls, once the whole file is read. Those that it cannot read are counted in its
   * turn. `recordsCommands` says that a command with no item did not run to its end.
   */
  finish(recordsCommands: boolean): SessionCall[] {
    const callsWithoutSite: SessionCall[] = [];
    for (const call of this.#unplaced) {
      const wasPlaced = this.#place(call);
      if (!wasPlaced) callsWithoutSite.push(call);
    }
    const deniedSite = this.#placeDenial(recordsCommands) ?? this.#placeRefusal();

    const calls: SessionCall[] = [];
    let hasStopped = false;
    for (const site of this.#sites) {
      const wasSkipped = hasStopped || (recordsCommands && this.#mayHaveSkipped(site));
      if (isOpen(site) && !wasSkipped) this.#readFromText(site);
      for (const call of site.calls) calls.push(call);
      if (site === deniedSite && !this.#isConcurrent && !site.isConditional) hasStopped = true;
    }
    placeSandboxErrors(this.#sandboxErrors, calls);
    // Where each command gets an item, one that has none has failed.
    if (recordsCommands) placeSandboxErrors(this.#possibleErrors, calls);
    return calls.concat(callsWithoutSite);
  }

  /** A script prints a command's whole result as JSON, or only its output. */
  #readPrinted(text: string): void {
    const result = text.startsWith("{") ? jsonObjectIn(text) : undefined;
    const output = asText(result?.output) ?? text;
    const exitCode = asNumber(result?.exit_code);
    const error = readSandboxError(output, exitCode, this.confinement);
    if (error !== undefined) {
      this.#sandboxErrors.push(error);
    } else if (exitCode === undefined) {
      const ifFailed = readSandboxError(output, 1, this.confinement);
      if (ifFailed !== undefined) this.#possibleErrors.push(ifFailed);
    }
  }

  /** Adds the call that Codex refused, unless that has an item, and returns its site. */
  #placeRefusal(): Site | undefined {
    const reason = this.#refusal;
    if (reason === undefined) return undefined;
    const recorded = this.#sites.find((site) => site.calls.some((call) => call.refusal === reason));
    if (recorded) return recorded;

    const tool = reason.startsWith("patch") ? PATCH_TOOL : SHELL_TOOL;
    const sites = this.#sites.filter((site) => mayCall(site, tool));
    const key = this.#refusedCommand && commandKey(this.#refusedCommand);
    const named = sites.filter(
      (site) => site.request && commandKey(commandOf(site.request)) === key,
    );
    // If the error names no call, it is one whose item has no result, or the first with no item.
    const unfinished = sites.find(
      (site) => site.tool === SHELL_TOOL && site.calls.some(hasNoResult),
    );
    const site = unfinished ?? named.find(isOpen) ?? sites.find(isOpen);
    if (!site) return undefined;
    if (!unfinished) site.calls.push(this.#callAt(site, site.request ?? { tool, input: {} }));
    refuse(site.calls.at(-1) as SessionCall, reason);
    return site;
  }

  /** Gives a recorded call that fits no literal site to the site that must have made it. */
  #place(call: SessionCall): boolean {
    const computed = this.#sites.filter((site) => !site.request && mayCall(site, call.tool));
    const site = computed.find(isOpen) ?? computed.at(-1);
    if (site) {
      site.calls.push(call);
      return true;
    }

    // No site computes its arguments, so a hook rewrote those of a literal one.
    const rewritten = this.#sites.find((other) => isOpen(other) && other.tool === call.tool);
    if (!rewritten?.request) return false;
    call.input = rewritten.request.input;
    rewritten.calls.push(call);
    return true;
  }

  /** Adds the call that a hook blocked, and returns its site if the file shows which that is. */
  #placeDenial(recordsCommands: boolean): Site | undefined {
    const denial = this.#denial;
    if (!denial) return undefined;
    const site = this.#siteOfDenial(denial, recordsCommands);
    const request = site?.request ?? requestInDenial(denial);
    if (!site || !request) {
      // An open site is listed or counted later. With none, nothing else would count this call.
      if (!this.#sites.some(isOpen)) this.turn.unreadableCalls++;
      return site;
    }

    // A computed site in a loop may have made other calls before the one that was denied.
    const mayHideCalls = !site.request && site.isConditional && !recordsCommands;
    if (mayHideCalls) this.turn.unreadableCalls++;
    site.calls.push({ ...this.#callAt(site, request), denial: denial.reason });
    return site;
  }

  #siteOfDenial({ command, tool }: Denial, recordsCommands: boolean): Site | undefined {
    const open = this.#sites.filter(isOpen);
    if (command !== undefined) {
      const literal = open.find((site) => commandOf(site.request) === command);
      return literal ?? this.#sites.findLast((site) => !site.request);
    }
    if (tool !== undefined) return open.find((site) => mayCall(site, tool));

    // The message names nothing, so the denied call is the one that has no item.
    const candidates = open.filter((site) => mayCall(site, SHELL_TOOL) || site.tool === PATCH_TOOL);
    const [first] = candidates;
    const runsInOrder = recordsCommands && !this.#isConcurrent && !first?.isConditional;
    return candidates.length === 1 || runsInOrder ? first : undefined;
  }

  /** Whether a command that has no item is taken not to have run, where each command gets one. */
  #mayHaveSkipped(site: Site): boolean {
    if (site.tool !== SHELL_TOOL || !site.request || this.#denial) return false;
    // Until the turn is over, a command with no item may be one that is still running.
    if (this.turn.status === undefined) return false;
    return site.isConditional || this.#hasFailed;
  }

  #readFromText(site: Site): void {
    if (site.request) site.calls.push(this.#callAt(site, site.request));
    else this.turn.unreadableCalls++;
  }

  #callAt(site: Site, request: ToolRequest): SessionCall {
    return newCall(`${this.#id}#${this.#sites.indexOf(site) + 1}`, request, this.#setting);
  }
}

/** Codex writes no item for a command that the sandbox stopped at once. */
function placeSandboxErrors(errors: string[], calls: SessionCall[]): void {
  for (const error of errors) {
    if (calls.some((call) => call.refusal === error)) continue;
    const candidates = calls.filter((call) => call.tool === SHELL_TOOL && hasNoResult(call));
    // An error starts with the name of the program that met it.
    const [program = ""] = error.split(":");
    const named = candidates.find((call) => String(call.input.command).includes(program));
    const call = named ?? candidates[0];
    if (call) call.refusal = error;
  }
}

/** A site is open until a call is known to have been made there. */
function isOpen(site: Site): boolean {
  return site.calls.length === 0;
}

function hasNoResult({ exitCode, denial, refusal }: SessionCall): boolean {
  return exitCode === undefined && denial === undefined && refusal === undefined;
}

function mayCall(site: Site, tool: string): boolean {
  return site.tool === undefined || site.tool === tool;
}

function commandOf(request: ToolRequest | undefined): string | undefined {
  return asText(request?.input.command);
}

/** Whether a site's literal arguments ask for the call that an item records. */
function asksFor(site: Site, recorded: ToolRequest, item: FinishedItem): boolean {
  if (!site.request) return false;
  const command = commandOf(site.request) ?? "";
  if (item.paths) {
    // A patch, which may be sent as a command, names its files by relative or absolute paths.
    const names = item.paths.map((path) => path.split(/[\\/]/).at(-1) ?? path);
    return command.includes("*** Begin Patch") && names.every((name) => command.includes(name));
  }
  if (site.tool !== recorded.tool) return false;
  if (site.tool === SHELL_TOOL) return command === commandOf(recorded);
  return sortedJson(site.request.input) === sortedJson(recorded.input);
}

function sortedJson(input: object): string {
  return JSON.stringify(Object.entries(input).sort(([a], [b]) => a.localeCompare(b)));
}

/** The call that a denial spells out, which is how a computed command can still be read. */
function requestInDenial({ command }: Denial): ToolRequest | undefined {
  if (command === undefined) return undefined;
  const tool = command.startsWith("*** Begin Patch") ? PATCH_TOOL : SHELL_TOOL;
  return { tool, input: { command } };
}
