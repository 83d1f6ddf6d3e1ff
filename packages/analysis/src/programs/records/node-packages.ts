// The package managers and package runners of JavaScript.

import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import { findSubcommand } from "../interpret.js";
import { parseOptions } from "../options.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";
import {
  codeFromStdin,
  configCommand,
  type Family,
  storesArguments,
  withoutFiles,
} from "./family.js";
import { onlyAsksVersion } from "./interpreters.js";
import { runsNamedScript, runsScript } from "./package-scripts.js";
import { hasAnywhere } from "./subcommands.js";
import { always, unwrap, type Wrapper, wrapper } from "./wrapper.js";

const NPM = `C|prefix= w|workspace= ws|workspaces registry= userconfig= cache= loglevel= g|global
  s|silent q|quiet y|yes no no-install offline prefer-offline prefer-online ignore-scripts
  ignore-existing include-workspace-root if-present f|force dry-run json legacy-peer-deps
  D|save-dev P|save-prod O|save-optional E|save-exact S|save no-save omit= include= tag= access=
  otp= node-options= v|version`;
const PNPM = `C|dir= F|filter= r|recursive w|workspace-root s|silent c|shell-mode g|global parallel
  stream reporter= package= D|save-dev P|prod E|save-exact f|force frozen-lockfile offline
  if-present v|version`;
const BUN = `cwd= F|filter= b|bun silent e|eval= p|print= r|preload= env-file= c|config? watch hot
  g|global d|D|dev f|force v|version`;

export const NODE_PACKAGES: Family = {
  npm,
  npx: () => wrapper(npmExec()),
  pnpm: () => withScriptsAsCommands(pnpm()),
  pnpx: () => wrapper({ options: PNPM, programOf: withoutVersion }),
  "yarn|yarnpkg": () => withScriptsAsCommands(yarn()),
  bun: () => withScriptsAsCommands(bun()),
  bunx: bunExec,
  corepack: () => ({
    optionsComeFirst: true,
    runs: ({ operands: [first, ...rest] }) => {
      const isManager = first && /^(npm|npx|pnpm|pnpx|yarn|yarnpkg)(@|$)/.test(first.text);
      return isManager ? [{ words: [withoutVersion(first), ...rest] }] : [];
    },
  }),
};

/** The command of a package that is given by its script, or that is not named after it. */
export function commandOfPackage({ text }: ShellWord): ShellWord | undefined {
  if (/(^|\/)@codex-kit\/cli(@[^/]*|\/dist\/bin\.js)?$/.test(text)) return known("codex-kit");
  if (/^npm:[\w-]+(@|$)/.test(text)) return withoutVersion(known(text.slice("npm:".length)));
  const name = /(?:^|\/)node_modules\/([\w-]+)\/(?:\w+\/)?(?:cli|index|bin)\.[cm]?js$/.exec(
    text,
  )?.[1];
  return name === undefined ? undefined : known(name);
}

/** `prettier@3` runs `prettier`. */
export function withoutVersion(word: ShellWord): ShellWord {
  const command = commandOfPackage(word);
  if (command) return command;
  const end = word.known ? word.text.slice(1).search(/@|==/) : -1;
  return end === -1 ? word : known(word.text.slice(0, end + 1));
}

/** The folder for a command, which is not known if one of these options is given. */
function movedBy(...names: string[]): Wrapper["folder"] {
  return (call) => {
    const isMoved = hasAnywhere(call, ...names) || call.parent?.hasUnlistedOption;
    return isMoved ? "unknown" : undefined;
  };
}

/** A script of the project may pass its arguments on to any program. */
function projectScript(options: string, name?: string): CommandRecord {
  const actions = name === undefined ? runsNamedScript : runsScript(name);
  return { options, actions, runs: ({ args }) => [{ suspects: args }] };
}

/** The `actionFolders` of a package manager, which takes these options on either side of `run`. */
function packageFolders(
  notation: string,
  ...folderOptions: string[]
): CommandRecord["actionFolders"] {
  return ({ args }) =>
    parseOptions(args, notation).options.flatMap(({ names, value }) => {
      return value && names.some((name) => folderOptions.includes(name)) ? [value] : [];
    });
}

/** For a package manager that takes any word which is none of its subcommands for a script's name. */
function withScriptsAsCommands(record: CommandRecord): CommandRecord {
  return {
    ...record,
    actions: (call) =>
      findSubcommand(record, call.operands[0]?.text ?? "") ? [] : runsNamedScript(call),
  };
}

function npmExec(): Wrapper {
  return {
    options: `${NPM} p|package= c|call= bun`,
    scriptOption: "--call",
    programOf: withoutVersion,
    folder: movedBy("--workspace", "--workspaces", "--prefix"),
  };
}

/** npm reads its own options up to a `--`, even after the name of the command. */
function runNpmExec(call: Invocation): NestedCommand[] {
  return unwrap(call, npmExec()).map((nested) => {
    const { words } = nested;
    if (!words || call.args.at(-words.length - 1)?.text === "--") return nested;
    const dashes = words.findIndex(({ text }) => text === "--");
    const own = dashes === -1 ? words : words.slice(0, dashes);
    const isMoved = own.some(({ text }) => /^(-w$|--workspace)/.test(text));
    return {
      words: words.filter((_, index) => index !== dashes),
      folder: isMoved ? "unknown" : nested.folder,
    };
  });
}

function npm(): CommandRecord {
  return {
    options: NPM,
    hasGlobalOptions: true,
    actionFolders: packageFolders(NPM, "--prefix", "--workspace"),
    readOnly: onlyAsksVersion,
    subcommands: {
      "exec|x": { ...wrapper(npmExec()), runs: runNpmExec },
      "run|run-script|rum|urn": projectScript(NPM),
      "test|t|tst": projectScript(NPM, "test"),
      start: projectScript(NPM, "start"),
      stop: projectScript(NPM, "stop"),
      restart: projectScript(NPM, "restart"),
      "install|i|add|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall": { options: NPM },
      "ci|clean-install|ic|install-clean link|ln publish|pu|pub|publ|publi|publis pack": {
        options: NPM,
      },
      "install-test|it": {
        options: NPM,
        runs: ({ args }) => [
          { words: [known("npm"), known("install"), ...args] },
          { words: [known("npm"), known("test")] },
        ],
      },
      "uninstall|remove|rm|r|un|unlink update|up|upgrade|udpate": withoutFiles(NPM),
      "ls|list|ll|la view|info|show|v search|find|s|se explain|why outdated": withoutFiles(NPM),
      "config|c": configCommand(NPM),
      set: { ...withoutFiles(NPM), actions: storesArguments },
      "audit cache dedupe|ddp prune rebuild|rb version unpublish": withoutFiles(NPM),
      "deprecate dist-tag owner pkg help docs whoami root prefix": withoutFiles(NPM),
    },
  };
}

// Even for `--version`, pnpm and yarn may fetch and run the release that a project asks for.
function pnpm(): CommandRecord {
  const exec: Wrapper = {
    options: PNPM,
    joins: (call) => hasAnywhere(call, "--shell-mode"),
    folder: movedBy("--dir", "--filter", "--recursive", "--workspace-root"),
  };
  return {
    options: PNPM,
    hasGlobalOptions: true,
    actionFolders: packageFolders(PNPM, "--dir", "--filter"),
    subcommands: {
      exec: wrapper(exec),
      dlx: wrapper({ ...exec, programOf: withoutVersion }),
      "run|run-script": projectScript(PNPM),
      "test|t|tst": projectScript(PNPM, "test"),
      start: projectScript(PNPM, "start"),
      "install|i add link|ln publish pack": { options: PNPM },
      "remove|rm|uninstall|un update|up|upgrade list|ls|ll why outdated": withoutFiles(PNPM),
      "config|c": configCommand(PNPM),
      "audit store prune rebuild|rb view|info": withoutFiles(PNPM),
    },
  };
}

function yarn(): CommandRecord {
  const options = "cwd= s|silent D|dev E|exact frozen-lockfile immutable v|version";
  const folder = movedBy("--cwd");
  const inWorkspace = (words: ShellWord[]): NestedCommand[] =>
    words.length > 0 ? [{ words: [known("yarn"), ...words], folder: "unknown" }] : [];
  return {
    options,
    hasGlobalOptions: true,
    actionFolders: packageFolders(options, "--cwd"),
    subcommands: {
      exec: wrapper({ joins: always, folder }),
      dlx: wrapper({ options: "p|package= q|quiet", programOf: withoutVersion, folder }),
      workspace: { optionsComeFirst: true, runs: (call) => inWorkspace(call.operands.slice(1)) },
      workspaces: {
        subcommands: {
          foreach: {
            options: "from= j|jobs= include= exclude= since?",
            optionsComeFirst: true,
            runs: (call) => inWorkspace(call.operands),
          },
        },
      },
      run: projectScript(options),
      test: projectScript(options, "test"),
      start: projectScript(options, "start"),
      "install add link publish pack": { options },
      config: configCommand(options),
      "remove up upgrade why info list outdated audit cache": withoutFiles(options),
    },
  };
}

function bunExec(): CommandRecord {
  return wrapper({
    options: "b|bun p|package= y|yes no-install silent verbose",
    programOf: withoutVersion,
    folder: movedBy("--cwd", "--filter"),
  });
}

function bun(): CommandRecord {
  return {
    options: BUN,
    hasGlobalOptions: true,
    actionFolders: packageFolders(BUN, "--cwd", "--filter"),
    readOnly: onlyAsksVersion,
    runs: (call) => {
      const [file] = call.operands;
      const language = "javascript";
      if (file && /\.[cm]?[jt]s$/.test(file.text))
        return [{ file, language }, { suspects: call.operands }];
      return call.values("-e", "-p").map((script) => ({ script, language }));
    },
    subcommands: {
      x: bunExec(),
      exec: wrapper({ joins: always, hasMoreOptions: true }),
      run: {
        options: BUN,
        actions: runsNamedScript,
        runs: ({ args, operands }) =>
          operands[0]?.text === "-"
            ? codeFromStdin("javascript")
            : [{ file: operands[0], language: "javascript" }, { suspects: args }],
      },
      "install|i add|a link publish test build": { options: BUN },
      "remove|rm update outdated pm why info audit": withoutFiles(BUN),
    },
  };
}
