// The cmdlets that act on the shell itself: its folder, its variables and its script blocks.
import { changeDirectory, stayIn } from "../directory.js";
import type { Invocation } from "../programs/types.js";
import type { ShellWord } from "../types.js";
import { anyWord, folderWord, known } from "../words.js";
import type { Argument } from "./arguments.js";
import { assign } from "./assignments.js";
import { runForEach } from "./blocks.js";
import { namedPaths, pipedItems } from "./cmdlets/input.js";
import type { Cmdlet } from "./cmdlets/types.js";
import { callStatic } from "./dotnet.js";
import { callMethod } from "./members.js";
import { directoryOf, type Scope } from "./scope.js";
import { itemsOf, knownText, type Value } from "./values.js";

/** Parameters that name a variable in which a cmdlet stores something. */
const STORING =
  "-OutVariable -ErrorVariable -WarningVariable -InformationVariable -PipelineVariable -Variable";

/** Reads the blocks that a cmdlet is given. For `ForEach-Object`, returns what they print. */
export function readBlockArguments(
  cmdlet: Cmdlet,
  args: Argument[],
  scope: Scope,
): ShellWord[] | undefined {
  const items = pipedItems(scope) ?? [];
  const inside: Scope = { ...scope, stdin: { kind: "terminal", from: [] } };
  const outputs: Value[] = [];
  for (const { value } of args) {
    if (value?.block) outputs.push(runForEach(value.block, items, inside));
  }
  if (cmdlet.names[0] !== "ForEach-Object") return undefined;
  if (outputs.length > 0) return itemsOf(outputs);

  // With no block, as in `ForEach-Object Delete`, it gets a property or calls a method.
  const [member, ...rest] = args.flatMap(({ value }) => value ?? []);
  const name = knownText(member);
  if (name === undefined)
    scope.trace.cannotTell("ForEach-Object", "the code that it runs comes at run time");
  if (/^(fullname|path)$/i.test(name ?? "")) return items;
  if (/^(name|basename|length|line|value|count)$/i.test(name ?? "")) return undefined;
  return callMethod({ items }, name ?? "", rest, scope)?.items;
}

/** Applies a cmdlet to the shell that runs it. Returns its output, if that is known here. */
export function applyBuiltin(
  cmdlet: Cmdlet,
  call: Invocation,
  scope: Scope,
): ShellWord[] | undefined {
  const { session } = scope;
  forgetVariables(call.values(...STORING.split(" ")), scope);
  switch (cmdlet.names[0]) {
    case "Set-Location":
      moveTo(call, folderWord("home", "~"), scope);
      return undefined;
    case "Push-Location":
      session.stack = { top: directoryOf(scope), rest: session.stack };
      moveTo(call, known("."), scope);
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

function moveTo(call: Invocation, fallback: ShellWord, scope: Scope): void {
  const { session, trace } = scope;
  const isPiped = pipedItems(call) !== undefined;
  const [target = isPiped ? anyWord("") : fallback] = namedPaths(call);
  if (/^[-+]$/.test(target.text) || call.isUncertain) {
    session.location = stayIn("unknown");
    return;
  }
  const outcome = changeDirectory(directoryOf(scope), target, trace.steps.length);
  const preference = session.variables.get("ErrorActionPreference");
  const onError =
    call.value("-ErrorAction")?.text ??
    (typeof preference === "object" ? knownText(preference) : "");
  session.location = onError?.toLowerCase() === "stop" ? stayIn(outcome.ok) : outcome;
}

function construct(call: Invocation, scope: Scope): ShellWord[] | undefined {
  const args = call.values("-ArgumentList").map((word) => ({ items: [word] }));
  return callStatic(call.value("-TypeName")?.text ?? "", "new", args, scope)?.items;
}
