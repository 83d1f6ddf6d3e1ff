// Cmdlets that write, copy, move and delete files.

import type { EffectManner, ShellWord } from "../../../model/types.js";
import { anyWord, known, piecesOf, wordFrom } from "../../../model/words.js";
import type { Invocation, ProgramEffect } from "../../../programs/types.js";
import {
  joinPaths,
  parentPath,
  resolvePath,
  searchedFiles,
  temporaryFile,
  withWildcards,
} from "../paths.js";
import { isListing, type ListingPiece, narrow } from "../values.js";
import {
  CONFIRMATION,
  FILTERS,
  forEachPath,
  hasPath,
  inputText,
  literalPaths,
  PATHS,
} from "./input.js";
import type { CmdletRecord, CmdletTable } from "./types.js";

function changer(
  parameters: string,
  positions: string,
  effects: CmdletRecord["effects"],
): CmdletRecord {
  return { parameters: `${parameters} ${CONFIRMATION}`, positions, effects };
}

/** The effects of a cmdlet that puts its input, or the value of `parameter`, into a file. */
function writes(parameter: string, manner?: EffectManner): CmdletRecord["effects"] {
  return (call) => {
    // `Tee-Object -Variable` names no file.
    if (!hasPath(call) && call.has("-Variable")) return [];
    const how = call.has("-Append") ? "append" : manner;
    const text = inputText(call, parameter);
    return forEachPath(call, (file) => [{ kind: "write", file, how, text }]);
  };
}

function changesInPlace(how?: EffectManner): CmdletRecord["effects"] {
  return (call) => forEachPath(call, (file) => [{ kind: "write", file, how }]);
}

function removes(call: Invocation): ProgramEffect[] {
  const recursive = call.has("-Recurse");
  return forEachPath(call, (path) =>
    [path, ...visibleContents(path)].map((file) => ({ kind: "delete", file, recursive })),
  );
}

/** To take everything but `.git` is to take at least what `folder/*` matches in Bash. */
function visibleContents(path: ShellWord): ShellWord[] {
  const [piece, other] = piecesOf(path) as ListingPiece[];
  if (!piece?.sparesOnlyDotNames || other) return [];
  return piece.folders.map((folder) => joinPaths([folder, withWildcards(known("*"), false)]));
}

function destinationOf(call: Invocation): ShellWord {
  const [given] = literalPaths(call, "-Destination");
  return given ?? (call.isUncertain ? anyWord("") : known("."));
}

/**
 * The reads of a copy or an archive. `folder\*` takes dot files too, but names none of them. So it
 * counts as reading each visible file for certain, and as a search through the rest.
 */
function readsOfSource(path: ShellWord, recursive: boolean): ProgramEffect[] {
  const contents = searchedFiles(path);
  if (contents === path) return [{ kind: "read", file: path, recursive }];
  const visible = piecesOf(path).map((piece) =>
    piece.kind === "glob" ? { ...piece, matchesHidden: false } : piece,
  );
  return [wordFrom(visible), contents].map((file) => ({ kind: "read", file, recursive }));
}

function copies(call: Invocation): ProgramEffect[] {
  const recursive = call.has("-Recurse");
  const destination = destinationOf(call);
  return forEachPath(call, (file) => [
    ...readsOfSource(file, recursive),
    { kind: "write", file: destination, sources: [file], recursive },
  ]);
}

function move(file: ShellWord, destination: ShellWord, placement?: "onto"): ProgramEffect[] {
  return [
    { kind: "delete", file, how: "move", recursive: true },
    { kind: "write", file: destination, how: "move", sources: [file], recursive: true, placement },
  ];
}

function moves(call: Invocation): ProgramEffect[] {
  const destination = destinationOf(call);
  return forEachPath(call, (file) => move(file, destination));
}

function renames(call: Invocation): ProgramEffect[] {
  const name = call.value("-NewName") ?? anyWord("");
  return forEachPath(call, (file) => {
    if (isListing(file)) return move(narrow(file), anyWord(name.text), "onto");
    const isPath = name.known && /[\\/]/.test(name.text);
    return move(file, isPath ? name : joinPaths([parentPath(file), name]), "onto");
  });
}

function newPaths(call: Invocation): ShellWord[] {
  const name = call.value("-Name");
  const paths = literalPaths(call, "-Path");
  if (!call.has("-Path")) return [name ?? anyWord("$_")];
  return name ? paths.map((path) => joinPaths([path, name])) : paths;
}

function creator(defaultType: string): CmdletRecord {
  const effects = (call: Invocation): ProgramEffect[] => {
    if (call.has("-WhatIf")) return [];
    const type = call.value("-ItemType")?.text ?? defaultType;
    const text = inputText(call, "-Value");
    return newPaths(call).map((file) => {
      if (/^d/i.test(type)) return { kind: "write", file, how: "folder", recursive: true };
      // A SymbolicLink, a Junction or a HardLink. PowerShell accepts any start of a type's name.
      if (/^[sjh]/i.test(type))
        return { kind: "write", file, how: "link", sources: [text], placement: "onto" };
      return { kind: "write", file, text };
    });
  };
  return {
    ...changer("Path= Name= ItemType|Type= Value|Target= Force Credential=", "Path", effects),
    output: (call, directory) => newPaths(call).map((path) => resolvePath(path, directory)),
  };
}

function archives(call: Invocation): ProgramEffect[] {
  const reads = forEachPath(call, (file) => readsOfSource(file, true));
  const archive = literalPaths(call, "-DestinationPath");
  return reads.length > 0
    ? [...reads, ...archive.map((file): ProgramEffect => ({ kind: "write", file }))]
    : [];
}

function extracts(call: Invocation): ProgramEffect[] {
  const [folder] = literalPaths(call, "-DestinationPath");
  return forEachPath(call, (file) => [
    { kind: "read", file },
    {
      kind: "write",
      file: folder ?? known("."),
      covers: "some",
      recursive: true,
      isImplied: !folder,
    },
  ]);
}

export function writingCmdlets(): CmdletTable {
  const items = `${PATHS} ${FILTERS} Credential=`;
  const content = `${items} Value= PassThru NoNewline Encoding= AsByteStream Stream=`;
  const output = "FilePath|Path= LiteralPath|PSPath|LP= InputObject= Encoding= Append";
  const exported = `${PATHS} InputObject= Force NoClobber|NoOverwrite Encoding=`;
  return {
    "Set-Content|sc": changer(content, "Path Value", writes("-Value")),
    "Add-Content|ac": changer(content, "Path Value", writes("-Value", "append")),
    "Clear-Content|clc": changer(`${items} Stream=`, "Path", changesInPlace()),
    "Out-File": changer(
      `${output} Force NoClobber|NoOverwrite Width= NoNewline`,
      "FilePath Encoding",
      writes("-InputObject"),
    ),
    "Tee-Object|tee": {
      parameters: `${output} Variable=`,
      positions: "FilePath",
      effects: writes("-InputObject"),
    },
    "Export-Csv|epcsv": changer(
      `${exported} Append Delimiter= UseCulture IncludeTypeInformation|ITI NoTypeInformation|NTI
      QuoteFields|QF= UseQuotes|UQ= NoHeader`,
      "Path Delimiter",
      writes("-InputObject"),
    ),
    "Export-Clixml": changer(`${exported} Depth=`, "Path", writes("-InputObject")),
    "New-Item|ni": creator("File"),
    "mkdir|md": creator("Directory"),
    "New-TemporaryFile": {
      effects: () => [{ kind: "write", file: temporaryFile() }],
      output: () => [temporaryFile()],
    },
    "Remove-Item|ri|rm|rmdir|del|erase|rd": changer(`${items} Recurse Stream=`, "Path", removes),
    "Copy-Item|cpi|cp|copy": changer(
      `${items} Destination= Container Recurse PassThru FromSession= ToSession=`,
      "Path Destination",
      copies,
    ),
    "Move-Item|mi|mv|move": changer(`${items} Destination= PassThru`, "Path Destination", moves),
    "Rename-Item|rni|ren": changer(
      `${PATHS} NewName= Force PassThru Credential=`,
      "Path NewName",
      renames,
    ),
    "Set-ItemProperty|sp": changer(
      `${items} Name|PSProperty= Value= InputObject= PassThru`,
      "Path Name Value",
      changesInPlace("permissions"),
    ),
    "Set-Acl": changer(
      `${items} AclObject= InputObject= Passthru`,
      "Path AclObject",
      changesInPlace("permissions"),
    ),
    "Compress-Archive": changer(
      `${PATHS} DestinationPath= CompressionLevel= Update Force PassThru`,
      "Path DestinationPath",
      archives,
    ),
    "Expand-Archive": changer(
      `${PATHS} DestinationPath= Force PassThru`,
      "Path DestinationPath",
      extracts,
    ),
  };
}
