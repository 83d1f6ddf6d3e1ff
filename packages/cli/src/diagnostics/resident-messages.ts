import { OLDEST_RESIDENT_CODEX } from "@codex-kit/hooks/internal";
import { error, type Facts } from "./wording.js";

const UNDER_EACH_POLICY =
  'Under "block" that denies every call, and otherwise the call goes ahead.';
const HOOKS_FAIL = `Its hooks fail. ${UNDER_EACH_POLICY}`;

/** The words for the faults that `doctor` finds in resident hooks. */
export const RESIDENT_MESSAGES = {
  "codex-too-old": ({ version }: Facts<"version">) =>
    error(
      `This file has resident hooks, which need Codex ${OLDEST_RESIDENT_CODEX} or later, and this is ${version}.`,
      "This Codex starts no session where their server is required, and elsewhere goes on without them.",
      "Run `npm install -g @openai/codex@latest`. To keep this Codex, build with --no-resident.",
    ),
  "server-undeclared": ({ name, fix }: Facts<"name" | "fix">) =>
    error(`Resident hooks call the server ${name}, which is not declared.`, HOOKS_FAIL, fix),
  "server-not-in-worktree": ({ name, fix }: Facts<"name" | "fix">) =>
    error(
      `This worktree does not declare the server ${name}. Codex takes hooks from the main checkout, but config.toml from the worktree.`,
      "The resident hooks fail at every call, or are not loaded if the worktree has no .codex folder.",
      fix,
    ),
  "server-shadowed": ({ name, fix }: Facts<"name" | "fix">) =>
    error(
      `The name ${name} stands for another program than the server that was built.`,
      "The resident hooks stay trusted, but another program answers for them, so their denies are lost.",
      fix,
    ),
  "server-disabled": ({ name, state, fix }: Facts<"name" | "state" | "fix">) =>
    error(
      `The server ${name} ${state}.`,
      `A hook that Codex may not call fails. ${UNDER_EACH_POLICY}`,
      fix,
    ),
  "server-not-required": ({ name, fix }: Facts<"name" | "fix">) =>
    error(
      `The server ${name} lacks \`required = true\`.`,
      "If it cannot start, or Codex is too old for it, Codex goes on without its hooks.",
      fix,
    ),
  "server-cannot-start": (facts: Facts<"name" | "reason" | "fix"> & { isRequired: boolean }) =>
    error(
      `The server ${facts.name} cannot start: ${facts.reason}.`,
      facts.isRequired ? "It is required, so Codex starts no session here." : HOOKS_FAIL,
      facts.fix,
    ),
  "bundle-not-reviewed": ({ path, fix }: Facts<"path" | "fix">) =>
    error(
      `${path} does not have the digest that the hook's entry names.`,
      `The server refuses to load it, so the hook fails. ${UNDER_EACH_POLICY}`,
      fix,
    ),
  "probe-server-failed": ({ name, fault, fix }: Facts<"name" | "fault" | "fix">) =>
    error(
      `The server ${name} did not start: ${fault}`,
      "Codex starts no session without a server that is required.",
      fix,
    ),
};
