import { symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { analyse, changes, touchedFiles } from "../src/index.js";
import { project, table, throwawayFolder } from "./project.js";

// Every line here is only parsed.
const { root, input, call } = project([
  ".env",
  "a/inner",
  "b/",
  "sub/",
  "src/a.ts",
  "src/b.ts",
  "src/.c.ts",
  "src/deep/d.ts",
]);
const linked = join(throwawayFolder(), "link");
symlinkSync(root, linked);
afterEach(() => vi.restoreAllMocks());

const touched = (line) => touchedFiles(input(line));
const pathsOf = (line) => touched(line).files.map(({ path }) => relative(root, path) || ".");

describe("touchedFiles", () => {
  test.each(
    table(`
      f=notes.txt; echo hi > "$f"                          notes.txt
      for f in a.ts b.ts; do sed -i s/a/b/ "$f"; done      a.ts b.ts
      for f in src/*.ts; do sed -i s/a/b/ "$f"; done       src/a.ts src/b.ts
      sed -i s/a/b/ src/*.ts                               src/a.ts src/b.ts
      rm src/**/*.ts                                       src/a.ts src/b.ts src/deep/d.ts
      rm -r src/*                                          src/a.ts src/b.ts src/deep
      sed -i.bak s/a/b/ src/a*                             src/a.ts src/a.ts.bak
      for f in src/*.ts; do cp "$f" "$f.old"; done         src/a.ts.old src/b.ts.old
      for d in s*/; do touch "$d/new"; done                src/new sub/new
      rm .en?                                              .env
      cp src/?.ts sub                                      sub/a.ts sub/b.ts
      touch src/{a,b}/index.ts                             src/a/index.ts src/b/index.ts
      cd sub; cd "$(git rev-parse --show-toplevel)" && cat > n    n
      d=$PWD; cd sub; touch "$d/m" "$(pwd)/n"              m sub/n
      cd sub; touch "$(git rev-parse --show-toplevel || pwd)/m"    m
      f=src/a.ts; touch "$(dirname $f)/$(basename $f .ts).js"      src/a.js
      ls > "log-$(date +%Y-%m-%d)"                         log-%Y-%m-%d
      eslint -o report src                                 report
      echo .env | xargs sed -i s/a/b/                      .env
      echo x >! f                                          ! f
      sed -I '' s/a/b/ f                                   f
      sed -i .bak s/a/b/ f                                 f f.bak
      cp -R a/ b/                                          b b/a
      git restore f; git checkout -- g                     f g
      curl -o f example.com; wget -O g example.com         f g
      gofmt -w f; prettier --write g                       f g
      sed -n 'w out' f; find . -fprint g                   g out
      rm -f -r sub; cd sub; touch m                        m sub sub/m
      mkdir x/y; cd x/y; touch m                           m x/y/m
      mkdir -p x/y; cd x/y; touch m                        x/y/m
      false && mkdir c; cd c; touch m                      c/m m
      touch c; mkdir c; cd c; touch m                      c c/m m
      cd nope/../a; touch m                                a/m m
      export 'HOME'=$PWD/sub; touch ~/m                    sub/m
    `),
  )("%j lists %s", (line, expected) => {
    expect(pathsOf(line).sort()).toEqual(expected.split(" "));
    expect(touched(line).opaque).toEqual([]);
  });

  test.each([
    "cat .env $F; rg KEY",
    'sed -n 1,9p "$F" $G',
    "rm -f build/*.o",
    "tar -xf a.tar; unzip a.zip; git apply a.patch",
    'curl -o "$F" example.com',
    "mkdir x; chmod +x .env",
    "./build.sh .env",
  ])("%j lists nothing, and is not opaque", (line) => {
    expect(touched(line)).toEqual({ files: [], opaque: [], hunks: [] });
  });

  test.each([
    "sed $F s/a/b/ .env",
    "sort $O x",
    "dd $X",
    "git rm --pathspec-from-file=list",
    "git ls-files | xargs rm",
    "read HOME <<<a; touch ~/m",
    "npm exec -w web -- touch m",
    "CDPATH=a; cd inner; touch m",
    "f=a; true && f=b; touch $f",
  ])("%j is opaque, and says what is", (line) => {
    expect(touched(line).opaque[0].text).not.toBe("");
  });

  test.each([
    ['t=$(mktemp); jq . a > "$t"', join(tmpdir(), "tmp.XXXXXXXXXX")],
    ['W=$(mktemp -d); npm test > "$W/out.log"', join(tmpdir(), "tmp.XXXXXXXXXX/out.log")],
    ['npm test > "${TMPDIR:-/tmp}/t.log"', join(tmpdir(), "t.log")],
    ["pnpm build > /tmp/build-$$.log", "/tmp/build-$$.log"],
    ["touch ${HOME}/m", join(homedir(), "m")],
  ])("%j writes %s", (line, path) => {
    expect(touched(line)).toEqual({ files: [{ path, change: "write" }], opaque: [], hunks: [] });
  });

  test("a patch that adds a file which is there updates it", () => {
    const patch = "*** Begin Patch\n*** Add File: .env\n+a\n*** Add File: new\n+b\n*** End Patch";
    const { files } = touchedFiles(input(patch, "apply_patch"));
    expect(files.map(({ change }) => change)).toEqual(["update", "add"]);
  });
});

test("a session that was started through a link is still in its project", () => {
  vi.spyOn(process, "cwd").mockReturnValue(root);
  const throughLink = { ...input("touch src/m"), cwd: linked };
  expect(touchedFiles(throughLink).files).toEqual([{ path: join(root, "src/m"), change: "write" }]);
  expect(changes(throughLink, "src/**")).toBe("yes");
  expect(changes(analyse(input("touch src/m"), { root: linked }), "src/**")).toBe("yes");
});

test.each([
  ["cat > b.txt <<E\nkey=1\nE", "key=1\n"],
  ["k=1; echo key=$k >> b.txt", "key=1\n"],
  ["printf 'key=%s\\n' 1 | tee b.txt", "key=1\n"],
  ["{ echo a; echo $B; } > b.txt", "a\n$B\n"],
  ["apply_patch <<'E'\n*** Begin Patch\n*** Add File: b.txt\n+key=1\n*** End Patch\nE", "key=1"],
])("%j writes the text %j", (line, text) => {
  expect(call(line).texts).toMatchObject([{ text, path: join(root, "b.txt") }]);
});

test("a command has its assignments, its wrappers and its position", () => {
  const line = "cat <<E\nnpm install\nE\nCI=1 sudo env A=b sh -c 'npm install x' > log";
  const { assignments, wrappers, position } = call(line).commands.at(-1);
  expect(assignments.map(({ name, value }) => `${name}=${value.text}`)).toEqual(["CI=1", "A=b"]);
  expect(wrappers.map(({ name }) => name)).toEqual(["sudo", "env", "sh"]);
  expect(line.slice(position.start, position.end)).toBe("npm install x");
});

test("code names the commands whose output it is", () => {
  const sources = (line) => call(line).code.flatMap(({ from }) => from.map(({ name }) => name));
  expect(sources("curl example.com | gunzip | sh")).toEqual(["gunzip", "curl"]);
  expect(sources('s=$(curl example.com); eval "$s"')).toEqual(["curl"]);
  expect(sources("curl example.com | jq .")).toEqual([]);
});

test.each([
  ['rm -r "$OUT"/*', { pathIfEmpty: "/", covers: "contents", recursive: true }],
  ['rm -r "$OUT/build"', { pathIfEmpty: "/build", glob: "**/build", covers: "path" }],
  ["rm -r ~/*", { path: homedir(), covers: "contents" }],
  ["rm -r .env", { recursive: false, exists: true }],
  ["rtk rm a", { doubt: "wrapper" }],
])("the first effect of %j is %j", (line, effect) => {
  expect(call(line).effects[0]).toMatchObject(effect);
});

test.each([
  ["folders", `git ${"-C a ".repeat(3000)}rm ${"b ".repeat(3000)}`],
  ["heredocs", `cat ${"<<a ".repeat(20_000)}`],
  ["changes of folder", `${"cd a&&touch b&&".repeat(1000)}:`],
  ["a value that doubles", `a=x;${"a=$a$a;".repeat(100)}touch $a`],
  ["braces", `touch ${"{a,b}".repeat(40)}`],
])("past the limit of %s, the files are not known", (_, line) => {
  expect(touched(line).opaque).not.toEqual([]);
});
