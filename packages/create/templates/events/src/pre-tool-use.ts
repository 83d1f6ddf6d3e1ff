import { isTool, preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
import { touchedFiles } from "@codex-kit/hooks/files";
import { parseShell, runs } from "@codex-kit/hooks/shell";

/** Secrets, and the hooks themselves. */
const PROTECTED =
  /[\\/](\.env(\.(?!example$)[^\\/]*)?|\.codex([\\/](bin([\\/].*)?|[^\\/]*\.(json|toml)))?)$/i;

function deny(reason: string) {
  return preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: reason });
}

// With "block", a guard that breaks denies the call.
export default preToolUseHook(
  { matcher: "Bash|apply_patch", unexpectedError: "block" },
  (input) => {
    const { files, opaque } = touchedFiles(input);
    const touched = files.find(({ path }) => PROTECTED.test(path));
    if (touched) return deny(`${touched.path} is protected. Ask the user to change it.`);
    if (opaque[0])
      return deny(
        `The guard cannot check "${opaque[0].text}": ${opaque[0].why}. Write it out plainly.`,
      );
    if (!isTool(input, "Bash")) return;

    // "unknown", as for `git push $FLAG`, is denied like "yes".
    const line = parseShell(input.tool_input.command);
    if (runs(line, "git push", "--force") !== "no")
      return deny("This may force a push. Push without force.");
    if (runs(line, "rm", "--recursive", "--force") !== "no")
      return deny("This may be rm -rf. Leave out the force.");
  },
);
