import { dirname } from "node:path";
import { confirm } from "../../confirm.js";
import { UserError } from "../../errors.js";
import { print } from "../../terminal.js";
import { type CodexOptions, CodexUnavailable, withCodex } from "../doctor/ask-codex.js";
import { trust } from "../trust/command.js";

const LAST_STEP = "Codex runs a new or changed guard only once you trust it:";

/** Asks on a terminal, and elsewhere names the step. A no is not a failure of `init`. */
export async function offerTrust(options: CodexOptions, root: string | undefined): Promise<void> {
  if (!process.stdin.isTTY) {
    const project = root === undefined ? "" : " trust the project when `codex` asks, and";
    print(`${LAST_STEP}${project} run \`codex-kit trust\`.`);
    return;
  }
  try {
    if (root !== undefined) await offerProjectTrust(options, root);
    await trust(options);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const install = error instanceof CodexUnavailable ? " use /hooks in Codex, or" : "";
    print(error.message, `${LAST_STEP}${install} run \`codex-kit trust\`.`);
  }
}

/** This is the question that Codex asks when it first starts in a folder. */
function offerProjectTrust(options: CodexOptions, root: string): Promise<void> {
  return withCodex(options, async ({ untrustedFolders }, server) => {
    if (!untrustedFolders.some((folder) => dirname(folder) === root)) return;
    print(
      "Codex loads a project's hooks, and all else in its .codex, only if you trust the project.",
    );
    if (!(await confirm("Trust this project? [y/N] "))) return;
    await server.trustProject(root);
  });
}
