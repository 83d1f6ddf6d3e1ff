import type { AnalysedCommand } from "@codex-kit/hooks/files";
import { runs, type ShellWord } from "@codex-kit/hooks/shell";
import { allCommands, isNamedAsOptions, wordsOf } from "../commands.js";
import { checkOptions, show } from "../options.js";
import type { PolicyOptions, Rule } from "../rule.js";

const DEFAULT_REASON = "If it is needed, ask the user to run it.";

/**
 * Denies a command, in any known spelling and behind any wrapper. It also denies a command that a
 * run-time word could turn into this one, such as `terraform $ACTION`. A run-time operand, as in
 * `git push origin "$BRANCH"`, is not taken for a forbidden option, and is recorded as unchecked.
 *
 * @param name A program and any subcommands. Each may list several names, joined with `|`.
 * @param rest Options that must all be given, as `runs` takes them, and then the policy's own.
 * @example
 * forbid("terraform destroy");
 * forbid("git commit", "--no-verify", { reason: "Fix what the checks report." });
 */
export function forbid(name: string, ...rest: string[] | [...string[], PolicyOptions]): Rule {
  const given: (string | PolicyOptions)[] = rest;
  const options = given.filter((item) => typeof item === "string");
  const policy = given.find((item) => typeof item !== "string") ?? {};
  checkOptions("forbid", policy, { reason: "any", id: "any" });
  checkQuestion(name, options);
  const subject = [name, ...options].join(" ");
  const { id = `forbid:${subject}`, reason = DEFAULT_REASON } = policy;

  return {
    id,
    check(call) {
      const commands = allCommands(call).filter((command) => !onlyAsksForHelp(command, name));
      const answers = commands.map((command) => runs(command, name, ...options));
      if (answers.includes("yes")) return `This project forbids \`${subject}\`. ${reason}`;
      const doubtful = commands.filter((_, index) => answers[index] === "unknown");
      if (doubtful.length === 0) return undefined;
      if (doubtful.every((command) => onlyOperandsAreInDoubt(command, name, options))) {
        return {
          unchecked: `An argument that is only known at run time could make this \`${subject}\`.`,
        };
      }
      return `This may run \`${subject}\`, which this project forbids. ${reason}`;
    },
  };
}

/** Only the bare form counts, since the `--help` of `sudo ls --help` is not sudo's. */
function onlyAsksForHelp({ args }: AnalysedCommand, name: string): boolean {
  return args.length === wordsOf(name).length && args.at(-1)?.text === "--help";
}

/** Whether the command has run-time words, and nothing in it hints at one of the options. */
function onlyOperandsAreInDoubt(
  command: AnalysedCommand,
  name: string,
  options: string[],
): boolean {
  if (runs(command, name) !== "yes" || command.args.every(({ known }) => known)) return false;
  const spellings = options.flatMap((option) => option.split("|"));
  return !command.args.some((word) => hintsAtOption(word, spellings));
}

function hintsAtOption(word: ShellWord, spellings: string[]): boolean {
  const { text, known } = word;
  if (!known && isNamedAsOptions(word)) return true;
  // As in `${CI:+--force}`.
  if (!known && text.split(/[^\w-]/).some((part) => spellings.includes(part))) return true;
  // What is written of an option's name may be the start of a forbidden one, as in `--$NAME`.
  const start = known ? text : (text.split(/[$`]/)[0] ?? "");
  if (!start.startsWith("-") || (known && /^--?$/.test(text))) return false;
  return spellings.some((spelling) => spelling.startsWith(start.split("=")[0] ?? ""));
}

/** Throws for a name or an option that `runs` refuses, so that the build fails and not each call. */
export function checkQuestion(name: string, options: string[]): void {
  runs({ commands: [], opaque: [] }, name, ...options);
  // No command has such a name, so the policy would never deny anything.
  const hasShellSyntax = /[&;<>*]/.test(name);
  const alternatives = wordsOf(name).flatMap((word) => word.split("|"));
  if (hasShellSyntax || alternatives.includes("")) {
    throw new TypeError(
      `Expected one command, such as "helm uninstall|delete", but got ${show(name)}. A name cannot hold a pipe, a redirection or a wildcard.`,
    );
  }
}
