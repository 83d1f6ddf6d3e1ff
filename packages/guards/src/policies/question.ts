// Checks the command that a policy is about, so that a mistake in it fails the build.
import { runs } from "@codex-kit/hooks/shell";
import { show } from "../options.js";

/** The program and the subcommands in a name such as `git push`. */
export function wordsOf(name: string): string[] {
  return name.trim().split(/\s+/);
}

/** The name as `runs` takes it. A command is known without its folder, so `./deploy.sh` loses that. */
export function checkedName(name: string, flags: string[]): string {
  if (typeof name !== "string") throw new TypeError(`Expected a command, but got ${show(name)}.`);
  runs({ commands: [], opaque: [] }, name, ...flags);

  const [programs = "", ...subcommands] = wordsOf(name);
  if (programs.includes("=")) {
    throw new TypeError(
      `${show(name)} starts with a variable. Give that to forbid as { env: { NAME: "value" } }.`,
    );
  }
  const names = programs.split("|").map((program) => program.slice(program.lastIndexOf("/") + 1));
  const alternatives = [...names, ...subcommands.flatMap((word) => word.split("|"))];
  if (/[&;<>*$`'"(),]/.test(name) || alternatives.includes("")) {
    throw new TypeError(
      `Expected one command, such as "helm uninstall|delete", but got ${show(name)}. A name cannot hold a pipe, a redirection, a quote, a variable or a wildcard.`,
    );
  }
  const wildcard = flags.find((flag) => /^[^=]*\*/.test(flag));
  if (wildcard !== undefined) {
    throw new TypeError(
      `A star can stand only in a flag's value, as in "--context=prod*", but got ${show(wildcard)}.`,
    );
  }
  return [names.join("|"), ...subcommands].join(" ");
}
