// Finds the record of a program by its name.

import type { ShellWord } from "../model/types.js";
import { patcherOf } from "./patcher.js";
import { ARCHIVERS } from "./records/archivers.js";
import { findBuiltin } from "./records/builtins.js";
import { INFRASTRUCTURE } from "./records/clouds/infrastructure.js";
import { KUBERNETES } from "./records/clouds/kubernetes.js";
import { PROVIDERS } from "./records/clouds/providers.js";
import { CODE_HOSTS } from "./records/code-hosts.js";
import { CODEX } from "./records/codex.js";
import { CONTAINERS } from "./records/containers.js";
import { CREDENTIALS } from "./records/credentials.js";
import { DATABASE_CLIENTS } from "./records/databases/clients.js";
import { FRAMEWORKS } from "./records/databases/frameworks.js";
import { DISKS } from "./records/disks.js";
import { ENVIRONMENTS } from "./records/environments.js";
import type { Family } from "./records/family.js";
import { FILTERS } from "./records/filters.js";
import { dashedGitCommand, GIT } from "./records/git/index.js";
import { INTERPRETERS } from "./records/interpreters.js";
import { LAUNCHERS } from "./records/launchers.js";
import { NODE_PACKAGES } from "./records/node-packages.js";
import { PATH_PRINTERS } from "./records/path-printers.js";
import { PRINTERS } from "./records/printers.js";
import { QUERIES } from "./records/queries.js";
import { SEARCHERS } from "./records/searchers.js";
import { SHELLS } from "./records/shells.js";
import { TOOLCHAINS } from "./records/toolchains.js";
import { TRANSFERS } from "./records/transfers.js";
import { VOLUMES } from "./records/volumes.js";
import { WINDOWS_SHELLS } from "./records/windows-shells.js";
import { WRAPPERS } from "./records/wrappers.js";
import { WRITERS } from "./records/writers.js";
import type { CommandRecord, Program } from "./types.js";

interface Entry {
  names: string[];
  build: () => CommandRecord;
  program?: Program;
}

/** Homebrew installs GNU's tools with a `g` in front of their names. */
const GNU_TOOLS = `awk base64 cat chgrp chmod chown chroot cp cut date dd du echo env find grep head
  install ln ls mkdir mktemp mv nice nl nohup patch printf readlink realpath rm rmdir sed shred sort
  split stat stdbuf tac tail tar tee time timeout touch tr truncate uniq unlink wc xargs`;

/** A name with a version or a variant at its end, such as `python3.12` or `mkfs.ext4`. */
const VARIANT_NAME =
  /^(?:(python|pypy|pip|perl|ruby|php|lua)[\d.]+|(mkfs|newfs)[._]\w+|(bfg)(?:-[\d.]+)?(?:\.jar)?)$/;

let entries: Map<string, Entry> | undefined;

function families(): Family[] {
  return [
    ARCHIVERS,
    CODEX,
    CODE_HOSTS,
    CONTAINERS,
    CREDENTIALS,
    DATABASE_CLIENTS,
    DISKS,
    ENVIRONMENTS,
    FILTERS,
    FRAMEWORKS,
    GIT,
    INFRASTRUCTURE,
    INTERPRETERS,
    KUBERNETES,
    LAUNCHERS,
    NODE_PACKAGES,
    PATH_PRINTERS,
    PRINTERS,
    PROVIDERS,
    QUERIES,
    SEARCHERS,
    SHELLS,
    TOOLCHAINS,
    TRANSFERS,
    VOLUMES,
    WINDOWS_SHELLS,
    WRAPPERS,
    WRITERS,
  ];
}

/** Indexes the names only. A hook often starts for a single call, and then meets few programs. */
function indexNames(): Map<string, Entry> {
  const index = new Map<string, Entry>();
  for (const family of families()) {
    for (const key in family) {
      for (const group of key.split(" ")) {
        const entry = { names: group.split("|"), build: family[key] as Entry["build"] };
        for (const name of entry.names) index.set(name, entry);
      }
    }
  }
  return index;
}

/** Some file systems ignore case, and Windows adds an extension. */
export function programKey(name: string): string {
  return name.toLowerCase().replace(/\.(exe|cmd)$/, "");
}

/** The record of a command. A shell's reader may know a `native` one, as for Windows' `sort`. */
export function findRecord(
  name: string,
  args: ShellWord[],
  programs: readonly Program[],
  native?: Program,
): Program | undefined {
  return patcherOf(name, args) ?? findProgram(name, programs, native) ?? findBuiltin(name);
}

/** The record for a program's name: the last of the user's `programs` that has it, or else ours. */
export function findProgram(
  name: string,
  programs: readonly Program[],
  native?: Program,
): Program | undefined {
  const key = programKey(name);
  const own = programs.findLast(({ names }) => names.some((one) => programKey(one) === key));
  if (own || native) return own ?? native;

  entries ??= indexNames();
  const entry = entries.get(key) ?? entries.get(usualName(key));
  if (!entry) return dashedGitCommand(key);
  entry.program ??= { ...entry.build(), names: entry.names };
  return entry.program;
}

function usualName(key: string): string {
  const isGnuName = key.startsWith("g") && GNU_TOOLS.split(/\s+/).includes(key.slice(1));
  if (isGnuName) return key.slice(1);
  return key.replace(VARIANT_NAME, "$1$2$3");
}
