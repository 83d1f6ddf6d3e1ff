import { runs } from "@codex-kit/hooks/shell";
import { allCommands } from "../commands.js";
import { checkOptions } from "../options.js";
import type { PolicyOptions, Rule } from "../rule.js";

const DEFAULT_REASON = "If it is needed, ask the user to run it.";

/**
 * Denies a command, in any spelling and behind any wrapper. It also denies a command that a
 * run-time word could turn into this one, such as `terraform $ACTION`.
 *
 * @param name A program and any subcommands.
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
      const answers = allCommands(call).map((command) => runs(command, name, ...options));
      if (answers.includes("yes")) return `This project forbids \`${subject}\`. ${reason}`;
      if (!answers.includes("unknown")) return undefined;
      return `This may run \`${subject}\`, which this project forbids. ${reason}`;
    },
  };
}

/** Throws for a name or an option that `runs` refuses, so that the build fails and not each call. */
export function checkQuestion(name: string, options: string[]): void {
  runs({ commands: [], opaque: [] }, name, ...options);
}
