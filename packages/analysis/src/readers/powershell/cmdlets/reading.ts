// Cmdlets that read files, list them, or work out paths.

import type { Command } from "../../../model/command.js";
import type { WorkingDirectory } from "../../../model/directory.js";
import type { ShellWord } from "../../../model/types.js";
import { known, piecesOf } from "../../../model/words.js";
import type { Invocation, ProgramEffect } from "../../../programs/types.js";
import {
  currentFolder,
  isFilePath,
  joinPaths,
  parentPath,
  resolvePath,
  searchedFiles,
  splitPath,
  withHome,
} from "../paths.js";
import { isListing, listsFolder, narrow } from "../values.js";
import {
  FILTERS,
  forEachPath,
  hasPath,
  listFiles,
  literalPaths,
  namedPaths,
  PATHS,
  pipedItems,
} from "./input.js";
import type { CmdletRecord, CmdletTable } from "./types.js";

/** Which files a listing holds is decided at run time, as it is for a search through a folder. */
function picked(file: ShellWord): ShellWord {
  return isListing(file) ? narrow(file) : file;
}

function readsPaths(call: Invocation): ProgramEffect[] {
  return forEachPath(call, (file) => [{ kind: "read", file: picked(file) }]);
}

function reader(parameters: string): CmdletRecord {
  return {
    parameters: `${PATHS} ${parameters}`,
    positions: "Path",
    effects: readsPaths,
    readOnly: true,
  };
}

function lister(parameters: string, output?: CmdletRecord["output"]): CmdletRecord {
  return {
    parameters: `${PATHS} ${parameters}`,
    positions: "Path",
    effects: () => [],
    readOnly: true,
    output,
  };
}

/** Whether the pipeline brings files, and not lines of text. */
function getsFiles(call: Invocation): boolean {
  const isFromGetItem = call.stdin.from.some(({ name }) => /^(get-item|gi)$/i.test(name));
  if (isFromGetItem) return true;
  const [previous] = call.stdin.from;
  return !(previous && printsNames(previous)) && (pipedItems(call)?.some(isListing) ?? false);
}

/** A file and its name are both held as a path, so only the stage that prints them tells which. */
function printsNames({ name, args }: Command): boolean {
  if (/^(foreach(-object)?|%)$/i.test(name))
    return /(name|path)\s*\}?$/i.test(args.at(-1)?.text ?? "");
  if (/^select(-object)?$/i.test(name)) return args.some(({ text }) => /^-exp/i.test(text));
  return (
    /^(get-childitem|gci|ls|dir)$/i.test(name) && args.some(({ text }) => /^-name$/i.test(text))
  );
}

function searches(call: Invocation): ProgramEffect[] {
  if (!hasPath(call) && !getsFiles(call) && !call.isUncertain) return [];
  return forEachPath(call, (file) => [
    { kind: "read", file: picked(searchedFiles(file)), how: "search" },
  ]);
}

function resolved(call: Invocation, directory: WorkingDirectory): ShellWord[] | undefined {
  const paths = hasPath(call) ? namedPaths(call) : (pipedItems(call) ?? []);
  return paths.length > 0 ? paths.map((path) => resolvePath(path, directory)) : undefined;
}

function children(call: Invocation, directory: WorkingDirectory): ShellWord[] | undefined {
  const piped = hasPath(call) ? undefined : pipedItems(call);
  if (call.isUncertain || piped?.some(isListing)) return undefined;
  const paths = hasPath(call) ? call.values("-Path", "-LiteralPath") : (piped ?? [known(".")]);
  if (!paths.every(isFilePath)) return undefined;
  const folders = paths.map((path) => resolvePath(withHome(path), directory));
  const files = listFiles(call, folders);
  const leadsToFiles = !call.has("-Name") || files.every((file) => listsFolder(file, directory));
  return leadsToFiles ? files : undefined;
}

function joined(call: Invocation): ShellWord[] | undefined {
  const rest = call.values("-ChildPath", "-AdditionalChildPath");
  const folders = literalPaths(call, "-Path");
  // Each of several folders would repeat all the other parts.
  return folders.length === 1 ? [joinPaths([...folders, ...rest])] : undefined;
}

function split(call: Invocation): ShellWord[] | undefined {
  const [path, another] = literalPaths(call, "-Path", "-LiteralPath");
  const wantsOtherPart = call.has(
    "-LeafBase",
    "-Extension",
    "-Qualifier",
    "-NoQualifier",
    "-IsAbsolute",
  );
  if (!path || another || wantsOtherPart || piecesOf(path).at(-1)?.kind === "unknown")
    return undefined;
  if (isListing(path)) return undefined;
  if (!call.has("-Leaf")) return [parentPath(path)];
  const name = splitPath(path)?.name;
  return name === undefined ? undefined : [known(name)];
}

export function readingCmdlets(): CmdletTable {
  return {
    "Get-Content|gc|cat|type": reader(`${FILTERS} ReadCount= TotalCount|First|Head= Tail|Last=
      Delimiter= Wait Raw Encoding= AsByteStream Stream=`),
    "Import-Csv|ipcsv": reader("Delimiter= UseCulture Header= Encoding="),
    "Import-Clixml": reader("IncludeTotalCount Skip= First="),
    "Import-PowerShellDataFile": reader("SkipLimitCheck"),
    "Format-Hex|fhx": {
      ...reader("InputObject= Encoding= Count= Offset= Raw"),
      effects: (call) => (hasPath(call) || getsFiles(call) ? readsPaths(call) : []),
    },
    "Select-String|sls": {
      parameters: `${PATHS} Pattern= InputObject= Culture= Raw SimpleMatch CaseSensitive Quiet List
        NoEmphasis Include= Exclude= NotMatch AllMatches Encoding= Context=`,
      positions: "Pattern Path",
      effects: searches,
      readOnly: true,
    },
    "Select-Xml": {
      ...reader("XPath= Xml|Node= Content= Namespace="),
      positions: "XPath Path",
      effects: searches,
    },
    "Get-ChildItem|gci|ls|dir": {
      ...lister(
        `${FILTERS} Recurse|s|r Depth= Name Attributes= FollowSymlink Directory|ad File|af
        Hidden|ah|h ReadOnly|ar System|as`,
        children,
      ),
      positions: "Path Filter",
    },
    "Get-Item|gi": lister(`${FILTERS} Stream=`, resolved),
    "Resolve-Path|rvpa": lister("Relative RelativeBasePath= Force Credential=", resolved),
    "Convert-Path|cvpa": lister("Force", resolved),
    "Get-FileHash": lister("InputStream= Algorithm="),
    "Split-Path": lister(
      "Qualifier NoQualifier Parent Leaf LeafBase Extension Resolve IsAbsolute Credential=",
      split,
    ),
    "Join-Path": {
      parameters: "Path|PSPath= ChildPath= AdditionalChildPath= Resolve Credential=",
      positions: "Path ChildPath AdditionalChildPath",
      readOnly: true,
      output: joined,
    },
    "Get-Location|gl|pwd": {
      readOnly: true,
      output: (_call, directory) => [currentFolder(directory)],
    },
    "Set-Location|sl|cd|chdir Push-Location|pushd": lister("PassThru StackName="),
  };
}
