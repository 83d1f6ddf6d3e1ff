import { basename, dirname } from "node:path";
import { cliVersionStatus } from "@codex-kit/protocol";
import { codexHome, realPathOf } from "@codex-kit/protocol/internal";
import { type Code, type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { shortPath } from "../../text/phrases.js";
import type { CodexView } from "./ask-codex.js";
import type { HookFile } from "./hook-files.js";
import { checkDroppedForVersion } from "./resident/check-version.js";

const RULES_OUT_FILE: Code[] = [
  "file-dropped",
  "project-untrusted",
  "managed-hooks-only",
  "codex-too-old",
];

/** Reports what Codex says about itself and its config, apart from any one hook. */
export function checkSetup(view: CodexView, files: HookFile[], cwd: string): Diagnostic[] {
  const { version, hooksOff, warnings, errors } = view;
  const findings: Diagnostic[] = [];
  if (cliVersionStatus(version) !== "tested") {
    findings.push(diagnostic("codex-untested", "codex", { version }));
  }
  if (hooksOff) findings.push(hooksOff);
  for (const { path, message } of errors) {
    findings.push(diagnostic("config-invalid", shortPath(path, cwd), { text: message }));
  }
  for (const text of warnings) {
    const isAboutReadFile = files.some(({ path }) => text.includes(path));
    // Our own finding about a timeout over the cap also says which hook it is.
    if (isAboutReadFile && text.startsWith("clamping ")) continue;
    if (!isAboutDroppedFile(text)) {
      findings.push(diagnostic("codex-warning", "codex", { text }));
    } else if (!isAboutReadFile) {
      const tooOld = checkDroppedForVersion(text, version, cwd);
      findings.push(tooOld ?? diagnostic("file-dropped", "codex", { fault: text }));
    }
  }
  return findings;
}

/** Reports a file's faults. Codex judges whether it is loaded, and our words say more about why. */
export function checkLoading(
  { path, entries, findings }: HookFile,
  view: CodexView | undefined,
  cwd: string,
): Diagnostic[] {
  if (!view) return findings;
  const isLoaded = view.hooks.some(({ sourcePath }) => sourcePath === path);
  if (isLoaded) return findings.filter(({ code }) => code !== "file-dropped");

  const place = shortPath(path, cwd);
  const result = [...findings];
  if (entries.length > 0 && view.managedOnly) {
    result.unshift(diagnostic("managed-hooks-only", place, {}));
  }
  // In a linked worktree, Codex names the worktree's folder as untrusted and not the file's.
  if (entries.length > 0 && view.untrustedFolders.length > 0 && isProjectFile(path)) {
    result.unshift(diagnostic("project-untrusted", place, {}));
  }
  const fault = view.warnings.find((text) => isAboutDroppedFile(text) && text.includes(path));
  const isExplained = findings.some(({ code }) => code === "file-dropped");
  if (fault && !isExplained) result.push(diagnostic("file-dropped", place, { fault }));
  return result;
}

/** Whether a finding about a file means that Codex runs none of its hooks. */
export function rulesOutFile({ code }: Diagnostic): boolean {
  return RULES_OUT_FILE.includes(code);
}

function isAboutDroppedFile(warning: string): boolean {
  return /^failed to (parse|read)/.test(warning);
}

function isProjectFile(path: string): boolean {
  const folder = dirname(path);
  return basename(folder) === ".codex" && realPathOf(folder) !== realPathOf(codexHome());
}
