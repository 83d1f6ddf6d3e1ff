import { type Hook, permissionRequestHook, permissionRequestOutput } from "@codex-kit/hooks";
import { type AnalyseOptions, analyse, isReadOnly } from "@codex-kit/hooks/files";
import { withFindings } from "@codex-kit/hooks/internal";
import { meetsMinimumVersion, VersionParseError } from "@codex-kit/protocol";
import { checkOptions } from "../options.js";
import { codexVersionIn } from "../transcript.js";
import { usesOnlyOwnRepository } from "./own-repository.js";
import { readsOnlyProjectFiles } from "./project-reads.js";

/**
 * The oldest Codex on which an approval was tested to be safe. On 0.145.0 it also runs a program
 * that the model names as its shell, which no hook is shown.
 */
const OLDEST_SAFE_CODEX = "0.177.3";

/**
 * Makes a PermissionRequest hook that approves a command if it is known to change nothing, and
 * reads no secret and nothing outside the project. Every other request is left to the user.
 *
 * An approved command runs **outside the sandbox**, even under `codex exec -s read-only`. The hook
 * gives no opinion unless the transcript shows Codex 0.177.3 or later.
 *
 * @example
 * export default approveReadOnly();
 */
export function approveReadOnly(options: AnalyseOptions = {}): Hook<"PermissionRequest"> {
  checkOptions("approveReadOnly", options, {
    shell: ["bash", "powershell"],
    programs: "any",
    root: "any",
  });
  // If this hook breaks, the user is asked, as if it were not there.
  return permissionRequestHook({ matcher: "Bash", unexpectedError: "error" }, (input) => {
    if (input.tool_name !== "Bash" || !isSafeCodex(codexVersionIn(input.transcript_path))) return;
    const call = analyse(input, options);
    if (!isReadOnly(call) || !readsOnlyProjectFiles(call) || !usesOnlyOwnRepository(call)) return;
    const approval = permissionRequestOutput({ behavior: "allow" });
    return withFindings(approval, [{ outcome: "approved", rule: "approve-read-only" }]);
  });
}

function isSafeCodex(version: string | undefined): boolean {
  try {
    return version !== undefined && meetsMinimumVersion(version, OLDEST_SAFE_CODEX);
  } catch (error) {
    if (error instanceof VersionParseError) return false;
    throw error;
  }
}
