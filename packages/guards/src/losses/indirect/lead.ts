import type { Supplement } from "@codex-kit/analysis/internal";
import type { Analysis, Command } from "@codex-kit/hooks/files";

/** What a command has been found to stand for. */
export interface Lead {
  command: Command;
  supplement: Supplement;
  /** Whether it counts, given the call as it reads with it. Default: it does. */
  matters?(call: Analysis): boolean;
}

/** A command that may stand for more than it shows, and the way to find out. */
export interface LookUp {
  command: Command;
  find(): Omit<Lead, "command"> | undefined;
}
