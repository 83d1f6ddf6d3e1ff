/** The folder in which Codex keeps its config and sessions: `CODEX_HOME`, or else `~/.codex`. */
export function codexHome(): string {
  // Hooks bundle this function, and a static import of a built-in module slows their start.
  const path = process.getBuiltinModule("node:path");
  const chosen = process.env.CODEX_HOME;
  if (chosen) return path.resolve(chosen);
  return path.join(process.getBuiltinModule("node:os").homedir(), ".codex");
}
