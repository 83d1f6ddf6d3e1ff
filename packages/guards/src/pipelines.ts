// Finds the commands that print a word which comes at run time, as `ls` does in `rm $(ls)`, in
// `ls | xargs rm`, and in a loop over its output.

import { producersOf } from "@codex-kit/analysis/internal";
import type { AnalysedCommand, NamedFile } from "@codex-kit/hooks/files";
import type { ShellWord } from "@codex-kit/hooks/shell";
import { lineOf, programOf } from "./commands.js";

/** A longer pipeline picks its files with more care than the rules can follow. */
const MAX_STAGES = 5;

/** A pipeline starts at one of these, even if it stands in a loop that is fed by another pipe. */
const IGNORES_STDIN = /^(ls|git)$/;

/** The stages of the pipeline whose output is this word or file name, from first to last. */
export function pipelineBehind(subject: ShellWord | NamedFile): AnalysedCommand[] {
  const stages: AnalysedCommand[] = [];
  let stage = producersOf(subject).at(-1);
  while (stage) {
    if (stages.length === MAX_STAGES) return [];
    stages.unshift(stage);
    stage = IGNORES_STDIN.test(programOf(stage)) ? undefined : stage.stdin.from.at(-1);
  }
  return stages;
}

/** A pipeline as one text. The bars inside arguments are removed, so that each bar is a pipe. */
export function lineOfPipeline(stages: AnalysedCommand[]): string {
  return stages.map((stage) => lineOf(stage).replaceAll("|", "")).join(" | ");
}
