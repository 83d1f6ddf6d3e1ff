// The options of programs that guards ask about, in the notation of options.ts. A list needs every option that takes
// a value, and those with several spellings.
const COPYING = "t|target-directory= T|no-target-directory S|suffix= f|force b backup?";

export const SYNTAXES: ReadonlyMap<string, string> = /*@__PURE__*/ new Map(
  /*@__PURE__*/ Object.entries({
    rm: "r|R|recursive f|force d|dir v|verbose interactive? no-preserve-root preserve-root? one-file-system",
    cp: `${COPYING} r|R|recursive a|archive parents preserve? no-preserve= sparse= reflink? update?`,
    mv: `${COPYING} update? exchange`,
    ln: `${COPYING} s|symbolic`,
    install: `${COPYING} d|directory g|group= m|mode= o|owner=`,
    tee: "a|append output-error?",
    sed: "i|in-place? e|expression= f|file= l|line-length=",
    perl: "i? e|E= I= M? m? F? x? C? d? D? V?",
    touch: "d|date= r|reference= t= time=",
    truncate: "s|size= r|reference=",
    shred: "n|iterations= s|size= u remove? random-source=",
    sort: "o|output= k|key= t|field-separator= S|buffer-size= T|temporary-directory=",
    chmod: "R|recursive reference=",
    chown: "R|recursive reference= from=",
    git: `C= c= git-dir= work-tree= namespace= config-env= attr-source= exec-path? p|paginate P|no-pager bare
      no-replace-objects no-lazy-fetch no-optional-locks no-advice literal-pathspecs glob-pathspecs noglob-pathspecs
      icase-pathspecs v|version h|help`,
    "git push": `f|force force-with-lease? force-if-includes d|delete mirror prune all|branches tags follow-tags
      n|dry-run u|set-upstream no-verify verify o|push-option= repo= receive-pack|exec= recurse-submodules= signed?`,
    "git commit": `m|message= F|file= C|reuse-message= c|reedit-message= t|template= author= date= fixup= squash=
      cleanup= trailer= pathspec-from-file= S|gpg-sign? u|untracked-files? n|no-verify a|all amend`,
    "git reset": "hard soft mixed merge keep p|patch pathspec-from-file=",
    "git clean": "f|force n|dry-run e|exclude= i|interactive",
    "git branch": "d|delete f|force m|move c|copy u|set-upstream-to= format= sort= points-at=",
    "git checkout": "f|force b= B= orphan= conflict= pathspec-from-file=",
    "git rebase": "x|exec= i|interactive onto= s|strategy= X|strategy-option= C= S|gpg-sign?",
    "git rm": "f|force r cached n|dry-run pathspec-from-file=",
    "git mv": "f|force n|dry-run",
    npm: "C|prefix= w|workspace= registry= userconfig= cache= loglevel= g|global s|silent",
    pnpm: "C|dir= F|filter= r|recursive w|workspace-root s|silent",
    yarn: "cwd= s|silent",
    docker: "H|host= c|context= config= l|log-level= D|debug",
    kubectl: "n|namespace= context= kubeconfig= cluster= user= s|server=",
  }),
);

/** Other ways to say an option: more options, and what an operand starts with. */
export const ALSO_MEANS: Record<string, { options: string[]; operand?: string }> = {
  "git push --force": { options: ["--force-with-lease", "--mirror"], operand: "+" },
  "git push --delete": { options: ["--prune", "--mirror"], operand: ":" },
  "git branch --delete": { options: ["-D"] },
  "git branch --force": { options: ["-D", "-M", "-C"] },
};
