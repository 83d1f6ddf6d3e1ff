/** The language of a command line. `"bash"` also covers zsh. */
export type Shell = "bash" | "powershell";

// The shell travels on the input, because that is all that a hook gives to `analyse`. The symbol is
// registered, since the host may come from another copy of this package.
const SHELL = /*@__PURE__*/ Symbol.for("codex-kit.shell");

/** A copy of an input that says in which language its command is written. */
export function withShell<Input extends object>(input: Input, shell: Shell): Input {
  return { ...input, [SHELL]: shell };
}

/** The language of a call's command: the one that its host named, or else the platform's. */
export function shellOfCall(input: object): Shell {
  const named = (input as { [SHELL]?: Shell })[SHELL];
  if (named) return named;
  return process.platform === "win32" ? "powershell" : "bash";
}
