// Programs that pack, unpack and compress files.
import type { ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { concatenate, known } from "../../model/words.js";
import { optionTable, parseOptions } from "../options.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import {
  deleting,
  HERE,
  inFolder,
  mentioning,
  operandsBefore,
  possibleWrites,
  reading,
  SOME_INSIDE,
  valuesAfter,
  writing,
  writingOutput,
} from "./effects.js";
import { type Family, secretsIn } from "./family.js";

const TAR = `c|create x|extract|get t|list r|append u|update f|file= C|directory|cd= T|files-from=
  X|exclude-from=< exclude= exclude-vcs exclude-vcs-ignores strip-components= transform|xform=
  owner= group= mode= mtime= H|format=
  b|blocking-factor= I|use-compress-program= to-command= checkpoint-action= O|to-stdout P|absolute-names remove-files
  g|listed-incremental=> index-file=> volno-file=> add-file=< group-map=< owner-map=< checkpoint?
  F|info-script|new-volume-script= L|tape-length= V|label= K|starting-file= N|newer|after-date=
  newer-mtime= exclude-ignore= exclude-ignore-recursive= exclude-tag= exclude-tag-all=
  exclude-tag-under= hole-detection= level= sparse sparse-version= sort= xattrs xattrs-exclude=
  xattrs-include= rmt-command= rsh-command= record-size= pax-option= suffix= quote-chars=
  no-quote-chars= quoting-style= warning= z|gzip j|bzip2 J|xz v|verbose`;

export const ARCHIVERS: Family = {
  "tar|bsdtar": () => ({
    options: TAR,
    parse: (args) => parseOptions(withDashes(args), TAR),
    runs: (call) => {
      const actions = valuesAfter("exec=", call.values("--checkpoint-action"));
      const helpers = [...call.values("--to-command", "-I"), ...actions];
      return helpers.map((command) => ({ suspects: [command] }));
    },
    effects: (call) => [...tarEffects(call), ...possibleWrites(call, [])],
    actions: tarActions,
  }),
  zip: () => ({
    options: "r|recurse-paths m|move d|delete P|password= b= n= t= x|exclude i|include",
    effects: zipEffects,
    actions: zipActions,
  }),
  unzip: () => ({
    options: "d= P= x l t v Z p c o n q j",
    secrets: secretsIn("-P"),
    effects: (call) => {
      if (call.has("-l", "-t", "-v", "-Z")) return [];
      const [archive, ...members] = operandsBefore(/^-x$/, call);
      const unpacked = call.has("-p", "-c") ? [] : unpacking(members, call.value("-d"));
      return [...reading(archive), ...unpacked];
    },
  }),
  "7z|7za|7zz": () => ({
    options: "o? p? x? i? t? m?",
    secrets: secretsIn("-p"),
    actions: (call) => {
      const [action, , ...files] = call.operands;
      if (action?.text !== "a" && action?.text !== "u") return [];
      const patterns = call.values("-x").map(({ text }) => text.replace(/^r?[0-]?!/, ""));
      return [{ kind: "packs", files, exclusions: { patterns, syntax: "'-xr!NAME'" } }];
    },
    effects: (call) => {
      const [action, archive, ...files] = call.operands;
      switch (action?.text) {
        case "a":
        case "u":
          return [...writing(archive), ...reading(files, { recursive: true })];
        case "x":
        case "e":
          return [...reading(archive), ...unpacking(files, call.value("-o"))];
        case "l":
        case "t":
          return [];
        default:
          return mentioning(archive);
      }
    },
  }),
  "gzip pigz": () => compressor(".gz", false),
  gunzip: () => compressor(".gz", true),
  bzip2: () => compressor(".bz2", false),
  bunzip2: () => compressor(".bz2", true),
  xz: () => compressor(".xz", false),
  unxz: () => compressor(".xz", true),
};

/** In `tar czf out.tgz src`, the first word holds options whose values follow it in order. */
function withDashes(args: ShellWord[]): ShellWord[] {
  const [first, ...rest] = args;
  if (!first?.known || !/^[a-zA-Z]{1,20}$/.test(first.text)) return args;
  const options = [...first.text].flatMap((letter) => {
    const takesValue = optionTable(TAR).get(`-${letter}`)?.value === "required";
    return [known(`-${letter}`), ...(takesValue ? rest.splice(0, 1) : [])];
  });
  return [...options, ...rest];
}

function tarEffects(call: Invocation): ProgramEffect[] {
  const archive = call.value("--file");
  const folder = call.value("--directory");
  if (call.has("--extract")) {
    const keepsNames = !call.has("--strip-components", "--transform");
    const unpacked = call.has("--to-stdout")
      ? []
      : unpacking(keepsNames ? call.operands : [], folder);
    return [...reading(archive), ...unpacked];
  }
  if (!call.has("--create", "--append", "--update"))
    return call.has("--list") ? [] : mentioning(archive);

  const members = membersToPack(call);
  return [
    ...reading([...members, ...call.values("--files-from")], { recursive: true }),
    ...writingOutput(archive),
    ...(call.has("--remove-files") ? deleting(members, { recursive: true }) : []),
  ];
}

function tarActions(call: Invocation): ProgramAction[] {
  if (!call.has("--create", "--append", "--update")) return [];
  const exclusions = {
    patterns: call.values("--exclude").map(({ text }) => text),
    lists: call.values("--exclude-from").map(({ text }) => text),
    usesGitignore: call.has("--exclude-vcs-ignores"),
    syntax: "--exclude=NAME",
  };
  return [{ kind: "packs", files: membersToPack(call), exclusions }];
}

/** Each `-C` applies to the members that come after it. */
function membersToPack(call: Invocation): ShellWord[] {
  const folders = new Set(call.values("--directory"));
  const operands = new Set(call.operands);
  const members: ShellWord[] = [];
  // An attached value is not among the arguments, and is taken to come first.
  const given = new Set(call.args);
  let folder = [...folders].find((word) => !given.has(word));
  for (const word of call.args) {
    // Each `-C` is relative to the one before. Joining very many of them would take quadratic time.
    if (folders.has(word)) folder = folders.size > 10 ? word : inFolder(folder, word);
    if (operands.has(word)) members.push(inFolder(folder, word));
  }
  return members;
}

/** Unpacking writes the members that are named, or else any file in the folder. */
function unpacking(members: ShellWord[], folder: ShellWord | undefined): ProgramEffect[] {
  const areNamed = members.length > 0 && !members.some(({ text }) => /[*?[]/.test(text));
  if (areNamed) return writing(members.map((member) => inFolder(folder, member)));
  return writing(folder ?? HERE, { ...SOME_INSIDE, isImplied: !folder });
}

function zipEffects(call: Invocation): ProgramEffect[] {
  const [archive, ...files] = operandsBefore(/^(-[xi]|--(ex|in)clude)$/, call);
  if (call.has("--delete")) return writing(archive, { how: "edit" });
  const recursive = call.has("--recurse-paths");
  return [
    ...reading(files, { recursive }),
    ...writingOutput(archive),
    ...(call.has("--move") ? deleting(files, { recursive }) : []),
  ];
}

function zipActions(call: Invocation): ProgramAction[] {
  if (!call.has("--recurse-paths") || call.has("--include")) return [];
  const before = operandsBefore(/^(-x|--exclude)$/, call);
  const patterns = call.operands.slice(before.length).map(({ text }) => text);
  return [
    { kind: "packs", files: before.slice(1), exclusions: { patterns, syntax: "-x '*NAME'" } },
  ];
}

/** A program that replaces each file with a compressed one, or the other way round. */
function compressor(extension: string, decompresses: boolean): CommandRecord {
  return {
    options:
      "c|stdout|to-stdout d|decompress k|keep l|list t|test r|recursive S|suffix= T|threads=",
    effects: (call) => {
      if (call.has("--list", "--test")) return [];
      const files = call.operands.filter(({ text }) => text !== "-");
      if (call.has("--stdout")) return reading(files);
      if (call.has("--recursive")) return writing(files, { recursive: true, covers: "some" });

      const results = files.flatMap((file) => {
        if (!decompresses && !call.has("--decompress")) return [concatenate([file, extension])];
        const isPlain = file.known && file.text.endsWith(extension);
        return isPlain ? [known(file.text.slice(0, -extension.length))] : [];
      });
      return [
        ...reading(files),
        ...writing(results),
        ...(call.has("--keep") ? [] : deleting(files)),
      ];
    },
  };
}
