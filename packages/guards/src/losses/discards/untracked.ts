// What is lost to `git clean`. Its own dry run says what goes, which is at times more than it is given.
import type { Discards } from "@codex-kit/analysis";
import { isGiven, valuesOf } from "@codex-kit/analysis/internal";
import type { Action } from "@codex-kit/hooks/files";
import { attempt, paths } from "@codex-kit/protocol/internal";
import type { Loss } from "../git/loss.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { Obstacle } from "../obstacle.js";
import { builtPartOf } from "../rebuildable.js";
import { deletionOf } from "../selections.js";
import { filesOf } from "../store/layout.js";
import { findUnsaved } from "../survey.js";
import { checkWorkIsAsOnDisk, scopeOf } from "./changes.js";
import { commitAfter, earlierStepChanges, type Scene, textOf } from "./scene.js";

const REMOVAL = "Would remove ";

type Discard = Action & Discards;

export function lossOfUntracked(scene: Scene, action: Discard): Loss {
  const { call, clock, earlier } = scene;
  checkWorkIsAsOnDisk(scene);
  checkSameFilesAreIgnored(scene);
  const removed = pathsRemovedBy(scene, action);

  const isStashed = !action.includesIgnored && earlier.some(({ work }) => work === "all-stashed");
  // To clean `build/` by name is no wholesale discard, even if git is not told to ignore it.
  const { targets = [] } = action;
  const namesOnlyOutput =
    targets.length > 0 && targets.every(({ known, text }) => known && builtPartOf(text));
  if (isStashed || namesOnlyOutput) return { atRisk: removed };

  const { entries } = findUnsaved(removed.map(deletionOf), { call, clock, limits: DEFAULT_LIMITS });
  return { files: filesOf(entries).map(({ path }) => ({ path, state: "untracked" })) };
}

function pathsRemovedBy(scene: Scene, action: Discard): string[] {
  const { pathspecs = [], folder = scene.folder } = scopeOf(scene, action);
  const hasUnknownTarget = pathspecs.length === 0 && (action.targets ?? []).length > 0;
  const scope = hasUnknownTarget ? [":/"] : pathspecs;
  const lines = scene.repository.list(["clean", "-n", ...optionsOf(action), "--", ...scope], {
    folder,
  });
  const names = lines.filter((line) => line.startsWith(REMOVAL));
  return names.map((line) => paths.resolve(folder, unquoted(line.slice(REMOVAL.length))));
}

/** The options that decide what goes. None of them can undo the `-n` before them. */
function optionsOf({ command, includesIgnored, doubt }: Discard): string[] {
  if (doubt) return ["-d", "-x", "-f", "-f"];
  if (command.canonicalName !== "git") return includesIgnored ? ["-d", "-x"] : ["-d"];
  // A second -f takes nested repositories too.
  const forces = command.options.filter(({ names }) => names.includes("-f")).map(() => "-f");
  const flags = ["-d", "-x", "-X"].filter((flag) => isGiven(command, flag));
  const patterns = valuesOf(command, "--exclude").map((word) => `--exclude=${textOf(word)}`);
  return [...forces, ...flags, ...patterns];
}

/** git quotes an odd name as C does. That differs from JSON only for rare control characters. */
function unquoted(name: string): string {
  const text: string | undefined = name.startsWith('"') ? attempt(() => JSON.parse(name)) : name;
  if (text === undefined) throw new Obstacle("git lists a name that cannot be read");
  return text;
}

/** In another commit, a file that is ignored now may be merely untracked. */
function checkSameFilesAreIgnored(scene: Scene): void {
  for (const { checksOut } of scene.earlier) {
    if (!checksOut || checksOut.text === "HEAD") continue;
    const commit = commitAfter(scene, checksOut);
    const question = ["diff-tree", "-r", "HEAD", commit ?? "", "--", "*.gitignore"];
    if (!commit || scene.repository.ask(question) !== "")
      throw earlierStepChanges("what is ignored");
  }
}
