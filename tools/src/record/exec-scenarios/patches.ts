import { patch, shell } from "@codex-kit/testing";
import { AUTO_REVIEWED, DENY, hookFiles, play, type Scenario } from "./scenario.js";

const ADD = "*** Add File: new.txt\n+hello";
const UPDATE = "*** Update File: a.txt\n@@\n-one\n+two";
const MOVE = "*** Update File: c.txt\n*** Move to: sub/d.txt\n@@\n-c\n+d";

export function envelope(body: string): string {
  return `*** Begin Patch\n${body}\n*** End Patch\n`;
}

function patchScenario(body: string): Scenario {
  return {
    script: [patch(envelope(body))],
    files: { "a.txt": "one\n", "b.txt": "b\n", "c.txt": "c\n" },
  };
}

/** Patches that apply, fail, or are refused. */
export function patchScenarios(): Record<string, Scenario> {
  return {
    "file-add": patchScenario(ADD),
    "file-update": patchScenario(UPDATE),
    "file-delete": patchScenario("*** Delete File: b.txt"),
    "file-move": patchScenario(MOVE),
    "file-multi": patchScenario([ADD, UPDATE, "*** Delete File: b.txt", MOVE].join("\n")),
    "patch-failed-context": patchScenario("*** Update File: a.txt\n@@\n-absent\n+two"),
    "patch-failed-write": patchScenario("*** Add File: a.txt/x.txt\n+x"),
    "patch-read-only": { ...patchScenario(ADD), readOnly: true },
    "patch-declined-by-hook": {
      ...patchScenario(ADD),
      ...AUTO_REVIEWED,
      files: hookFiles("PermissionRequest", DENY),
    },
    "patch-via-shell": play(shell(`apply_patch <<'EOF'\n${envelope(ADD)}EOF\n`)),
  };
}
