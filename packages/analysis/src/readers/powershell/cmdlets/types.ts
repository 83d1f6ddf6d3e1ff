import type { WorkingDirectory } from "../../../model/directory.js";
import type { ShellWord } from "../../../model/types.js";
import type { CommandRecord, Invocation, Program } from "../../../programs/types.js";

/** What is known of a cmdlet. */
export interface CmdletRecord
  extends Pick<CommandRecord, "effects" | "actions" | "runs" | "readOnly"> {
  /**
   * Its own parameters, with spaces between them and `|` between the names of one. `=` marks one
   * that takes a value. If this is missing, any parameter is accepted.
   */
  parameters?: string;
  /** The parameters that values with no name go to, in order. */
  positions?: string;
  /** The objects that it prints, if they can be known. */
  output?: (call: Invocation, directory: WorkingDirectory) => ShellWord[] | undefined;
}

/** Records by name. `|` joins a cmdlet to its aliases, and spaces separate cmdlets that share a record. */
export type CmdletTable = Record<string, CmdletRecord>;

export type Cmdlet = Program & CmdletRecord;
