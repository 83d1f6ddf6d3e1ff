// Formatters, linters that can fix what they find, and build tools.
import type { ShellWord } from "../../model/types.js";
import { globPieces, wordFrom } from "../../model/words.js";
import { parseOptions } from "../options.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { editing, HERE, possibleWrites, reading, SOME_INSIDE, writing } from "./effects.js";
import { codeFromStdin, type Family, runsAddress, withoutFiles } from "./family.js";
import { onlyAsksVersion } from "./interpreters.js";

const CHECKING = "check diff config= exclude=";

export const TOOLCHAINS: Family = {
  prettier: () =>
    printsUnless(
      "--write",
      `w|write c|check l|list-different config= ignore-path= parser= plugin= log-level=
        print-width= tab-width= trailing-comma= end-of-line= stdin-filepath=`,
    ),
  "gofmt goimports gofumpt": () => printsUnless("-w", "w l|list-different d s r= -local="),
  shfmt: () => printsUnless("--write", "w|write l|list-different d i|indent= -ln= -ci -bn -sr"),
  "clang-format": () => printsUnless("-i", "i n|dry-run|check style|-style="),
  "autopep8 yapf": () => printsUnless("--in-place", "i|in-place max-line-length= style="),
  sd: () => ({
    options: "p|preview F|fixed-strings s|string-mode f|flags= n|max-replacements=",
    effects: (call) => (call.has("--preview") ? reading : editing)(call.operands.slice(2)),
  }),
  "eslint stylelint oxlint markdownlint": () =>
    fixesWith(
      "fix c|config= ext= f|format= rule= ignore-path= ignore-pattern= max-warnings=",
      "--fix",
    ),
  rubocop: () =>
    fixesWith("a|autocorrect A|autocorrect-all x c|config= only= except=", "-a", "-A", "-x"),
  biome: () => ({
    subcommands: {
      "check format lint ci": fixesWith(
        "write|fix|apply apply-unsafe config-path=",
        "--write",
        "--apply-unsafe",
      ),
    },
  }),
  black: () => formats(`${CHECKING} l|line-length= t|target-version= include=`),
  isort: () => formats("c|check|check-only diff profile= l|line-length= s|skip="),
  rustfmt: () => formats(`${CHECKING} edition= config-path= emit=`),
  ruff: () => ({
    options: "config=",
    subcommands: {
      format: formats(`${CHECKING} line-length= target-version=`),
      check: fixesWith(
        `${CHECKING} fix fix-only select= ignore= extend-select= output-format=`,
        "--fix",
        "--fix-only",
      ),
    },
  }),
  cargo,
  go: () => ({
    options: "C=",
    folders: (call) => call.values("-C"),
    subcommands: {
      fmt: { effects: () => writing(HERE, { ...SOME_INSIDE, names: ["*.go"] }) },
      build: {
        options: "o= -tags= -ldflags= -mod= -gcflags=",
        effects: (call) => writing(call.value("-o")),
      },
      "get install mod list doc vet env version clean": withoutFiles(),
    },
  }),
  deno: () => ({
    options: "v|version",
    readOnly: onlyAsksVersion,
    actions: runsAddress,
    subcommands: {
      fmt: formats(CHECKING),
      eval: {
        runs: ({ operands }) =>
          operands.slice(0, 1).map((script) => ({ script, language: "javascript" })),
      },
      run: {
        optionsComeFirst: true,
        actions: runsAddress,
        runs: ({ operands }) =>
          operands[0]?.text === "-"
            ? codeFromStdin("javascript")
            : [{ file: operands[0], language: "javascript" }, { suspects: operands }],
      },
    },
  }),
};

/** These programs expand a quoted glob themselves. */
function withGlobs(word: ShellWord): ShellWord {
  if (!word.known || !word.text.includes("*")) return word;
  // A list in braces is taken as any text.
  return wordFrom(globPieces(word.text.replace(/\{[^{}/]{0,200}\}/g, "*")));
}

/** A formatter edits the files that it is given, and those of its language in a folder. */
function formatting({ operands }: Invocation): ProgramEffect[] {
  if (operands.length === 0) return writing(HERE, { ...SOME_INSIDE, how: "edit" });
  const files = operands.filter(({ text }) => text !== "-").map(withGlobs);
  return writing(files, { how: "edit", recursive: true, covers: "some" });
}

/** A formatter that prints its result unless it is given `option`. */
function printsUnless(option: string, options: string): CommandRecord {
  return {
    options,
    effects: (call) => {
      if (call.has(option)) return formatting(call);
      const files = call.operands.map(withGlobs);
      const printed = call.has("--check", "--list-different") ? [] : files;
      return [...reading(printed), ...possibleWrites(call, files)];
    },
  };
}

/** A linter that changes files only with one of the options in `fixing`. */
function fixesWith(options: string, ...fixing: string[]): CommandRecord {
  return {
    options: `${options} o|output-file|out=`,
    effects: (call) => {
      const report = writing(call.value("--output-file"));
      if (call.has(...fixing)) return [...formatting(call), ...report];
      return [...possibleWrites(call, call.operands.map(withGlobs)), ...report];
    },
  };
}

/** A formatter that changes files unless it is asked only to check them. */
function formats(options: string): CommandRecord {
  return {
    options: `${options} version help`,
    effects: (call) =>
      call.has("--check", "--diff", "--version", "--help") ? [] : formatting(call),
  };
}

function cargo(): CommandRecord {
  const options = "C= Z= config= color= q|quiet v|verbose locked offline frozen V|version";
  const building = `${options} p|package= F|features= manifest-path= target= r|release workspace`;
  const rustFiles = (): ProgramEffect[] =>
    writing(HERE, { ...SOME_INSIDE, how: "edit", names: ["*.rs"] });
  return {
    options,
    hasGlobalOptions: true,
    // A toolchain such as `+nightly` may come first.
    parse: (args, optionsComeFirst) => {
      const rest = args[0]?.text.startsWith("+") ? args.slice(1) : args;
      return parseOptions(rest, options, optionsComeFirst);
    },
    folders: (call) => call.values("-C"),
    subcommands: {
      fmt: {
        effects: ({ args }) => (args.some(({ text }) => text === "--check") ? [] : rustFiles()),
      },
      fix: { effects: rustFiles },
      clippy: {
        options: `${building} fix`,
        effects: (call) => (call.has("--fix") ? rustFiles() : []),
      },
      "run|r": { options: building, runs: ({ operands }) => [{ suspects: operands }] },
      "build|b check|c test|t bench doc|d clean publish": withoutFiles(`${building} n|dry-run`),
      "add remove|rm install uninstall update search tree metadata": withoutFiles(building),
    },
  };
}
