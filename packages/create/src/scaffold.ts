import { join, resolve } from "node:path";
import { isInside, realPathOf } from "@codex-kit/protocol/internal";
import { bundleMarks } from "./bundle-marks.js";
import {
  chooseFolder,
  chooseTheRest,
  mayAsk,
  parseFlags,
  type ScaffoldOptions,
} from "./choices.js";
import { chooseDependencies, withoutOverrides } from "./dependencies.js";
import { install } from "./install/install.js";
import { newProgress, PROGRESS_FILE, unfinishedChoices } from "./install/progress.js";
import { layOut } from "./layout.js";
import { allSteps, listedFrom } from "./next-steps.js";
import { toolingFor } from "./package-manager.js";
import { relativePath } from "./paths.js";
import { type Project, projectFiles } from "./project-files.js";
import { print, printable } from "./terminal.js";
import { appendAllOrNothing } from "./write.js";

/** A new project. */
export interface Scaffolded {
  /** The project's folder, as an absolute path. */
  dir: string;
  /** The files that this call wrote inside `dir`, relative to it. */
  files: string[];
  /** What was made and what to run next, for the user. */
  message: string;
}

/** What writing a project did. */
interface Written {
  files: string[];
  summary: string[];
}

/**
 * Writes a project of hooks with their tests. It installs nothing unless `install` is set.
 *
 * @throws {ScaffoldError} On a bad option, a folder that is not empty, a cancelled prompt or a
 * failed step of `install`.
 */
export async function scaffold(options: ScaffoldOptions = {}): Promise<Scaffolded> {
  const givenCwd = resolve(options.cwd ?? ".");
  const given = parseFlags(options, givenCwd);
  const namedDir = given.dir ?? (await chooseFolder(givenCwd, mayAsk(options)));
  // The project's scripts start in its real folder, so its paths are worked out from there.
  const dir = realPathOf(namedDir);
  const cwd = realPathOf(givenCwd);
  const unfinished = options.install ? unfinishedChoices(dir, given) : undefined;
  const choices = unfinished ?? (await chooseTheRest(dir, given, mayAsk(options)));
  const project: Project = { ...choices, ...(await toolingFor(dir)), layout: layOut(choices) };

  let written: Written = { files: [], summary: [`Going on with ${relativePath(cwd, dir)}.`] };
  if (!unfinished) written = await writeProject(project, options, cwd);
  const { files, summary } = written;

  if (options.install) {
    print(...summary);
    return { dir: namedDir, files, message: printable(await install(project, cwd)) };
  }
  const steps = listedFrom(cwd, dir, allSteps(project.layout, project.manager));
  return { dir: namedDir, files, message: printable([...summary, "", "Next:", ...steps]) };
}

async function writeProject(
  project: Project,
  options: ScaffoldOptions,
  cwd: string,
): Promise<Written> {
  const { dir, events, layout, workspace } = project;
  let dependencies = chooseDependencies(options.from && resolve(cwd, options.from));
  if (workspace) dependencies = await withoutOverrides(dependencies);

  const files = projectFiles(project, dependencies);
  const contents = new Map(
    Object.entries(files).map(([name, content]) => [join(dir, name), content]),
  );
  const marks = bundleMarks(dir, layout, { isScaffold: true });
  for (const [path, addition] of marks) contents.set(path, addition);
  const pathsInside = [...contents.keys()].filter((path) => isInside(path, dir));
  if (options.install) contents.set(join(dir, PROGRESS_FILE), newProgress(project));
  appendAllOrNothing(contents);

  const shown = (path: string): string => relativePath(cwd, resolve(dir, path));
  const summary = [
    `Made ${shown(dir)} with ${events.join(", ")}. It builds into ${shown(layout.output)}.`,
  ];
  if (workspace) {
    summary.push(`It is a member of the ${project.manager} workspace, and shares its lock file.`);
  }
  if (marks.size > 0) {
    summary.push(`Marked the bundles as generated in ${[...marks.keys()].map(shown).join(", ")}.`);
  }
  return { files: pathsInside.map((path) => relativePath(dir, path)).sort(), summary };
}
