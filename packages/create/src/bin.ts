#!/usr/bin/env node
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { ScaffoldError, scaffold } from "./index.js";

const HELP = `Usage: create-codex-hooks [DIR] [flags]

  --hooks A,B        The events to write hooks for (default: PreToolUse)
  -o, --output PATH  The hooks.json to build into (default: that of the target)
  --target TARGET    project (this repository, the default), user or plugin
  --from DIR         Depend on the tarballs in DIR, from \`npm run pack\`
  -y, --yes          Take the defaults, and ask nothing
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
      yes: { type: "boolean", short: "y" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean", short: "v" },
    },
  });
  if (values.help) return HELP;
  if (values.version) return createRequire(import.meta.url)("../package.json").version;
  if (positionals.length > 1) {
    throw new ScaffoldError(
      `Expected one folder, but got ${JSON.stringify(positionals)}. With \`npm create\`, put -- before the flags.`,
    );
  }
  return (await scaffold({ ...values, hooks: values.hooks?.join(), dir: positionals[0] })).message;
}

try {
  console.log(await main());
} catch (error) {
  // Bad flags and refusals of the file system have a code.
  if (!(error instanceof ScaffoldError || (error instanceof Error && "code" in error))) throw error;
  console.error(`${error.message.replace(/\p{Cc}/gu, " ")}\nSee create-codex-hooks --help.`);
  process.exitCode = 1;
}
