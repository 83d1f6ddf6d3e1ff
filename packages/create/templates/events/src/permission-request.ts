import { isTool, permissionRequestHook, permissionRequestOutput } from "@codex-kit/hooks";
import { parseShell } from "@codex-kit/hooks/shell";

const BECOMES_ROOT = ["sudo", "su", "doas"];

// Refuses what nobody should approve in a hurry. It approves nothing: the rest is still the user's to answer.
export default permissionRequestHook({ matcher: "Bash", unexpectedError: "block" }, (input) => {
  if (!isTool(input, "Bash")) return;
  const { commands, opaque } = parseShell(input.tool_input.command);
  const problem = commands.some(({ name }) => BECOMES_ROOT.includes(name))
    ? "it runs as root"
    : opaque[0]?.why;
  if (problem)
    return permissionRequestOutput({
      behavior: "deny",
      message: `Not outside the sandbox: ${problem}.`,
    });
});
