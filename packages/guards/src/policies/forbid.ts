import { checkOptions } from "../options.js";
import type { PolicyOptions, Rule } from "../rule.js";
import { forbidCommand } from "./forbid-command.js";
import { forbidTools, isToolName } from "./forbid-tools.js";
import type { Surroundings } from "./surroundings.js";

/** What narrows a `forbid`. */
export interface ForbidOptions extends PolicyOptions, Surroundings {
  /** For MCP tools: those that pass all the same. */
  except?: string | readonly string[];
}

const DEFAULT_REASON = "If it is needed, ask the user.";

/**
 * Denies a command, in any known spelling and behind any wrapper, or denies MCP tools. It also denies
 * a command that a run-time word could turn into this one, such as `terraform $ACTION`. A run-time
 * operand, as in `git push origin "$BRANCH"`, is not taken for a forbidden option, and is recorded
 * as unchecked.
 *
 * @param name - A program and any subcommands, each of which may list several names joined with `|`.
 * Or the name of an MCP tool, in which `*` stands for any text.
 * @param rest - Options that must all be given, as `runs` takes them, and then the policy's own.
 * @example
 * forbid("git commit", "--no-verify", { reason: "Fix what the checks report." });
 * forbid("kubectl", "--context=prod*");
 * forbid("psql", { env: { PGHOST: "prod*" } });
 * forbid("terraform apply", { in: "infra/prod/**" });
 * forbid("mcp__github__*", { except: ["mcp__github__get_*"] });
 */
export function forbid(name: string, ...rest: string[] | [...string[], ForbidOptions]): Rule {
  const given: (string | ForbidOptions)[] = rest;
  const flags = given.filter((item) => typeof item === "string");
  const options = given.find((item) => typeof item !== "string") ?? {};
  const { id = `forbid:${[name, ...flags].join(" ")}`, reason = DEFAULT_REASON } = options;

  if (isToolName(name)) {
    checkOptions("forbid of an MCP tool", options, { reason: "any", id: "any", except: "any" });
    if (flags.length > 0) {
      throw new TypeError(
        `An MCP tool has no flags, so ${id} would never match. Write a rule to judge its arguments.`,
      );
    }
    return { id, check: forbidTools(name, [options.except ?? []].flat(), reason) };
  }
  checkOptions("forbid of a command", options, { reason: "any", id: "any", env: "any", in: "any" });
  const check = forbidCommand(name, flags, options, reason);
  return { id, check, variables: Object.keys(options.env ?? {}) };
}
