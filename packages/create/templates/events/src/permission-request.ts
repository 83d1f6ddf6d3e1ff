import { isTool, permissionRequestHook, permissionRequestOutput } from "@codex-kit/hooks";
import { parseShell } from "@codex-kit/hooks/shell";

const BECOMES_ROOT = ["sudo", "su", "doas", "pkexec"];

// Refuses what nobody should approve in a hurry. It approves nothing: the user still answers every
// other request, and that includes a line which cannot be read in full.
export default permissionRequestHook({ matcher: "Bash", unexpectedError: "block" }, (input) => {
  if (!isTool(input, "Bash")) return;
  const { commands } = parseShell(input.tool_input.command);
  if (!commands.some(({ name }) => BECOMES_ROOT.includes(name))) return;
  return permissionRequestOutput({
    behavior: "deny",
    message: "This would run as root outside the sandbox. Ask the user to run it.",
  });
});
