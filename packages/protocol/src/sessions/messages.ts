import type { SessionShell } from "./types.js";

/** Codex sends context as user messages, in tags such as `<environment_context>` or `<skill>`. */
const INJECTED_START = /^\s*(<([a-z]+(_[a-z]+)+|skill)[ >]|# AGENTS\.md instructions)/;
const SETUP_START = /^\s*<(environment_context|user_instructions)>/;
const CWD = /<cwd>([^<]+)<\/cwd>|^Current working directory: (.+)$/m;
const SHELL = /<shell>([^<]+)<\/shell>/;
const EDITOR_CONTEXT = /^\s*# (Context from my IDE setup|Files mentioned by the user):/;
const REQUEST_HEADING = /^#+ My request(?: for Codex)?:\s*/im;

/** What the user typed, without the open files and selections that an editor puts before it. */
export function requestIn(prompt: string): string {
  return EDITOR_CONTEXT.test(prompt) ? afterRequestHeading(prompt) : prompt;
}

/** Like `requestIn`, but takes whatever stands above the heading for an editor's. */
export function afterRequestHeading(prompt: string): string {
  // A selection may hold the heading too, so the last one counts.
  return prompt.split(REQUEST_HEADING).at(-1)?.trimEnd() ?? prompt;
}

/** Whether a user message is context from Codex, for a file that has no events to say so. */
export function isInjected(text: string): boolean {
  return INJECTED_START.test(text);
}

/** Whether this is one of the two messages that early versions also recorded as prompt events. */
export function isSetupMessage(text: string): boolean {
  return SETUP_START.test(text);
}

/** The folder and the shell that an `<environment_context>` message names. */
export function environmentIn(text: string): { cwd?: string; shell?: SessionShell } {
  if (!text.startsWith("<environment_context>")) return {};
  const cwd = CWD.exec(text);
  return { cwd: cwd?.[1] ?? cwd?.[2], shell: shellOf(SHELL.exec(text)?.[1]) };
}

/** The language of a shell, given by its name or its path. */
export function shellOf(program: string | undefined): SessionShell | undefined {
  const fileName = program?.split(/[\\/]/).at(-1) ?? "";
  if (/^(pwsh|powershell)(\.exe)?$/i.test(fileName)) return "powershell";
  if (/^(ba|da|z)?sh(\.exe)?$/i.test(fileName)) return "bash";
  return undefined;
}
