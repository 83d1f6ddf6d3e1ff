// Short ways for a record to give an action that depends on a word which comes at run time.
import type { ProgramAction } from "../../model/action.js";
import type { Invocation } from "../types.js";
import { hiddenOptions } from "./effects.js";

/** The action if one of these options is given, and with a doubt if a run-time word may be one. */
export function withOption(
  call: Invocation,
  options: string[],
  action: ProgramAction,
): ProgramAction[] {
  return call.has(...options) ? [action] : withHiddenOption(call, action);
}

/** The action with a doubt, if any run-time word may be an option. */
export function withHiddenOption(call: Invocation, action: ProgramAction): ProgramAction[] {
  const words = hiddenOptions(call);
  return words.length > 0 ? [{ ...action, doubt: { words, mayBe: "option" } }] : [];
}
