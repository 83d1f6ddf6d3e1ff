// The commands of git that show what a repository holds.
import type { ShellWord } from "../../../model/types.js";
import { concatenate, mayStartWithDash, wordFrom } from "../../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../../types.js";
import { afterFirst, orHere, possibleWrites, reading, writing } from "../effects.js";
import { DIGITS, helpersIn, withoutFiles } from "../family.js";
import {
  fileInRevision,
  pathspecs,
  repositoryRoot,
  type Subcommands,
  splitAtDashes,
} from "./paths.js";

const DIFF_OPTIONS = `p|u|patch s|no-patch U|unified? raw stat? numstat shortstat dirstat?
  summary compact-summary name-only name-status check z color? no-color color-words? color-moved?
  word-diff? word-diff-regex= w|ignore-all-space b|ignore-space-change ignore-space-at-eol
  ignore-cr-at-eol ignore-blank-lines ignore-submodules? submodule? M|find-renames? C|find-copies?
  B? no-renames diff-filter= diff-algorithm= patience histogram minimal S= G= pickaxe-regex
  pickaxe-all R a|text binary full-index abbrev? relative? no-prefix src-prefix= dst-prefix=
  W|function-context inter-hunk-context= stat-width= exit-code quiet no-ext-diff no-textconv
  patch-with-stat !ext-diff !textconv !output= !O=`;

export const LOG_OPTIONS = `${DIFF_OPTIONS} ${DIGITS} n|max-count= skip= since|after= until|before=
  author= committer= grep= all-match invert-grep i|regexp-ignore-case E|extended-regexp
  F|fixed-strings P|perl-regexp all branches? tags? remotes? not merges no-merges first-parent
  follow full-history ancestry-path? simplify-by-decoration left-right left-only right-only cherry
  cherry-pick cherry-mark boundary g|walk-reflogs reverse topo-order date-order no-walk? oneline
  pretty? format? date= relative-date abbrev-commit no-abbrev-commit no-abbrev decorate? no-decorate
  graph parents children source count objects no-notes no-commit-id root m c cc r t L=
  !show-signature`;

export const REF_LIST_OPTIONS = `format= sort= points-at= contains? no-contains? merged? no-merged?
  color? no-color column? no-column i|ignore-case`;

/** The options with which a diff shows no lines of the files. */
const SUMMARIES =
  "-s --stat --numstat --shortstat --name-only --name-status --quiet --raw --summary";

export function inspectingCommands(): Subcommands {
  return {
    status: lists(`s|short b|branch porcelain? long v|verbose u|untracked-files? ignored? z
      ignore-submodules? show-stash ahead-behind no-ahead-behind renames no-renames column?`),
    diff: showsChanges(
      `${DIFF_OPTIONS} cached|staged merge-base no-index cc 1 2 3 ours theirs`,
      true,
    ),
    show: showsChanges(LOG_OPTIONS, true),
    "log whatchanged diff-tree rev-list": showsChanges(LOG_OPTIONS, false),
    "diff-index diff-files": showsChanges(`${DIFF_OPTIONS} cached`, false),
    shortlog: {
      ...withoutFiles(
        `s|summary n|numbered e|email all no-merges since|after= until|before= author= ${DIGITS}`,
      ),
      readOnly: hidesNoOption,
    },
    "blame|annotate": {
      options: `L= l s e|show-email w M? C? p|porcelain line-porcelain f|show-name n|show-number t
        date= since= abbrev? root ignore-rev= contents=`,
      effects: (call) => reading([...call.operands.slice(-1), ...call.values("--contents")]),
      readOnly: hidesNoOption,
    },
    grep: grep(),
    "cat-file": {
      options: "p t s e batch? batch-check? batch-all-objects !textconv !filters",
      effects: (call) => (call.has("-t", "-s", "-e") ? [] : readingRevisions(call.operands)),
      readOnly: true,
    },
    "rev-parse": {
      ...lists(`abbrev-ref? short? verify q|quiet symbolic symbolic-full-name show-toplevel
        show-prefix show-cdup git-dir git-common-dir absolute-git-dir git-path= path-format?
        is-inside-work-tree is-inside-git-dir is-bare-repository is-shallow-repository all
        show-superproject-working-tree`),
      prints: printRevision,
    },
    "ls-files":
      lists(`c|cached d|deleted m|modified o|others i|ignored s|stage u|unmerged k|killed z
      t v directory no-empty-directory exclude-standard x|exclude= error-unmatch full-name eol
      recurse-submodules deduplicate format=`),
    "ls-tree": lists(
      "d r t l|long z name-only name-status object-only full-name full-tree abbrev?",
    ),
    "merge-base": {
      ...lists("a|all is-ancestor fork-point octopus independent"),
      prints: ({ options }) => (options.length === 0 ? plainName() : undefined),
    },
    describe: lists(
      "all tags contains always long exact-match first-parent abbrev? dirty? match= exclude=",
    ),
    "for-each-ref": lists(`${REF_LIST_OPTIONS} count=`),
    "show-ref": lists(
      "head heads|branches tags d|dereference s|hash? verify exists q|quiet abbrev?",
    ),
    "check-ignore": lists("v|verbose q|quiet n|non-matching no-index stdin z"),
    "check-attr": lists("a|all cached"),
    "name-rev": lists("name-only tags all always"),
    "count-objects": lists("v|verbose H|human-readable"),
    cherry: lists("v"),
    version: lists("build-options"),
    "help fsck range-diff show-branch var verify-commit verify-tag merge-tree": withoutFiles(),
  };
}

/** A command that prints names or numbers, and no file's content. */
export function lists(options: string): CommandRecord {
  return { ...withoutFiles(options), readOnly: true };
}

export function showsChanges(options: string, showsLinesByDefault: boolean): CommandRecord {
  return {
    options,
    effects: (call) => {
      const showsLines =
        call.has("--patch", "--unified") ||
        (showsLinesByDefault && !call.has(...SUMMARIES.split(" ")));
      const ranges = call.values("-L").flatMap((range) => fileInRevision(range) ?? []);
      return [
        ...readingRevisions(call.operands),
        ...reading(ranges, { how: "history" }),
        ...(showsLines ? readingChangedFiles(call) : []),
        ...writing(call.value("--output")),
        ...possibleWrites(call, []),
      ];
    },
    readOnly: hidesNoOption,
  };
}

/**
 * git reads these arguments in several passes, and one may take away a value or a `--`. In
 * `git log --grep --source --grep --output=file` and `git blame -- a --output=file`, the last word is
 * an option after all. So no value or operand may look like one.
 */
export function hidesNoOption({ args, options, operands }: Invocation): boolean {
  const separate = new Set(args);
  const values = options.flatMap(({ value }) => (value && separate.has(value) ? [value] : []));
  return ![...values, ...operands].some(mayStartWithDash);
}

function readingRevisions(words: ShellWord[]): ProgramEffect[] {
  return reading(
    words.flatMap((word) => fileInRevision(word) ?? []),
    { how: "history" },
  );
}

function readingChangedFiles(call: Invocation): ProgramEffect[] {
  if (call.has("--no-index")) return reading(call.operands, { recursive: true });
  // Without `--`, an operand may be a revision or a path.
  const { before, paths = before.filter(mayBePath) } = splitAtDashes(call);
  return reading(pathspecs(paths), { how: "history" });
}

/** Whether a word is unlike a revision, such as `HEAD`, `main~1`, `a..b`, `a:file` or `@{u}`. */
function mayBePath({ text }: ShellWord): boolean {
  return !/^HEAD\b|[:^]|@\{|\w~|\w\.\.|\.\.\w/.test(text);
}

function grep(): CommandRecord {
  return {
    options: `e= f= n|line-number i|ignore-case w|word-regexp v|invert-match h H I a|text c|count
      l|files-with-matches|name-only L|files-without-match o|only-matching q|quiet z|null
      E|extended-regexp F|fixed-strings P|perl-regexp G|basic-regexp A|after-context=
      B|before-context= C|context= m|max-count= p|show-function W|function-context cached untracked
      no-index full-name heading break column color? no-color max-depth= and or not all-match
      recurse-submodules ${DIGITS} !O|open-files-in-pager? !textconv`,
    runs: helpersIn("-O"),
    effects: (call) => {
      if (call.has("-l", "-L", "-q", "-c")) return reading(call.values("-f"));
      const { before, paths = [] } = splitAtDashes(call);
      const operands = [...before, ...paths];
      const searched = call.has("-e", "-f") ? operands : afterFirst(operands);
      const files = orHere(pathspecs(searched.filter(mayBePath)));
      return [
        ...reading(call.values("-f")),
        ...reading(files, { how: "search", recursive: true, covers: "some" }),
      ];
    },
    readOnly: true,
  };
}

/** A line with the name of a branch or a commit, which cannot be an option or a forced refspec. */
export function plainName(revision?: string): ShellWord {
  const isHead = revision === "HEAD";
  const name = wordFrom([{ kind: "unknown", text: "(a revision)", isPlain: true, isHead }]);
  return concatenate([name, "\n"]);
}

function printRevision(call: Invocation): ShellWord | undefined {
  const { options, operands } = call;
  if (options.length === 1 && operands.length === 0 && call.has("--show-toplevel")) {
    return concatenate([repositoryRoot(), "\n"]);
  }
  if (operands.length === 0 && call.has("--git-dir", "--git-common-dir", "--absolute-git-dir")) {
    // In a linked worktree or a submodule it lies elsewhere, but is a git folder all the same.
    return concatenate([repositoryRoot(), "/.git\n"]);
  }
  const isOneRevision =
    operands.length === 1 && /^[\w@][\w/@{}~^-]*$/.test(operands[0]?.text ?? "");
  return isOneRevision && !call.hasUnlistedOption ? plainName(operands[0]?.text) : undefined;
}
