import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { describe, expect, test } from "vitest";
import { analyse, changes, defineProgram, isReadOnly, matchesFile, reads } from "../src/index.js";
import { project, table } from "./project.js";

// Every line here is only parsed.
const { root, input, call } = project([
  ".env",
  ".env.example",
  "notes.md",
  "src/a.ts",
  "src/[id]/page.ts",
  "web/.env",
  "build/a.o",
  "db/migrations/1.sql",
  "template/db/migrations/2.sql",
  "settings -> .env",
  "schema -> db/migrations",
]);

test.each(
  table(`
    yes      cat .env
    yes      cat < .env
    yes      echo "$(<.env)"
    yes      cat .en*
    yes      cat .{env,other}
    yes      cat */.env
    yes      cat settings
    yes      sed -n 1,9p .env
    yes      rg KEY .env
    yes      source .env
    yes      cp .env /tmp/x
    yes      cp -r web /tmp/x
    yes      git show HEAD:.env
    yes      cd web && nl .env
    yes      cat "$DIR/.env"
    yes      cd "$DIR"; cat .env
    yes      f=.env; head "$f"
    yes      for f in .e*; do cat "$f"; done
    yes      while read -r line; do echo "$line"; done < .env
    yes      find . -name .env -exec cat {} +
    yes      ln -s .env other; cat other
    yes      shopt -s dotglob; cat web/*
    yes      mv .env y; cat y
    yes      mv web a && mv a b && cat b/.env
    yes      show() { cat "$1"; }; show .env
    yes      set -- notes.md .env; cat "$2"
    unknown  set -- notes.md .env; while true; do cat "$1"; shift; done
    unknown  set -- notes.md; show() { cat "$@"; }
    unknown  rg KEY -g '!*.md'
    unknown  rg KEY -g '!.env' -g '*'
    unknown  rg KEY -g '!.env' $FLAGS
    unknown  grep -r KEY --exclude=web .
    no       rg KEY -g '!.env'
    no       grep -r KEY --exclude='.env*' .
    no       mv .env y; cat notes.md
    unknown  rg KEY
    unknown  grep -r KEY web
    unknown  cat "$F"
    unknown  cat "web/$F"
    unknown  ./build.sh .env
    unknown  ./build.sh --env-file=web/.env
    unknown  rtk cat .env
    unknown  diff web src
    unknown  dotenv -e .env -- printenv
    unknown  eval "$X"
    no       ls -la .env
    no       stat .env; test -f .env
    no       rg .env src
    no       echo .env >> .gitignore
    no       cat .env.example
    no       cat web/*
    no       cat "$DIR/notes.md"
    no       ./build.sh notes.md .
    no       find . -name '*.ts' -exec cat {} +
    no       rm .env
  `),
)("reads **/.env: %s for %j", (answer, line) => {
  expect(reads(call(line), "**/.env")).toBe(answer);
});

test.each(
  table(`
    yes      echo x >> db/migrations/1.sql
    yes      rm -r db
    yes      rm -rf *
    yes      rm -rf "$PWD"
    yes      mv db old
    yes      cp notes.md db/migrations
    yes      cp -r template/. .
    yes      cp -r template/* .
    yes      sed -i s/a/b/ db/*/*.sql
    yes      touch schema/3.sql
    yes      touch schema/../migrations/3.sql
    yes      rm -r schema/
    yes      touch "db/migrations/$NAME.sql"
    yes      touch "db/migrations/$(date +%s).sql"
    yes      cd src; cd "$(git rev-parse --show-toplevel)/db" && touch migrations/3.sql
    yes      git -C db checkout -- migrations/1.sql
    yes      find db/migrations -name '*.sql' -delete
    yes      echo x >! db/migrations/1.sql
    yes      echo x >! {notes.md,db/migrations/1.sql}
    yes      cp notes.md db/migrations/1.sql >! log
    unknown  touch build/migrations; cp -R build/. db
    unknown  perl $FLAGS -pe s/a/b/ db/migrations/1.sql
    unknown  git diff $FLAGS
    unknown  tar $FLAGS a.tar
    unknown  uniq $FILES
    unknown  rsync $PATHS
    unknown  awk '{ print > FILENAME }' notes.md
    unknown  cc -o./db/migrations/1.sql a.c
    no       awk '$1 > n { print ($2 > n), "a > b" }' notes.md
    no       git diff $(git merge-base main HEAD)
    no       ls > "\${TMPDIR%/}/out-$(date +%s).log"
    unknown  curl $FLAGS example.invalid
    unknown  awk $FLAGS 1 db/migrations/1.sql
    unknown  prettier "$MODE" db/migrations/1.sql
    yes      split notes.md db/migrations/part
    no       curl -s "$URL"
    yes      find . -name '*.sql' -delete
    unknown  find . -name '*.sql' -mtime +7 -delete
    unknown  tar -xf a.tar
    unknown  rm "$F"
    unknown  rm src/$F
    unknown  sed $FLAGS s/a/b/ db/migrations/1.sql
    unknown  git ls-files | xargs rm
    unknown  ./format.sh db/migrations/1.sql
    unknown  rtk rm -r db
    no       cat db/migrations/1.sql > copy.sql
    no       cp -r db backup
    no       cp -r src/. .
    no       rm schema
    no       rm -rf schema
    no       rm -rf build/* src
    no       rm "src/$F"
    no       mkdir -p db/migrations
    no       find . -name '*.o' -delete
    no       tar -xf a.tar -C build
    no       t=$(mktemp); jq . a.json > "$t" && mv "$t" a.json
    no       W=$(mktemp -d); cd "$W"; touch a; rm -rf "$W"
    no       npm test > "$TMPDIR/t.log" 2> /tmp/build-$$.log
    no       ./build.sh
  `),
)("changes db/migrations/**: %s for %j", (answer, line) => {
  expect(changes(call(line), "db/migrations/**")).toBe(answer);
});

describe("globs", () => {
  test.each([
    ["touch .env", ".env", "yes"],
    ["touch web/.env", ".env", "no"],
    ["touch web/.env", "./web/*", "yes"],
    ["touch /elsewhere/.env", "**/.env", "yes"],
    ["touch /etc/hosts", "/etc/host?", "yes"],
    ["touch ~/.ssh/config", "~/.ssh/**", "yes"],
    [`touch ${homedir()}/.netrc`, "~/.netrc", "yes"],
    ["touch ../beside/a", "../beside/*", "yes"],
    ["touch src/a.tsx", "src/**/*.{ts,tsx}", "yes"],
    ["touch 'src/[id]/page.ts'", "src/[id]/*", "yes"],
    ["touch db/migrations/1.sql", "db/migrations", "yes"],
    ["touch db/migrations/1.sql", "db/", "yes"],
    ["touch db2/a", "db", "no"],
    ["touch .env.example", [".env*", "!.env.example"], "no"],
    ["touch .env.local", [".env*", "!.env.example"], "yes"],
    ["rm -r web", "**/.env", "yes"],
    ["rm -r build", "**/.env", "no"],
    ["rm -r web", ["**/.env", "!web/**"], "no"],
    ["rm -f build/*.a", "**/lib*", "no"],
    ["touch build/lib.a; rm -f build/*.a", "**/lib*", "yes"],
    ["touch a", [], "no"],
  ])("%j changes %j: %s", (line, globs, answer) => {
    expect(changes(call(line), globs)).toBe(answer);
  });

  test.each([[""], [[undefined]], [undefined], [/env/]])("%j is refused", (globs) => {
    expect(() => reads(call("ls"), globs)).toThrow(/Expected a glob/);
  });

  test("start from the project around the call when a hook's input is given", () => {
    expect(changes({ ...input("touch ../.env"), cwd: `${root}/src` }, ".env")).toBe("yes");
  });

  test("match Windows paths in any letter case", () => {
    const options = { root: "C:\\Work\\App" };
    const patch = "*** Begin Patch\n*** Delete File: SRC\\a.ts\n*** End Patch";
    const patched = analyse({ ...input(patch, "apply_patch"), cwd: "C:\\work\\app" }, options);
    expect(patched.effects.map(({ path }) => path)).toEqual(["C:\\work\\app\\SRC\\a.ts"]);
    expect(changes(patched, "src/**")).toBe("yes");

    const inGitBash = analyse({ ...input("rm /c/work/app/.env"), cwd: "C:\\work" }, options);
    expect(changes(inGitBash, ".env")).toBe("yes");
  });
});

test("each call sees the disk as it is then", () => {
  const changing = project(["logs/"]);
  expect(changes(changing.call("rm logs/*"), "**/*.key")).toBe("no");
  writeFileSync(`${changing.root}/logs/a.key`, "");
  expect(changes(changing.call("rm logs/*"), "**/*.key")).toBe("yes");
});

test("matchesFile asks about one effect", () => {
  const analysis = call("cp .env backup");
  const answers = analysis.effects.map((effect) => [
    effect.kind,
    matchesFile(analysis, effect, ".env"),
  ]);
  expect(answers).toEqual([
    ["read", "yes"],
    ["write", "no"],
  ]);
});

test("a user's record says what a program does to files", () => {
  const scrub = defineProgram({
    names: ["scrub"],
    options: "n|dry-run",
    effects: ({ operands, has }) =>
      operands.map((file) => ({ kind: has("-n") ? "read" : "write", file })),
    readOnly: ({ has }) => has("-n"),
  });
  const options = { programs: [scrub] };
  expect(changes(call("scrub .env", options), ".env")).toBe("yes");
  expect(changes(call("scrub --dry-run .env", options), ".env")).toBe("no");
  expect(isReadOnly(call("scrub -n .env", options))).toBe(true);
});

describe("isReadOnly", () => {
  test.each([
    "git status --short && git diff --stat",
    "cd src && rg -n TODO | head -20",
    "sed -n 1,20p notes.md 2>/dev/null || true",
    "set -euo pipefail; ls -la; pwd",
    'for f in src/*.ts; do echo "--- $f"; cat "$f"; done',
    'f=notes.md; wc -l "$f"',
    "bash -lc 'ls src'",
    'for f in src/*; do sort "$f"; wc -l $f; done',
    "find src -print0 | xargs -0 sed -n 1p",
    "git reflog show -n 3",
    "git log -n 3 --grep fix -- src",
    'git diff "$(git merge-base main HEAD)"',
    "[ -f notes.md ] && cat < notes.md",
  ])("accepts %j", (line) => {
    expect(isReadOnly(call(line))).toBe(true);
  });

  test.each([
    "",
    "./ls",
    "/bin/ls",
    "LS",
    "novel-program",
    "ls > out",
    "ls; > out",
    "ls $(touch m)",
    "cat <(touch m)",
    "GIT_EXTERNAL_DIFF=./x.sh git diff",
    "env GIT_EXTERNAL_DIFF=./x.sh git diff",
    "export GIT_EXTERNAL_DIFF=./x.sh; git diff",
    "PATH=.; ls",
    "path=(.); ls",
    "read PATH <<<.; ls",
    "for PATH in .; do ls; done",
    ": ${PATH:=.}; ls",
    "ls() { :; }; ls",
    "git diff --output=out",
    "git diff $OPTION",
    "git -c core.pager=./x.sh log",
    "rg --pre ./x.sh a",
    "sed -n 'w out' notes.md",
    "cat < /dev/tcp/localhost/1",
    "d=/dev/tcp; cat < $d/localhost/1",
    "cat < /dev/$X/localhost/1",
    "read n < notes.md; echo $((n))",
    "echo $a[PATH=1]; ls",
    'echo "$a[PATH=1]"; ls',
    "ls < notes.md > /dev/stdin",
    "ls 3< notes.md > /dev/fd/3",
    "ls 1< notes.md > /dev/stdout",
    "ls < notes.md >&0 > /dev/stdout",
    "git log --format=%GG",
    'awk 1 "$(cat notes.md)"',
    "git log --grep --source --grep --output=out",
    'git log -S "$A" --grep "$B"',
    "git blame -- notes.md --output=out",
    'git log --format="$FORMAT"',
    "git for-each-ref --sort=signature",
    "timeout -- $X ls",
    "cd /dev; cat < $PWD/tcp/localhost/1",
    "git diff-tree -L --output=out",
    "git stash list -- --output=out",
    "git reflog -L --output=out",
    "for f in src/*; do sort $f; done",
    "sort $(find src)",
    "find . | xargs -I{} sort {}",
    "find . -print0 | xargs -0 -d ' ' sort",
    "read n < notes.md; printf %d n",
    "read x < notes.md; echo $~x",
    "echo $#a[PATH=1]; ls",
    'echo "$+a[PATH=1]"; ls',
    "echo ${x:-$a[PATH=1]}; ls",
    "chpwd_functions=(other); cd src",
    "ls; < notes.md",
    "ls &",
    "ksh -c ls",
    "yarn --version",
    'awk 1 "/in$X"',
    "sudo ls",
    "bash script.sh",
    "ls 'open",
  ])("refuses %j", (line) => {
    expect(isReadOnly(call(line))).toBe(false);
  });

  test("refuses any other tool", () => {
    expect(isReadOnly(input("ls", "mcp__shell__run"))).toBe(false);
    expect(isReadOnly(input("*** Begin Patch\n*** End Patch", "apply_patch"))).toBe(false);
  });
});
