// The package managers of other languages, and tools that run a command in a project's environment.
import { known } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";
import { mentioning } from "./effects.js";
import {
  codeFromStdin,
  configCommand,
  type Family,
  opensShell,
  runsAddress,
  withoutFiles,
} from "./family.js";
import { onlyAsksVersion } from "./interpreters.js";
import { withoutVersion } from "./node-packages.js";
import { unwrap, type Wrapper, wrapper } from "./wrapper.js";

const UV = `directory= project= config-file= cache-dir= color= p|python= q|quiet v|verbose offline
  n|no-cache no-config no-progress native-tls preview managed-python no-managed-python
  no-python-downloads V|version`;
const UV_RUN = `${UV} w|with= with-editable= with-requirements= from= extra= all-extras no-extra=
  group= no-group= only-group= all-groups no-default-groups dev no-dev only-dev package=
  all-packages frozen locked no-sync isolated active exact no-project no-editable env-file=
  no-env-file m|module s|script index= default-index= i|index-url= extra-index-url= f|find-links=
  no-index U|upgrade refresh reinstall prerelease= resolution= exclude-newer= no-build-isolation`;

export const ENVIRONMENTS: Family = {
  uv,
  uvx: uvTool,
  "pip|pip3": () => ({
    options: "python= cache-dir= log= proxy= q|quiet v|verbose V|version",
    hasGlobalOptions: true,
    readOnly: onlyAsksVersion,
    subcommands: {
      "install download wheel": {
        options: "r|requirement= c|constraint= e|editable= t|target= i|index-url= U|upgrade user",
      },
      config: configCommand(),
      "uninstall list show freeze check index cache": withoutFiles("y|yes"),
    },
  }),
  poetry: () => ({
    options: "C|directory= P|project= q|quiet v|verbose n|no-interaction no-ansi V|version",
    hasGlobalOptions: true,
    folders: (call) => call.values("--directory"),
    subcommands: {
      run: wrapper(),
      shell: { actions: opensShell },
      "add remove install update lock show": withoutFiles(),
    },
  }),
  "bundle|bundler": () => ({
    subcommands: {
      "exec|e|ex|exe": wrapper({ options: "keep-file-descriptors gemfile=" }),
      "add remove install update show info": withoutFiles(),
    },
  }),
  pipx: () => withRunner("run", { options: "spec= python= no-cache", programOf: withoutVersion }),
  "pipenv pdm hatch rye pixi devbox": () => ({
    subcommands: {
      ...withRunner("run").subcommands,
      shell: { actions: (call) => (call.operands.length > 0 ? [] : opensShell(call)) },
    },
  }),
  "rbenv pyenv nodenv asdf cabal stack composer": () => withRunner("exec"),
  "conda mamba micromamba": () =>
    withRunner("run", {
      options: "n|name= p|prefix= cwd= no-capture-output live-stream",
      folder: (call) => call.value("--cwd"),
    }),
  volta: () => withRunner("run", { options: "node= npm= pnpm= yarn= env=" }),
  fnm: () => withRunner("exec", { options: "using=" }),
  rustup: () => withRunner("run", { options: "install", skips: 1 }),
  direnv: () => withRunner("exec", { skips: 1 }),
  "mise|rtx": () => ({ subcommands: { "exec|x": afterDashes("c|command= C|cd= j|jobs= E|env=") } }),
  op: () => ({
    subcommands: {
      run: afterDashes("command="),
      read: {
        options: "o|out-file=",
        actions: (call) => (call.has("--out-file") ? [] : [{ kind: "prints-credential" }]),
      },
    },
  }),
  "doppler infisical dotenvx": () => ({ subcommands: { run: afterDashes("command=") } }),
  "aws-vault": () => ({ subcommands: { exec: afterDashes("") } }),
  dotenv: () => afterDashes("e= v="),
  "cross-env": () => wrapper({ takesAssignments: true, hasMoreOptions: true }),
  nix: () => ({
    subcommands: {
      "develop shell": {
        runs: runInNix,
        actions: (call) => (runInNix(call).length > 0 ? [] : opensShell(call)),
      },
    },
  }),
  "nix-shell": () => ({
    options: "run|command=",
    actions: (call) => (call.has("--run") ? [] : opensShell(call)),
    runs: (call) => call.values("--run").map((script) => ({ script })),
  }),
};

/** A program of which one subcommand runs a command. */
function withRunner(name: string, description: Wrapper = {}): CommandRecord {
  return { subcommands: { [name]: wrapper({ ...description, hasMoreOptions: true }) } };
}

/** A program that runs all that follows `--`, or the code given as `--command`. */
function afterDashes(options: string): CommandRecord {
  return {
    options,
    // An option such as `-e .env` hands a file's variables to the command.
    effects: ({ args }) => {
      const dashes = args.findIndex(({ text }) => text === "--");
      return mentioning(dashes === -1 ? args : args.slice(0, dashes));
    },
    runs: ({ args, value }) => {
      const dashes = args.findIndex(({ text }) => text === "--");
      const folder = value("--cd");
      if (dashes !== -1) return [{ words: args.slice(dashes + 1), folder }];
      const script = value("--command");
      return script ? [{ script, folder }] : [{ suspects: args }];
    },
  };
}

function runInNix({ args }: Invocation): NestedCommand[] {
  const option = args.findIndex(({ text }) => text === "-c" || text === "--command");
  return option === -1 ? [] : [{ words: args.slice(option + 1) }];
}

function uvTool(): CommandRecord {
  return wrapper({
    options: UV_RUN,
    programOf: withoutVersion,
    folder: (call) => call.value("--directory"),
    hasMoreOptions: true,
  });
}

/** `uv run` takes a Python script as well as a program. */
function runByUv(call: Invocation, run: Wrapper): NestedCommand[] {
  return unwrap(call, run).map((nested) => {
    const isScript = nested.words?.[0]?.text.endsWith(".py");
    return isScript ? { ...nested, words: [known("python"), ...(nested.words ?? [])] } : nested;
  });
}

function uv(): CommandRecord {
  const run: Wrapper = { options: UV_RUN, folder: (call) => call.value("--directory") };
  return {
    options: UV,
    hasGlobalOptions: true,
    folders: (call) => call.values("--directory"),
    readOnly: onlyAsksVersion,
    subcommands: {
      run: {
        ...wrapper(run),
        actions: runsAddress,
        runs: (call) =>
          call.operands[0]?.text === "-" ? codeFromStdin("python") : runByUv(call, run),
        effects: (call) => mentioning(call.values("--env-file")),
      },
      tool: { subcommands: { run: uvTool(), "install uninstall upgrade list": withoutFiles() } },
      "add remove sync lock tree venv pip python init build publish export": { options: UV_RUN },
    },
  };
}
