export type { Certainty, Opaque, ParsedShell, ShellCommand, ShellWord } from "../types.js";
