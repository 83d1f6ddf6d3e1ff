// Codex's terminal UI runs hooks in a daemon, which keeps its own version when the CLI is upgraded.
import { meetsMinimumVersion } from "@codex-kit/protocol";
import { asWarning, type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import type { CodexView } from "./ask-codex.js";
import type { ConfiguredHook } from "./configured-hooks.js";

/** The oldest Codex that was seen to know `onFailure`, and so to count it in a hook's trust. */
const ON_FAILURE_SINCE = "0.177.3";

/** Whether one review of this hook cannot satisfy both the CLI and the daemon. */
export function isJudgedApart({ handler }: ConfiguredHook, view: CodexView): boolean {
  const { version, daemonVersion = version } = view;
  const knowsOnFailure = (each: string): boolean => meetsMinimumVersion(each, ON_FAILURE_SINCE);
  return (
    handler.onFailure !== undefined && knowsOnFailure(version) !== knowsOnFailure(daemonVersion)
  );
}

/** A daemon of another version is an error if that costs a hook its trust, and else a warning. */
export function checkDaemon(hooks: ConfiguredHook[], view: CodexView): Diagnostic[] {
  const { version, daemonVersion = version } = view;
  if (daemonVersion === version) return [];
  const fix = meetsMinimumVersion(version, daemonVersion)
    ? "Run `codex app-server daemon update --from-cli --yes`, and then `codex-kit trust`."
    : `Upgrade the CLI to ${daemonVersion}, and then run \`codex-kit trust\`.`;
  const finding = diagnostic("daemon-version-differs", "codex", { version, daemonVersion, fix });
  return [hooks.some((hook) => isJudgedApart(hook, view)) ? finding : asWarning(finding)];
}
