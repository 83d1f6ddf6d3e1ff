import { expect, test } from "vitest";
import { analyse, isReadOnly } from "../src/index.js";

// Every line here is only parsed.
const lines = (text) => text.trim().split(/\n\s*/);
const accepts = (command) =>
  isReadOnly(analyse({ tool_name: "Bash", tool_input: { command }, cwd: "/p" }, { shell: "bash" }));

test.each(
  lines(String.raw`
    rg -n --hidden -g '!dist' -e 'a|b' src
    rg --files | sort | head -20
    grep -rn --include='*.ts' key . | wc -l
    sed -n '1,200p' src/a.ts
    sed -n '/^## [A-Z]/,/^$/{s/a\/b/c/g;p}' notes.md
    nl -ba src/a.ts | sed -n '10,20p;40q'
    awk -F: 'NR >= 10 && $3 > 5 { print $1 }' a
    find . -maxdepth 2 \( -name '*.ts' -o -name '*.go' \) -not -path './out/*' -print
    find src -name '*.ts' -exec wc -l {} +
    ls -la && pwd && cat package.json | jq -r .name
    sort -t, -k2 -nr a | uniq -c
    xxd -l 64 a
    tree -L 2 -I node_modules
    date -u +%F
    [ -f "$FILE" ] && echo yes
    command -v rg
    printf '%s\n' a
    bash -lc 'git status'
    node --version
    git --version
    git -C src --no-pager status --short --branch
    git log --oneline -20 --graph origin/main..HEAD
    git diff --stat --cached -- src
    git show HEAD:src/a.ts
    git blame -L 1,9 src/a.ts
    git grep -n key
    git branch -avv
    git branch --contains HEAD
    git tag -l 'v*'
    git remote -v
    git config --get user.name
    git stash list
    git worktree list --porcelain
    git reflog -5
  `),
)("%s is read-only", (line) => expect(accepts(line)).toBe(true));

test.each(
  lines(String.raw`
    rg --pre ./x key
    rg --hostname-bin=./x key
    rg -z key
    rg key $FLAGS
    sed -i s/a/b/ a
    sed -n 'w out' a
    sed -n 1p -e 'w out' a
    sed 'w out' -e p
    sed 's/a/b/e' a
    sed 's/a/b/ w out' a
    sed '1{e date;}' a
    sed 's/[/]/b/w out' a
    sed -n -e 'a\' -e 'x' -e 'w out' a
    sed ':a;w out' a
    sed -f script a
    sed "$SCRIPT" a
    awk '{ system("x") }' a
    awk '{ print > out }' a
    awk '{ print >> "out" }' a
    awk '{ print | "sh" }' a
    awk 'BEGIN { "x" | getline }'
    awk '@load "x"' a
    awk -f script a
    find . -delete
    find . -exec rm {} +
    find . -fprintf out %p
    find . -fls out
    find . -name x $MORE
    find "$DIR"
    find * -name x
    find . -exec sed -n {} a \;
    fd -x rm
    fd -Hx rm
    sort -o out a
    sort --compress-program=x a
    sort --out=x a
    uniq a b
    uniq *.txt
    uniq src/*.txt
    xxd a b
    xxd -r a
    xxd -ac a b
    sed ':a#;w out' a
    echo ls | xargs -I rm rm a
    echo -o out | xargs -I{} -n2 sort
    base64 -o out a
    tree -o out
    tree -Lo 2 out
    file -C -m magic
    date -s now
    date 010100002030
    hostname other
    printf -v PATH x
    printf %n PATH
    printf %d PATH=1
    test -v 'a[1]'
    [ $TEST ]
    less a
    man ls
    time -o out ls
    ls | xargs rm
    ls | xargs sort
    bash script.sh
    bash -ic ls
    bash --rcfile x -c ls
    bash -O extdebug -c ls
    python3 -c 1
    node -v -e 1
    npm version patch
    curl example.com
    gh pr view 1
    git -c core.fsmonitor=x status
    git --exec-path=. status
    git --git-dir=x status
    git -p log
    git st
    git diff --output=out
    git diff --ext-diff
    git log --outp=out
    git show --textconv
    git grep -O key
    git branch new
    git branch -v new
    git branch --list -D old
    git branch --unset-upstream
    git tag v1
    git config user.name me
    git config user.name --get
    git config --get --unset user.name
    git config edit
    git symbolic-ref HEAD refs/heads/x
    git remote add a b
    git remote update
    git reflog expire --all
    git reflog HEAD --output=out
    find . -exec uniq {} +
    find . | xargs sed -n 1p
    ls | xargs -I{} sort {}
    read PATH; ls
    git stash
    git stash -- list
    git stash -p list
    git worktree prune
    git submodule update
    git clean -n --no-dry-run -f
    git fetch
    git help -w log
  `),
)("%s is not read-only", (line) => expect(accepts(line)).toBe(false));
