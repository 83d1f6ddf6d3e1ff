// The .NET methods that touch files or build paths. Each is named as `type::method`, in lower case.
import type { WorkingDirectory } from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import { anyWord, concatenate, folderWord } from "../../model/words.js";
import type { ProgramEffect } from "../../programs/types.js";
import {
  currentFolder,
  environmentFolder,
  generatedName,
  isAbsolute,
  joinPaths,
  listing,
  parentPath,
  resolvePath,
  rootPath,
  specialFolder,
  temporaryFile,
} from "./paths.js";
import { contextOf, type Scope } from "./scope.js";
import { asWord, knownText, type Value } from "./values.js";

/** For each method of a file or a folder, the static method that does the same. */
const STATIC_FORMS: Record<string, string | undefined> = {
  delete: "io.directory::delete",
  copyto: "io.file::copy",
  moveto: "io.file::move",
  opentext: "io.file::opentext",
  openread: "io.file::openread",
  openwrite: "io.file::openwrite",
  createtext: "io.file::createtext",
  save: "io.file::create",
};

export function fileEffects(method: string, args: ShellWord[]): ProgramEffect[] | undefined {
  const [file = anyWord(""), second = anyWord(""), third] = args;
  const name = method
    .replace(/async$/, "")
    .replace(/^microsoft\.visualbasic\.fileio\.filesystem::/, "vb::");
  if (/^io\.(file::(read|openread|opentext)|streamreader::new)/.test(name))
    return [{ kind: "read", file }];
  if (name.startsWith("io.file::write")) return [{ kind: "write", file, text: second }];
  if (name.startsWith("io.file::append"))
    return [{ kind: "write", file, how: "append", text: args[1] }];
  if (/^io\.(file|directory)::set/.test(name)) return [{ kind: "write", file, how: "permissions" }];
  switch (name) {
    case "io.file::create":
    case "io.file::createtext":
    case "io.file::openwrite":
    case "io.streamwriter::new":
      return [{ kind: "write", file }];
    case "io.file::open":
    case "io.filestream::new": {
      const isForReading = third !== undefined && /(^|::)read\)?$/i.test(third.text);
      const read: ProgramEffect = { kind: "read", file };
      return isForReading ? [read] : [read, { kind: "write", file, how: "edit" }];
    }
    case "io.file::delete":
    case "vb::deletefile":
      return [{ kind: "delete", file }];
    case "io.directory::delete":
      return [{ kind: "delete", file, recursive: args.length > 1 && second.text !== "False" }];
    case "vb::deletedirectory":
      return [{ kind: "delete", file, recursive: true }];
    case "io.directory::createdirectory":
      return [{ kind: "write", file, how: "folder", recursive: true }];
    case "io.file::copy":
      return [
        { kind: "read", file },
        { kind: "write", file: second, sources: [file], placement: "onto" },
      ];
    case "io.file::move":
    case "io.file::replace":
    case "io.directory::move":
      return [
        { kind: "delete", file, how: "move", recursive: true },
        { kind: "write", file: second, how: "move", sources: [file], placement: "onto" },
      ];
    case "io.compression.zipfile::createfromdirectory":
      return [
        { kind: "read", file, recursive: true },
        { kind: "write", file: second },
      ];
    case "io.compression.zipfile::extracttodirectory":
      return [
        { kind: "read", file },
        { kind: "write", file: second, covers: "some", recursive: true },
      ];
    default:
      return undefined;
  }
}

/** The methods of a file or a folder, such as `(Get-Item a).Delete()`, and a document's `Save`. */
export function useFileMethod(owner: Value, name: string, args: Value[], scope: Scope): void {
  const words = args.map(asWord);
  const method = Object.hasOwn(STATIC_FORMS, name) ? STATIC_FORMS[name] : undefined;
  if (!method) return;
  const files = name === "save" ? words.slice(0, 1) : owner.items;
  const effects = files.flatMap((file) => fileEffects(method, [file, ...words]) ?? []);
  if (effects.length > 0) scope.trace.addEffects(effects, contextOf(scope));
}

/** The path that a method returns, if it is one that builds a path. */
export function pathResult(
  method: string,
  args: ShellWord[],
  directory: WorkingDirectory,
): ShellWord | undefined {
  const [first] = args;
  switch (method) {
    case "io.path::combine": {
      // A part that is absolute replaces those before it.
      const lastAbsolute = args.findLastIndex((part) => part.known && isAbsolute(part));
      return joinPaths(args.slice(Math.max(0, lastAbsolute)));
    }
    case "io.path::join":
      return joinPaths(args);
    case "io.path::getfullpath":
    case "io.fileinfo::new":
    case "io.directoryinfo::new":
      return first && resolvePath(first, directory);
    case "io.directory::getcurrentdirectory":
      return currentFolder(directory);
    case "io.directory::getfiles":
    case "io.directory::getdirectories":
    case "io.directory::getfilesystementries":
      return first && listing(resolvePath(first, directory), [], args.length > 1);
    case "io.path::getdirectoryname":
      return first && parentPath(first);
    case "io.directory::getparent":
      return first && parentPath(resolvePath(first, directory));
    case "io.path::getpathroot":
      return first && rootPath(first);
    case "io.path::gettemppath":
      return concatenate([folderWord("temporary", "$env:TEMP"), "\\"]);
    case "io.path::gettempfilename":
      return temporaryFile();
    case "io.path::getrandomfilename":
    case "guid::newguid":
      return generatedName("$(New-Guid)");
    case "environment::getenvironmentvariable":
      return environmentFolder(knownText({ items: args }) ?? "");
    case "environment::getfolderpath":
      return specialFolder(knownText({ items: args }) ?? "");
    default:
      return undefined;
  }
}
