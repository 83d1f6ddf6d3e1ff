// Where the decision log lies. It is a folder of numbered files, of which only the last one grows.
import { fs, paths } from "@codex-kit/protocol/internal";
import { stateFolder } from "../state/folder.js";

const FILE_NAME = /^decisions-(\d+)\.jsonl$/;
const MEANS_OFF = /^(off|0|false|no)$/i;
const STARTS_AT_HOME = /^~(?:[\\/]|$)/;

/**
 * The folder of the decision log: the one that `CODEX_KIT_DECISIONS` names, or else
 * `codex-kit/decisions` in the Codex home. Undefined if that variable turns the log off.
 */
export function decisionLogFolder(): string | undefined {
  const setting = process.env.CODEX_KIT_DECISIONS?.trim();
  if (!setting) return stateFolder("decisions");
  if (MEANS_OFF.test(setting)) return undefined;
  // No shell expands ~ in a CI workflow's variables. Left as it is, it would make a folder named
  // "~", which is dangerous to delete.
  if (STARTS_AT_HOME.test(setting)) {
    return paths.join(process.getBuiltinModule("node:os").homedir(), setting.slice(1));
  }
  return paths.resolve(setting);
}

/** The numbers of the log's files, oldest first. */
export function fileNumbersIn(folder: string): number[] {
  const numbers: number[] = [];
  for (const name of fs.readdirSync(folder)) {
    const number = Number(FILE_NAME.exec(name)?.[1]);
    // A name that we would not have written, such as decisions-1.jsonl, is someone else's file.
    if (Number.isSafeInteger(number + 1) && name === fileName(number)) numbers.push(number);
  }
  return numbers.sort((first, second) => first - second);
}

export function logFile(folder: string, number: number): string {
  return paths.join(folder, fileName(number));
}

function fileName(number: number): string {
  return `decisions-${String(number).padStart(6, "0")}.jsonl`;
}
