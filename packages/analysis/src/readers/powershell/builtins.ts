// The cmdlets that act on the shell itself: its folder, its variables and its script blocks.
import { changeDirectory, stayIn } from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import { anyWord, concatenate, folderWord, hasUnknownPiece, known } from "../../model/words.js";
import type { Invocation } from "../../programs/types.js";
import { valueAt } from "./arguments.js";
import { assign } from "./assign.js";
import { runForEach } from "./blocks.js";
import { namedPaths, pipedItems } from "./cmdlets/input.js";
import { findCmdlet } from "./cmdlets/registry.js";
import type { Cmdlet } from "./cmdlets/types.js";
import { callStatic } from "./dotnet.js";
import { callMethod } from "./members.js";
import { filterByName } from "./name-filters.js";
import { isFilePath } from "./paths.js";
import { directoryOf, type Scope } from "./scope.js";
import {
  type Argument,
  derivedWord,
  itemsOf,
  knownText,
  listsFolder,
  type Value,
} from "./values.js";

/** Parameters that name a variable in which a cmdlet stores something. */
const VARIABLE_PARAMETERS =
  "-OutVariable -ErrorVariable -WarningVariable -InformationVariable -PipelineVariable -Variable";

/** Reads the blocks that a cmdlet is given. Returns its output, if they decide that. */
export function readBlockArguments(
  cmdlet: Cmdlet,
  args: Argument[],
  scope: Scope,
): ShellWord[] | undefined {
  const items = pipedItems(scope) ?? [];
  const inside: Scope = { ...scope, stdin: { kind: "terminal", from: [] } };
  const outputs: Value[] = [];
  const runsScriptBlock = cmdlet.positions === "ScriptBlock";
  const passed = runsScriptBlock ? argumentList(args) : undefined;
  for (const { value } of args) {
    if (value?.block) outputs.push(runForEach(value.block, items, inside, passed));
  }
  if (cmdlet.names[0] === "Where-Object")
    return pipedItems(scope) && filterByName(items, args, scope);
  if (cmdlet.names[0] !== "ForEach-Object") return undefined;
  if (outputs.length > 0) return itemsOf(outputs);

  // With no block, as in `ForEach-Object Delete`, it gets a property or calls a method.
  const [member, ...rest] = args.flatMap(({ value }) => value ?? []);
  const name = knownText(member);
  if (name === undefined)
    scope.trace.cannotTell("ForEach-Object", "the code that it runs comes at run time");
  if (/^(fullname|path)$/i.test(name ?? "")) return items;
  const isHere = items.every((item) => listsFolder(item, directoryOf(scope)));
  if (isHere && name?.toLowerCase() === "name") return items;
  if (/^(name|basename|length|line|value|count)$/i.test(name ?? "")) return undefined;
  return callMethod({ items }, name ?? "", rest, scope)?.items;
}

/** What `Invoke-Command` or `Start-Job` passes to its block. */
function argumentList(args: Argument[]): Argument[] | undefined {
  const index = args.findIndex(({ parameter }) => /^-arg/i.test(parameter ?? ""));
  if (index === -1) return undefined;
  const list = valueAt(args, index);
  // An item that is not known may stand for several, and move those after it.
  if (!list || list.items.some(hasUnknownPiece)) return undefined;
  return list.items.map((item) => ({ value: { items: [item] } }));
}

/** Applies a cmdlet to the shell that runs it. Returns its output, if that is known here. */
export function applyBuiltin(
  cmdlet: Cmdlet,
  call: Invocation,
  scope: Scope,
): ShellWord[] | undefined {
  const { session } = scope;
  forgetVariables(call.values(...VARIABLE_PARAMETERS.split(" ")), scope);
  switch (cmdlet.names[0]) {
    case "Set-Location":
      setLocation(call, folderWord("home", "~"), scope);
      return undefined;
    case "Push-Location":
      session.stack = { top: directoryOf(scope), rest: session.stack };
      setLocation(call, known("."), scope);
      return undefined;
    case "Pop-Location":
      session.location = stayIn(session.stack?.top ?? "unknown");
      session.stack = session.stack?.rest;
      return undefined;
    case "Set-Variable":
    case "New-Variable":
    case "Clear-Variable":
    case "Remove-Variable":
      forgetVariables(call.values("-Name"), scope);
      return undefined;
    case "Set-StrictMode":
      session.variables.isStrict = !call.has("-Off");
      return undefined;
    case "Get-Command":
      return programPath(call);
    case "New-Object":
      return construct(call, scope);
    default:
      return undefined;
  }
}

function forgetVariables(names: ShellWord[], scope: Scope): void {
  for (const name of names) {
    if (name.known && !name.text.includes("*"))
      assign(name.text.replace(/^\+/, ""), "unknown", scope);
    else scope.session.variables.forgetAll();
  }
}

function setLocation(call: Invocation, fallback: ShellWord, scope: Scope): void {
  const { session, trace } = scope;
  const isPiped = pipedItems(call) !== undefined;
  const unnamedTarget = isPiped ? anyWord("") : fallback;
  const target = namedPaths(call)[0] ?? unnamedTarget;
  const leavesFiles = !call.values("-Path", "-LiteralPath").every(isFilePath);
  if (/^[-+]$/.test(target.text) || leavesFiles || call.isUncertain) {
    session.location = stayIn("unknown");
    return;
  }
  const outcome = changeDirectory(directoryOf(scope), target, trace.steps.length);
  const preference = session.variables.get("ErrorActionPreference");
  const usualOnError = typeof preference === "object" ? knownText(preference) : undefined;
  const onError = call.value("-ErrorAction")?.text ?? usualOnError;
  session.location = onError?.toLowerCase() === "stop" ? stayIn(outcome.ok) : outcome;
}

/** The folder of the program that `Get-Command git` finds is not known, but its name is. */
function programPath({ operands }: Invocation): ShellWord[] | undefined {
  const [name, other] = operands;
  const isOneName = name?.known && !other && /^\w[\w.]*$/.test(name.text);
  if (!isOneName || findCmdlet(name.text)) return undefined;
  return [concatenate([derivedWord("$(Get-Command)", []), "\\", name])];
}

function construct(call: Invocation, scope: Scope): ShellWord[] | undefined {
  const args = call.values("-ArgumentList").map((word) => ({ items: [word] }));
  return callStatic(call.value("-TypeName")?.text ?? "", "new", args, scope)?.items;
}
