// The process that loads users' modules. It reads its task on stdin, and writes one line for each
// module to descriptor 3.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Evaluation, EvaluatorTask } from "./evaluator.js";

const REPORT_DESCRIPTOR = 3;
const MAX_MESSAGE_LENGTH = 2000;
/** The hook builders put this on a hook, and `guard()` adds the other. */
const HOOK_ORIGIN = Symbol.for("codex-kit.hook");
const GUARD = Symbol.for("codex-kit.guard");

const task: EvaluatorTask = JSON.parse(readFileSync(0, "utf8"));
// A module may replace this global function.
const { stringify } = JSON;
let exported: unknown;

// The runtime hands each module's default export to the session. With this one in its place, no
// hook is run, not even by a source that calls `execute` itself.
const session = {
  serve(hook: unknown): void {
    exported = hook;
  },
};
Object.assign(globalThis, { [task.sessionKey]: session });

// An error from something that one module left running is no fault of the module that loads next.
process.on("uncaughtException", () => {});

/** JSON cannot carry every value that a mistaken config holds, so such a value is described. */
function asJsonValue(value: unknown): unknown {
  if (value === null || Number.isFinite(value)) return value;
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "function") return { unusable: "a function" };
  if (value instanceof RegExp) return { unusable: "a RegExp" };
  return { unusable: String(value) };
}

function configOf(hook: unknown): Evaluation {
  const isObject = typeof hook === "function" || (typeof hook === "object" && hook !== null);
  if (!isObject || !(HOOK_ORIGIN in hook)) return {};
  const config: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(hook)) {
    if (value !== undefined) config[key] = asJsonValue(value);
  }
  return { config, guard: Reflect.get(hook, GUARD) };
}

async function evaluate(path: string): Promise<Evaluation> {
  exported = undefined;
  try {
    await import(pathToFileURL(path).href);
    return configOf(exported);
  } catch (error) {
    const message = String(error).slice(0, MAX_MESSAGE_LENGTH);
    return { error: { message, stack: error instanceof Error ? error.stack : undefined } };
  }
}

for (const path of task.modules) {
  const report = stringify(await evaluate(path));
  // JSON leaves U+2028 as it is, and newer versions of readline end a line there.
  writeFileSync(REPORT_DESCRIPTOR, `${encodeURIComponent(report)}\n`);
}
