import {
  folderOfCall,
  isInside,
  isRecord,
  isWindowsPath,
  projectRoot,
  shellOfCall,
  timeOfCall,
} from "@codex-kit/protocol/internal";
import type { Analysis, NamedFile } from "../model/types.js";
import { whyUnreadable } from "../readers/limits.js";
import { checkShell, traceLine } from "../readers/line.js";
import type { AnalyseOptions } from "../readers/options.js";
import { opaque } from "../readers/trace.js";
import { diskOf } from "./disk.js";
import { EffectCollector, type Provenance } from "./effects.js";
import { absolute } from "./paths.js";

/** The part of a tool event's input that the analysis needs. */
export interface CallInput {
  tool_name: string;
  tool_input: unknown;
  tool_response?: unknown;
  cwd: string;
  /** With these two, a command's `workdir` is found under a Codex that leaves it out of `cwd`. */
  tool_use_id?: string;
  transcript_path?: string | null;
}

/**
 * Works out what a `Bash` or `apply_patch` call would do: the commands that it runs, the files that
 * it reads, writes and deletes, and the text that it writes. It looks at the disk to follow links
 * and to match globs, but runs nothing. No call makes it throw: what it cannot read is `opaque`.
 *
 * @example
 * const call = analyse(input);
 * if (reads(call, ".env") === "yes" || changes(call, "db/migrations/**") !== "no") {
 *   throw new BlockError("Leave those files alone.");
 * }
 */
export function analyse(input: CallInput, options: AnalyseOptions = {}): Analysis {
  const { analysis } = analyseCall(input, options, "everything");
  const time = timeOfCall(input);
  if (time !== undefined) forgetYoungerFiles(analysis, time);
  return analysis;
}

/** For a call of the past: a file that is younger than the call did not exist when it was written. */
function forgetYoungerFiles(analysis: Analysis, callTime: number): void {
  const disk = diskOf(analysis);
  const commands = [...analysis.commands, ...analysis.suspected];
  for (const effect of [...analysis.effects, ...commands.flatMap(({ effects }) => effects)]) {
    const { kind, path } = effect;
    if (kind !== "write" || path === undefined) continue;
    if (disk.isYoungerThan(path, callTime)) effect.exists = false;
  }
}

/** With `"changes"`, it leaves out reads, mentions and suspected commands. */
export function analyseCall(
  input: CallInput,
  options: AnalyseOptions,
  wanted: "everything" | "changes",
): { analysis: Analysis; provenance: Map<NamedFile, Provenance> } {
  const analysis = emptyAnalysis(input, options);
  const disk = diskOf(analysis);
  analysis.roots = [
    ...new Set([...analysis.roots, ...analysis.roots.map((one) => disk.realPath(one))]),
  ];
  const collector = new EffectCollector(analysis, disk, wanted === "changes");
  const result = { analysis, provenance: collector.provenance };
  const { tool, shell } = analysis;
  if (tool !== "Bash" && tool !== "apply_patch") return result;

  const command = isRecord(input.tool_input) ? input.tool_input.command : undefined;
  if (typeof command !== "string") {
    analysis.opaque.push(opaque(tool, "it could not be read: its command is not a string"));
    return result;
  }

  try {
    if (tool === "apply_patch") {
      collector.addPatch(command, [analysis.cwd]);
      return result;
    }
    const followsSuspects = wanted === "everything";
    const trace = traceLine(command, { ...options, shell }, followsSuspects);
    const { commands, suspected, code } = trace;
    Object.assign(analysis, { line: command, commands, suspected, code, opaque: trace.opaque });
    analysis.assignments = trace.assignments.all;
    analysis.hasHarmlessSyntax = trace.hasHarmlessSyntax;
    for (const step of trace.steps) collector.addStep(step);
  } catch (error) {
    analysis.opaque.push(opaque(command, whyUnreadable(error)));
  }
  return result;
}

/** The analysis of a call, which may be one already. */
export function toAnalysis(call: CallInput | Analysis): Analysis {
  return "tool_name" in call ? analyse(call) : call;
}

function emptyAnalysis(input: CallInput, options: AnalyseOptions): Analysis {
  const { shell = shellOfCall(input) } = options;
  checkShell(shell);
  const cwd = absolute(typeof input.cwd === "string" ? folderOfCall(input) : ".");
  const root = options.root === undefined ? projectRoot() : absolute(options.root);

  const roots = [root];
  if (options.root === undefined && !isInside(cwd, root)) {
    // A path of another platform, as in a replay, cannot be searched for a project's root.
    const isSamePlatform = isWindowsPath(cwd) === isWindowsPath(root);
    roots.push(isSamePlatform ? projectRoot(cwd) : cwd);
  }
  return {
    tool: input.tool_name,
    line: "",
    shell,
    cwd,
    root,
    roots,
    ...foldersOfUser(cwd),
    commands: [],
    suspected: [],
    code: [],
    effects: [],
    actions: [],
    mentions: [],
    texts: [],
    hunks: [],
    assignments: [],
    links: [],
    hasHarmlessSyntax: false,
    opaque: [],
  };
}

function foldersOfUser(cwd: string): Pick<Analysis, "home" | "temporaryFolder"> {
  if (isWindowsPath(cwd) && process.platform !== "win32") {
    // The call was made on another machine, as in a replay, so Windows' usual folders stand in.
    const home = /^[a-z]:\\Users\\[^\\]+/i.exec(cwd)?.[0] ?? "C:\\Users\\user";
    return { home, temporaryFolder: `${home}\\AppData\\Local\\Temp` };
  }
  const os = process.getBuiltinModule("node:os");
  return { home: absolute(os.homedir()), temporaryFolder: absolute(os.tmpdir()) };
}
