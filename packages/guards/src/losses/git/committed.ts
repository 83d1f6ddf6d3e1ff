// Whether git holds a file. We compare its bytes with the last commit ourselves, since `git status`
// passes over flagged files, and calls a file unchanged when a filter maps it to the same blob.
import { remembered } from "../../remembered.js";
import { contentOf, digest, type Entry } from "../entry.js";
import { checkTime } from "../obstacle.js";
import { itemsOf, type Repository } from "./repository.js";

/** Past this many characters of paths, the whole commit is listed. Windows takes 32,000. */
const MAX_ARGUMENTS_LENGTH = 20_000;
/** A larger file is not read into memory to be compared. */
const MAX_COMPARED_BYTES = 1024 ** 3;
const SHA1_LENGTH = 40;

interface Blob {
  /** As git writes it, such as `100644`. */
  mode: string;
  id: string;
}

/** Files by the names that git gives them. */
type Tree = Map<string, Blob>;

const wholeHead = /*@__PURE__*/ remembered((repository: Repository) => treeOf(repository, "HEAD"));

/** The files of a commit, or only those at or below some names. It is empty if git cannot tell. */
export function treeOf(repository: Repository, commit: string, names: string[] = []): Tree {
  const question = ["--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", ...names];
  const tree: Tree = new Map();
  for (const item of itemsOf(repository.tryAsk(question), "\0")) {
    const tab = item.indexOf("\t");
    const [mode = "", , id = ""] = item.slice(0, tab).split(" ");
    tree.set(item.slice(tab + 1), { mode, id });
  }
  return tree;
}

/** The files of the last commit: at least those at or below these entries. */
export function committedAt(repository: Repository, entries: Entry[]): Tree {
  if (entries.length === 0) return new Map();
  const names = entries.map(({ path }) => repository.nameOf(path));
  const fits = names.join(" ").length <= MAX_ARGUMENTS_LENGTH;
  return fits ? treeOf(repository, "HEAD", names) : wholeHead(repository);
}

/** The entries that the last commit does not hold exactly as they are. */
export function withoutCommitted(repository: Repository, entries: Entry[]): Entry[] {
  const tree = committedAt(repository, entries);
  return entries.filter((entry) => {
    const blob = tree.get(repository.nameOf(entry.path));
    if (!blob) return true;
    checkTime(repository.clock);
    return !isBlob(entry, blob);
  });
}

export function isBlob(entry: Entry, blob: Blob | undefined): boolean {
  if (!blob || entry.kind === "folder" || entry.size > MAX_COMPARED_BYTES) return false;
  // Windows has no bit for executable files.
  if (process.platform !== "win32" && blob.mode !== modeOf(entry)) return false;
  const content = contentOf(entry);
  const header = Buffer.from(`blob ${content.length}\0`);
  const algorithm = blob.id.length === SHA1_LENGTH ? "sha1" : "sha256";
  return digest(algorithm, Buffer.concat([header, content])) === blob.id;
}

function modeOf({ kind, mode }: Entry): string {
  if (kind === "link") return "120000";
  return mode & 0o100 ? "100755" : "100644";
}
