// What Codex is told about the server, in a config.toml or in a plugin's .mcp.json.
import { join } from "node:path";
import { PLUGIN_ARGUMENT } from "@codex-kit/hooks/internal";
import type { JsonObject } from "@codex-kit/protocol/internal";
import type { CompiledHook } from "../compile/compiled-hook.js";
import { variablesNamedIn } from "../compile/variables.js";
import { isFile, portablePath, withSlashes } from "../files.js";
import { ANCHORS, type Target } from "../install/target.js";
import { SERVER_FILE } from "./server-name.js";

/** Codex's default timeout for a hook. Its default for an MCP tool would end a hook sooner. */
const LEAST_TOOL_TIMEOUT_SECONDS = 600;

/**
 * Codex gives a server only the variables that its declaration names. Our runtime needs these, and
 * a search of the bundles for `process.env.NAME` would not always find them.
 */
const OWN_VARIABLES = ["CODEX_HOME", "CODEX_KIT_DECISIONS", "CODEX_HOOKS_LOG_FILE"];

/**
 * Loads the server's file (argument 1) from the folder that `git rev-parse` prints with the further
 * arguments. It needs no shell, so the declaration is the same on every platform.
 */
const LOAD_FROM_CHECKOUT = [
  "const [file, ...question] = process.argv.slice(1);",
  "const root = child_process.execFileSync('git', ['rev-parse', ...question]).toString().trimEnd();",
  "import(url.pathToFileURL(path.join(root, file)));",
].join(" ");

/** The declaration for these hooks. It keeps the keys and variables that the user has added. */
export function declarationFor(
  target: Target,
  hooks: CompiledHook[],
  executable: string,
  existing: JsonObject = {},
): JsonObject {
  const timeouts = hooks.map(({ settings }) => Math.ceil((settings.timeout ?? 0) / 1000));
  const earlierTimeout = Number(existing.tool_timeout_sec ?? 0);
  const earlierVariables = Array.isArray(existing.env_vars) ? existing.env_vars : [];
  const variables = new Set([
    ...OWN_VARIABLES,
    ...hooks.flatMap(({ code }) => variablesNamedIn(code)),
    ...hooks.flatMap(({ guard }) => guard?.variables ?? []),
  ]);
  const sortedVariables = [...variables].sort();
  return {
    ...existing,
    ...launchOf(executable, nodeArguments(target)),
    ...(target.mode === "plugin" ? { cwd: "." } : {}),
    required: true,
    tool_timeout_sec: Math.max(LEAST_TOOL_TIMEOUT_SECONDS, earlierTimeout, ...timeouts),
    env_vars: [...new Set([...earlierVariables, ...sortedVariables])],
  };
}

function nodeArguments({ anchor, bundleFolder }: Target): string[] {
  const file = join(bundleFolder, SERVER_FILE);
  if (!anchor) return [withSlashes(file)];

  const fromAnchor = portablePath(anchor.folder, file);
  if (anchor.text === ANCHORS.plugin) return [`./${fromAnchor}`, PLUGIN_ARGUMENT];
  // Codex may have started in any folder of the repository.
  const load = ["--eval", LOAD_FROM_CHECKOUT, "--"];
  if (anchor.text === ANCHORS.checkout) return [...load, fromAnchor, "--show-toplevel"];
  // The main checkout is the folder above the .git folder that all worktrees share.
  return [...load, `../${fromAnchor}`, "--path-format=absolute", "--git-common-dir"];
}

/** No shell starts a server, so an executable that is shell text gets one of its own. */
function launchOf(executable: string, args: string[]): { command: string; args: string[] } {
  const isProgram = /^[\w./:-]+$/.test(executable) || isFile(executable);
  if (isProgram) return { command: executable, args };
  return { command: "/bin/sh", args: ["-c", `${executable} "$@"`, "sh", ...args] };
}
