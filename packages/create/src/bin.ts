#!/usr/bin/env node
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { ScaffoldError, StepError } from "./errors.js";
import { scaffold } from "./scaffold.js";
import { upgrade } from "./upgrade.js";

const HELP = `Usage: create-codex-hooks [DIR] [flags]

  --hooks A,B        The events to write hooks for (default: PreToolUse)
  -o, --output PATH  The hooks.json to build into (default: that of the target)
  --target TARGET    project (this repository, the default), user or plugin
  --from DIR         Depend on the tarballs in DIR, from \`npm run pack\`
  --install          Also install, build and try the guard; then offer to trust it
  --upgrade          Move the project in DIR to this version, and keep its hooks
  -y, --yes          Take the defaults without asking; this never grants trust
  -h, --help
  -v, --version`;

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      hooks: { type: "string", multiple: true },
      output: { type: "string", short: "o" },
      target: { type: "string" },
      from: { type: "string" },
      install: { type: "boolean" },
      upgrade: { type: "boolean" },
      yes: { type: "boolean", short: "y" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean", short: "v" },
    },
  });
  if (values.help) return HELP;
  if (values.version) return createRequire(import.meta.url)("../package.json").version;
  if (positionals.length > 1) {
    throw new ScaffoldError(
      `Expected one folder, but got ${JSON.stringify(positionals)}. Quote a name that has spaces.`,
    );
  }
  if (values.upgrade) {
    if (values.hooks || values.output || values.target) {
      throw new ScaffoldError(
        "--upgrade keeps a project's hooks and output, so it takes only --from and --install.",
      );
    }
    return upgrade({ dir: positionals[0] ?? ".", from: values.from, install: values.install });
  }
  const { message } = await scaffold({
    ...values,
    hooks: values.hooks?.join(),
    dir: positionals[0],
  });
  return message;
}

/** Node's errors for a bad flag and for a refusal of the file system have a code. Our bugs have none. */
function isUsersToFix(error: unknown): error is Error {
  return error instanceof ScaffoldError || (error instanceof Error && "code" in error);
}

try {
  console.log(await main());
} catch (error) {
  if (!isUsersToFix(error)) throw error;
  console.error(error.message.replace(/\p{Cc}/gu, " "));
  if (!(error instanceof StepError)) console.error("See create-codex-hooks --help.");
  process.exitCode = 1;
}
