import { isTooDeep } from "../jsonl/json.js";
import { jsonObjectIn } from "../support/json-object.js";
import { Script } from "./code-mode/script.js";
import { asFields, asNumber, asText, type Fields, textParts } from "./fields.js";
import type { FinishedItem } from "./items.js";
import { newCall, refuse } from "./new-call.js";
import { readCommandOutput, readDenial, readMalformedCall } from "./outputs.js";
import { type Confinement, readRefusal, readSandboxError, readStartFailure } from "./refusals.js";
import { hookToolName, PATCH_TOOL, SHELL_TOOL, toolRequest } from "./tool-requests.js";
import type { CallSetting } from "./turns.js";
import type { SessionCall, SessionOptions, SessionTurn } from "./types.js";

/** A command can outlive its script, so its item is looked for in this many of the last scripts. */
const SCRIPTS_SEARCHED = 50;
/** More than a private key takes, so that one whose last lines are shown can still be masked. */
const FAILURE_OUTPUT_LENGTH = 8000;

/** Joins each call of a session to its output and to Codex's own record of it. */
export class CallList {
  /** The turns in which Codex wrote an item for each command that came to an end. */
  readonly turnsWithCommandItems = new Set<SessionTurn>();
  readonly #keepOutput: SessionOptions["keepOutput"];
  readonly #entries: (SessionCall | Script)[] = [];
  readonly #scripts: Script[] = [];
  /**
   * What an output with this call id is about. The id of a `write_stdin` leads to the command that
   * it writes to, and the id of a `wait` to the script that it waits for.
   */
  readonly #byCallId = new Map<string, SessionCall | Script | undefined>();
  readonly #byProcessId = new Map<number | undefined, SessionCall>();
  readonly #byCellId = new Map<string, Script>();
  /** The sandbox of each command that ran in one. */
  readonly #confinements = new Map<SessionCall, Confinement>();

  constructor(keepOutput: SessionOptions["keepOutput"]) {
    this.#keepOutput = keepOutput;
  }

  /** Reads a `function_call`, `custom_tool_call` or `local_shell_call`. */
  readCall(item: Fields, setting: CallSetting): void {
    const id = asText(item.call_id ?? item.id) ?? `call-${this.#entries.length + 1}`;
    const name = item.type === "local_shell_call" ? "local_shell" : asText(item.name);
    const tool = hookToolName(name ?? "", asText(item.namespace));
    const args = argumentsOf(item);

    if (tool === "exec" && typeof args === "string") {
      const script = new Script(id, args, setting);
      this.#scripts.push(script);
      this.#add(id, script);
    } else if (tool === "wait" && "cell_id" in asFields(args)) {
      const script = this.#byCellId.get(String(asFields(args).cell_id));
      // The calls of a script belong to the turn that started it, so this one shows only the wait.
      if (script?.turn !== setting.turn) setting.turn.stdinWrites++;
      this.#byCallId.set(id, script);
    } else if (tool === "write_stdin") {
      setting.turn.stdinWrites++;
      this.#byCallId.set(id, this.#byProcessId.get(asNumber(asFields(args).session_id)));
    } else {
      const request = name === undefined ? undefined : toolRequest(tool, args);
      if (!request) setting.turn.unreadableCalls++;
      const call = request && newCall(id, request, setting);
      // A command that gives a justification has asked to run outside the sandbox.
      const isConfined = call?.tool === SHELL_TOOL && call.justification === undefined;
      if (isConfined) this.#confinements.set(call, setting.confinement);
      this.#add(id, call);
    }
  }

  /** Reads the output that the model got for a call. */
  readOutput(item: Fields): void {
    const id = asText(item.call_id) ?? "";
    const target = this.#byCallId.get(id);
    // The oldest versions wrap an output as { content, success }.
    const parts = textParts(asFields(item.output).content ?? item.output);
    if (target instanceof Script) {
      const cellId = target.readOutput(parts);
      if (cellId !== undefined) this.#byCellId.set(cellId, target);
    } else if (target) {
      this.#readCallOutput(target, parts.join("\n"));
    }
  }

  /** Reads Codex's record of a call that it carried out. */
  readItem(item: FinishedItem): void {
    if (this.#byCallId.has(item.id)) {
      const call = this.#byCallId.get(item.id);
      if (call && !(call instanceof Script)) addResult(call, item);
      return;
    }

    // The model made no call with this id, so a script did.
    const scripts = this.#scripts.slice(-SCRIPTS_SEARCHED);
    const request = scripts.length > 0 ? item.request() : undefined;
    if (!request) return;
    const owner = scripts.findLast((script) => script.awaits(request, item)) ?? scripts.at(-1);
    const call = owner?.addFinished(request, item);
    if (owner && call) {
      addResult(call, item);
      if (call.tool === SHELL_TOOL) this.#confinements.set(call, owner.confinement);
      this.#addOutput(call, item.output ?? "");
    }
    this.#byCallId.set(item.id, call);
  }

  /** The calls in order. This settles what each script did, so it is asked once, at the end. */
  finish(): SessionCall[] {
    return this.#entries.flatMap((entry) => {
      if (!(entry instanceof Script)) return entry;
      return entry.finish(this.turnsWithCommandItems.has(entry.turn));
    });
  }

  #add(id: string, entry: SessionCall | Script | undefined): void {
    if (entry) this.#entries.push(entry);
    this.#byCallId.set(id, entry);
  }

  #readCallOutput(call: SessionCall, text: string): void {
    const denial = readDenial(text, [call]);
    if (denial) {
      call.denial = denial.reason;
      return;
    }

    const refusal = readRefusal(text);
    if (refusal !== undefined) refuse(call, refusal);
    const rejection = readMalformedCall(text, call.tool) ?? readStartFailure(text);
    if (rejection !== undefined) call.rejection = rejection;

    let body = text;
    if (call.tool === SHELL_TOOL || call.tool === PATCH_TOOL) {
      const output = readCommandOutput(text);
      if (output.exitCode !== undefined) call.exitCode = output.exitCode;
      if (output.processId !== undefined) this.#byProcessId.set(output.processId, call);
      if (output.rejection !== undefined) call.rejection = output.rejection;
      body = output.body;
    }
    this.#addOutput(call, body);
  }

  #addOutput(call: SessionCall, text: string): void {
    const confinement = this.#confinements.get(call);
    const sandboxError = confinement && readSandboxError(text, call.exitCode, confinement);
    if (sandboxError !== undefined) call.refusal ??= sandboxError;

    const output = (call.output ?? "") + text;
    if (this.#keepOutput === true) call.output = output;
    if (this.#keepOutput === "failures" && call.exitCode) call.output = endOf(output);
  }
}

function addResult(call: SessionCall, { exitCode, refusal }: FinishedItem): void {
  if (exitCode !== undefined) call.exitCode = exitCode;
  if (refusal !== undefined) refuse(call, refusal);
}

/** The end of an output. It is a copy, as a slice would keep the whole output alive. */
function endOf(output: string): string {
  if (output.length <= FAILURE_OUTPUT_LENGTH) return output;
  // The word that was cut goes too, since half a secret would not be masked.
  const end = output.slice(-FAILURE_OUTPUT_LENGTH).replace(/^\S*/, "…");
  return [...end].join("");
}

function argumentsOf(item: Fields): unknown {
  if (typeof item.arguments !== "string") return item.arguments ?? item.input ?? item.action;
  if (item.arguments.trim() === "") return {};
  // These arguments are JSON inside a string, so the check of their line's depth did not see them.
  const args = jsonObjectIn(item.arguments);
  return isTooDeep(args, item.arguments) ? undefined : args;
}
