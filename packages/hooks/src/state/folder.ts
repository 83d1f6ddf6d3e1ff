import { codexHome, paths } from "@codex-kit/protocol/internal";

/** A folder of our own state, such as `notes`. It lies in the Codex home, and may not exist yet. */
export function stateFolder(name: string, home: string = codexHome()): string {
  return paths.join(home, "codex-kit", name);
}
