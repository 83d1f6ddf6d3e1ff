import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { parseShell } from "@codex-kit/hooks/shell";
import { codexHome } from "@codex-kit/protocol/node";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { findUp, isFile } from "../files.js";
import { findCheckout } from "../git.js";
import { ANCHORS } from "../install/target.js";

const INTERPRETER = /^(node|bun|deno|tsx|python[\d.]*|ruby|perl|bash|sh|zsh)$/;
const SHELL_BUILTIN =
  /^(:|\.|\[|cd|command|echo|eval|exec|exit|export|false|printf|read|set|source|test|trap|true|type|umask|unset)$/;

/** The values that commands commonly start their paths from. None is found by running anything. */
function expansions(file: string, cwd: string): [written: string, value: string][] {
  const checkout = findCheckout(cwd);
  const plugin = findUp(dirname(file), ".codex-plugin") ?? dirname(dirname(file));
  const variables = {
    PLUGIN_ROOT: plugin,
    CLAUDE_PLUGIN_ROOT: plugin,
    HOME: homedir(),
    PWD: cwd,
    CODEX_HOME: process.env.CODEX_HOME && codexHome(),
  };
  return [
    // Outside a repository git prints nothing, and the path starts at the root.
    [ANCHORS.checkout, checkout?.root ?? ""],
    [ANCHORS.mainCheckout, checkout?.mainRoot ?? ""],
    ...Object.entries(variables).flatMap(([name, value]): [string, string][] =>
      value
        ? [
            [`\${${name}}`, value],
            [`$${name}/`, `${value}/`],
          ]
        : [],
    ),
    [" ~/", ` ${homedir()}/`],
  ];
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

function isOnPath(program: string): boolean {
  const endings = ["", ...(process.env.PATHEXT?.split(";") ?? [])];
  return (process.env.PATH ?? "")
    .split(delimiter)
    .some((folder) => endings.some((ending) => canRun(join(folder, program + ending))));
}

/** Checks the program and script of a hook's first command, as far as they can be known from its text. */
export function checkCommand(
  command: string,
  file: string,
  cwd: string,
  place: string,
): Diagnostic[] {
  // Each value is held by one private-use character while the line is parsed, so that it stays text.
  const values = expansions(file, cwd);
  const holder = (index: number): string => String.fromCharCode(0xe000 + index);
  const line = values.reduce(
    (text, [written], index) =>
      text.replaceAll(written, written.startsWith(" ") ? ` ${holder(index)}` : holder(index)),
    ` ${command}`,
  );
  const filled = (text: string): string =>
    values.reduce(
      (done, [, value], index) => done.replaceAll(holder(index), () => value.trimStart()),
      text,
    );
  const { commands } = parseShell(line);
  // A substitution's commands come first, and `env` only passes on.
  const first = commands.find(({ name }) => !/^(env|exec|git|dirname)$/.test(name));
  if (
    !first ||
    SHELL_BUILTIN.test(first.program) ||
    /[$`]|\bPATH=/.test(first.program) ||
    /\bPATH=/.test(command)
  )
    return [];

  const program = filled(first.program);
  const isPath = program.includes("/");
  if (isPath && !existsSync(resolve(cwd, program)))
    return [diagnostic("missing-script", place, { path: program })];
  const found = isPath ? canRun(resolve(cwd, program)) : isOnPath(program);
  const findings = found ? [] : [diagnostic("missing-program", place, { program })];
  if (
    !INTERPRETER.test(first.name) ||
    first.args.some(({ text }) => /^-(\w*c|[emp]|-eval|-print)$/.test(text))
  )
    return findings;
  const operands = first.args.filter(({ text }) => !text.startsWith("-"));
  const script =
    operands.find(({ text }) => /\.\w+$/.test(text)) ??
    (operands[0] === first.args[0] && first.name !== "deno" ? operands[0] : undefined);
  const path = script?.known ? resolve(cwd, filled(script.text)) : undefined;
  return path && !existsSync(path)
    ? [...findings, diagnostic("missing-script", place, { path })]
    : findings;
}
