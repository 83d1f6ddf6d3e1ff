// Reads the definitions of functions, and the calls that give them arguments.
import type { Function as FunctionDefinition } from "unbash";
import type { Command } from "../../model/command.js";
import { after, either, type Outcome, stayIn } from "../../model/directory.js";
import type { Piece } from "../../model/pieces.js";
import type { CommandInput } from "../../model/types.js";
import { anyWord } from "../../model/words.js";
import { inBranch, type Scope, sourceOf } from "./scope.js";
import { Variables } from "./variables.js";
import { walk } from "./walk.js";

/** Commands whose output or effect on the shell we rely on. A function may not replace them. */
const RELIED_ON =
  /^(cd|pushd|exit|echo|printf|cat|pwd|mktemp|date|export|basename|dirname|realpath)$/;
const CHANGES_DIRECTORY = /\b(cd|chdir|pushd|popd)\b/;
const USES_PARAMETER = /\$\{?[1-9@*]/;

/** A body is read again for at most this many calls, if it is no longer than this. That keeps time linear. */
const MAX_FOLLOWED_CALLS = 16;
const MAX_FOLLOWED_LENGTH = 2000;
/** Calls inside calls are followed about five deep. */
const MAX_REPETITIONS = 65_536;

/** A function's body is read where it is defined, as if it could be called from anywhere. */
export function readFunction(node: FunctionDefinition, scope: Scope): Outcome {
  const { trace, variables, directory } = scope;
  const name = node.name.value;
  const code = sourceOf(node, scope);
  trace.hasHarmlessSyntax = false;
  if (RELIED_ON.test(name)) trace.cannotTell(code, "a function changes what a name runs");

  // A call can only come after the definition. In nested code, we cannot tell where that is.
  const from = scope.source === trace.line ? node.end : 0;
  trace.countText(code.length);
  trace.lastChangeOfFolder ??= lastChangeIn(trace.line);
  const mayBeElsewhere = trace.lastChangeOfFolder >= from;
  const start = mayBeElsewhere ? either(directory, "unknown") : directory;

  let moves = false;
  const opaqueBefore = trace.opaque.length;
  variables.defer(code, (view) => {
    const stdin: CommandInput = { kind: "pipe", text: anyWord(""), from: [] };
    const inside = { ...scope, variables: view, directory: start, stdin, stdout: undefined };
    const outcome = inBranch({ ...inside, isInFunction: true }, (body) => walk(node.body, body));
    moves = either(start, after(outcome)) !== start || CHANGES_DIRECTORY.test(code);
  });
  if (code.length <= MAX_FOLLOWED_LENGTH) {
    const { source, offset } = scope;
    const isOpen = USES_PARAMETER.test(code) || trace.opaque.length > opaqueBefore;
    variables.functions.set(name, { node, source, offset, isOpen, followedCalls: 0 });
  }
  if (!moves) return stayIn(directory);
  variables.functionsThatMove.add(name);
  return stayIn(either(directory, "unknown"));
}

function lastChangeIn(line: string): number {
  return [...line.matchAll(new RegExp(CHANGES_DIRECTORY, "g"))].at(-1)?.index ?? -1;
}

/**
 * If a command calls a function, reads its body again with these arguments and this input. This only adds detail:
 * what the body does to the shell was taken into account at its definition.
 */
export function followCall({ program, args }: Command, caller: Scope): void {
  const defined = caller.variables.functions.get(program);
  if (!defined || defined.isBeingRead || defined.followedCalls >= MAX_FOLLOWED_CALLS) return;
  const { node, source, offset, isOpen } = defined;
  const code = source.slice(node.pos, node.end);
  const { functions } = caller.variables;
  if (caller.repetitions > MAX_REPETITIONS) return;
  defined.followedCalls++;
  const callsAnother = code.match(/[\w-]+/g)?.some((one) => one !== program && functions.has(one));
  if (!isOpen && !callsAnother && caller.stdin.kind === "terminal") return;

  const variables = new Variables(code, (name) => caller.variables.get(name));
  variables.functions = functions;
  variables.setParameters(args);
  for (let index = args.length + 1; index <= 9; index++) {
    const missing: Piece = { kind: "unknown", text: `$${index}`, mayBeUnset: true };
    variables.set(String(index), { pieces: [missing] });
  }

  const inside: Scope = {
    ...caller,
    source,
    offset,
    variables,
    stdout: undefined,
    isInFunction: true,
    repetitions: caller.repetitions * MAX_FOLLOWED_CALLS,
  };
  defined.isBeingRead = true;
  try {
    inBranch(inside, (body) => walk(node.body, body));
  } finally {
    defined.isBeingRead = false;
  }
}
