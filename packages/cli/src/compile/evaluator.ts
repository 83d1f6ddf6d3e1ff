// The process that loads users' modules. It reads a list of bundles on stdin, and reports on descriptor 3.
import { readFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Evaluation, EvaluatorTask } from "./evaluate.js";

const task: EvaluatorTask = JSON.parse(readFileSync(0, "utf8"));
const { stringify } = JSON;
let exported: unknown;

// A bundle hands its hook to whatever session it finds.
const session = {
  serve: (hook: unknown): void => {
    exported = hook;
  },
};
Object.assign(globalThis, { [task.sessionKey]: session, [task.placeholder]: undefined });
// What a module leaves running is the runtime's concern, and no fault of the module that loads next.
process.on("uncaughtException", () => {});

/** JSON cannot carry every value that a mistaken config holds. */
function plain(value: unknown): unknown {
  if (
    typeof value === "string" ||
    typeof value === "boolean" ||
    Number.isFinite(value) ||
    value === null
  )
    return value;
  return {
    unusable:
      typeof value === "function"
        ? "a function"
        : value instanceof RegExp
          ? "a RegExp"
          : String(value),
  };
}

async function evaluate(path: string): Promise<Evaluation> {
  exported = undefined;
  try {
    await import(pathToFileURL(path).href);
    if (!(Symbol.for("codex-kit.hook") in Object(exported))) return {};
    const entries = Object.entries(exported as object).filter(([, value]) => value !== undefined);
    return { config: Object.fromEntries(entries.map(([key, value]) => [key, plain(value)])) };
  } catch (error) {
    return { error: { message: String(error).slice(0, 2000), stack: String(Object(error).stack) } };
  }
}

for (const path of task.bundles) {
  const line = Buffer.from(`${stringify(await evaluate(path))}\n`);
  for (let done = 0; done < line.length; ) done += writeSync(3, line, done);
}
