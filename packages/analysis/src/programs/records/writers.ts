// Programs that make, copy, move and delete files, or change their modes.

import type { ShellWord } from "../../model/types.js";
import { globPieces, known, wordFrom } from "../../model/words.js";
import { appliesPatch } from "../patcher.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { exposesFiles } from "./credentials.js";
import {
  type Details,
  deleting,
  editing,
  hiddenOption,
  mayBeOption,
  reading,
  writing,
} from "./effects.js";
import type { Family } from "./family.js";
import { removingUntracked } from "./git/listings.js";
import { patch } from "./patches.js";
import { sed } from "./sed.js";

const COPYING = `t|target-directory= T|no-target-directory S|suffix= f|force i|interactive v|verbose
  b backup? strip-trailing-slashes`;

export const WRITERS: Family = {
  rm: () => ({
    options: `r|R|recursive f|force d|dir v|verbose i I interactive? no-preserve-root preserve-root?
      one-file-system`,
    implies: { "-i": "--interactive", "-I": "--interactive" },
    effects: removeEffects,
    actions: removingUntracked,
  }),
  unlink: () => ({ effects: (call) => deleting(call.operands), actions: removingUntracked }),
  rmdir: () => ({
    options: "p|parents v|verbose",
    effects: (call) => deleting(call.operands, { reach: "empty-folder" }),
  }),
  "rimraf del-cli": () => ({
    effects: (call) => deleting(call.operands.map(asOwnGlob), { recursive: true }),
    actions: removingUntracked,
  }),
  "srm trash|trash-put": () => ({
    effects: (call) => deleting(call.operands, { recursive: true }),
    actions: removingUntracked,
  }),
  cp: () => ({
    options: `${COPYING} r|R|recursive a|archive n|no-clobber l|link s|symbolic-link L|dereference
      P|no-dereference x|one-file-system p u parents preserve? no-preserve= sparse= reflink? update?`,
    implies: { "--archive": "--recursive", "-p": "--preserve", "-u": "--update" },
    effects: copyEffects,
  }),
  mv: () => ({
    options: `${COPYING} n|no-clobber u update? exchange`,
    implies: { "-u": "--update" },
    effects: moveEffects,
  }),
  ln: () => ({
    options: `${COPYING} s|symbolic n|h|no-dereference r|relative`,
    effects: (call) => {
      const linksHere = call.operands.length === 1 && !call.has("-t");
      const operands = linksHere ? [...call.operands, known("./")] : call.operands;
      return transfer(call, { how: "link" }, operands).writes;
    },
  }),
  install: () => ({
    options: `${COPYING} d|directory D g|group= m|mode= o|owner= s|strip strip-program= p|preserve-timestamps`,
    effects: (call) =>
      call.has("--directory") ? writing(call.operands, { how: "folder" }) : copyEffects(call),
  }),
  mkdir: () => ({
    options: "p|parents m|mode= v|verbose",
    effects: (call) => writing(call.operands, { how: "folder" }),
  }),
  mkfifo: () => ({ options: "m|mode=", effects: (call) => writing(call.operands) }),
  touch: () => ({
    options: "c|no-create h|no-dereference d|date= r|reference= t= time= A=",
    effects: (call) => writing(call.operands, { how: "touch" }),
  }),
  truncate: () => ({
    options: "c|no-create s|size= r|reference=",
    effects: (call) => writing(call.operands, { reach: "erases" }),
  }),
  "tee sponge": () => ({
    options: "a|append i|ignore-interrupts p output-error?",
    effects: ({ operands, stdin, has }) =>
      writing(operands, { how: has("--append") ? "append" : undefined, text: stdin.text }),
    prints: (call) => call.stdin.text,
  }),
  shred: () => ({
    options: "f|force n|iterations= s|size= u remove? z|zero v|verbose x|exact random-source=",
    implies: { "-u": "--remove" },
    effects: ({ operands, has }) => [
      ...writing(operands, { reach: "erases" }),
      ...(has("-u", "--remove") ? deleting(operands) : []),
    ],
  }),
  sed,
  "ed ex": () => ({
    options: "s p|prompt= c= cmd= u= S= t=",
    runs: ({ args }) => [{ suspects: args }],
    effects: ({ operands }) => editing(operands.filter(({ text }) => !/^[+-]/.test(text))),
    actions: exposesFiles,
  }),
  mogrify,
  "magick gm": () => ({ subcommands: { mogrify: mogrify() } }),
  patch,
  chmod,
  "chown chgrp": () => ({
    options: "R|recursive c|changes f|silent|quiet v|verbose h|no-dereference reference= from=",
    effects: (call) => permissionEffects(call, !call.has("--reference")),
  }),
  "chflags chattr": () => ({
    options: "R|recursive",
    effects: (call) =>
      permissionEffects(call, !call.args.some(({ text }) => /^-[aiu]+$/.test(text))),
  }),
  setfacl: () => ({
    options: "R|recursive m|modify= x|remove= M|modify-file= X|remove-file= set=",
    effects: (call) => permissionEffects(call, false),
  }),
  "apply_patch|applypatch": () => appliesPatch(0),
};

function removeEffects(call: Invocation): ProgramEffect[] {
  if (call.has("--help", "--version")) return [];
  const recursive = call.has("--recursive");
  const effects = deleting(call.operands, { recursive });
  const option = recursive ? undefined : hiddenOption(call);
  if (!option) return effects;
  // The run-time word may be -r.
  const named = call.operands.filter((word) => !mayBeOption(word));
  return [...effects, ...deleting(named, { recursive: true, doubt: "option" })];
}

interface Transfer {
  sources: ShellWord[];
  writes: ProgramEffect[];
}

/** Sorts the operands of a program that takes `source… destination`, as `cp` does. */
function transfer(call: Invocation, details: Details, operands = call.operands): Transfer {
  const folder = call.value("--target-directory");
  const destination = folder ?? operands.at(-1);
  const sources = folder ? operands : operands.slice(0, -1);
  if (!destination || (sources.length === 0 && destination.known)) return { sources, writes: [] };

  let placement: ProgramEffect["placement"];
  if (folder || sources.length > 1 || destination.text.endsWith("/")) placement = "inside";
  if (call.has("--parents")) placement = "paths";
  if (call.has("--no-target-directory")) placement = "onto";
  // One word that splits may hold the sources as well.
  if (sources.length === 0)
    return { sources: [destination], writes: writing(destination, details) };
  return { sources, writes: writing(destination, { sources, placement, ...details }) };
}

function copyEffects(call: Invocation): ProgramEffect[] {
  const recursive = call.has("--recursive", "--archive");
  const { sources, writes } = transfer(call, { recursive });
  const effects = [...reading(sources, { recursive }), ...writes];
  // On BSD, a source that ends in a slash stands for what the folder holds.
  const emptied = sources.filter(({ text }) => text.endsWith("/"));
  const [write] = writes;
  if (!recursive || !write || emptied.length === 0 || write.placement === "onto") return effects;
  return [...effects, { ...write, sources: emptied, placement: "onto", covers: "some" }];
}

export function moveEffects(call: Invocation, operands = call.operands): ProgramEffect[] {
  const details: Details = { how: "move" };
  const { sources, writes } = transfer(call, details, operands);
  return [...deleting(sources, details), ...writes];
}

/** It has hundreds of options, so any other word is taken for an image, even an option's value. */
function mogrify(): CommandRecord {
  return {
    effects: ({ args }) => {
      const words = args.filter(({ text }) => !/^[+-]/.test(text));
      const folder = args.find((_, index) => args[index - 1]?.text === "-path");
      if (!folder) return editing(words.map(asOwnGlob));
      const sources = words.filter((word) => word !== folder);
      return [...reading(sources), ...writing(folder, { sources, placement: "inside" })];
    },
  };
}

function chmod(): CommandRecord {
  return {
    options: "R|recursive c|changes f|silent|quiet v|verbose reference=",
    effects: (call) => {
      // A mode such as `-x` looks like an option.
      const hasDashedMode = call.args.some(({ text }) => /^-[rwxXst]+(,|$)/.test(text));
      return permissionEffects(call, !hasDashedMode && !call.has("--reference"));
    },
  };
}

function permissionEffects(call: Invocation, startsWithMode: boolean): ProgramEffect[] {
  const files = startsWithMode ? call.operands.slice(1) : call.operands;
  return writing(files, { how: "permissions", recursive: call.has("--recursive") });
}

/** For a program that expands a quoted glob itself. At its end, `**` deletes as much as `*`. */
function asOwnGlob(word: ShellWord): ShellWord {
  if (!word.known || !word.text.includes("*")) return word;
  return wordFrom(globPieces(word.text.replace(/\*\*(\/\*)?$/, "*")));
}
