// Every line here is only parsed.
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { isReadOnly, runs } from "../src/index.js";
import { project, table } from "./project.js";

const { root, call } = project(["db/a.sql", "src/a.ts", "top"]);

const fed = (program, code) => `${program} <<'END'\n${code.replaceAll("⏎", "\n")}\nEND`;

/** As in `delete -r db`. */
function effectsOf(line) {
  const analysis = call(line);
  const described = analysis.effects.map(({ kind, how, recursive, path }) => {
    const name = path?.startsWith(root) ? relative(root, path) || "." : (path ?? "?");
    return `${how ?? kind}${recursive ? " -r" : ""} ${name.replace(analysis.home, "~")}`;
  });
  return described.join(", ") || "nothing";
}

test.each(
  table(`
    python3  delete -r db         import shutil; shutil.rmtree("db")
    py       delete -r db         from shutil import (copy,⏎ rmtree as wipe)⏎wipe(path='db')
    python3  delete db            import os as o; o.rmdir("db")
    python3  delete db/a.sql      from os import remove; remove(os.path.join("db", "a.sql"))
    python3  delete db/a.sql      d = Path("db")⏎(d / "a.sql").unlink()
    python3  delete db/a.sql      n = "a"; os.remove(f"db/{n}.sql")
    python3  delete -r db, delete -r src  for d in ["db", "src"]:⏎ shutil.rmtree(d)
    python3  delete -r ~/a        shutil.rmtree(Path.home() / "a")
    python3  delete -r ~/a        shutil.rmtree(os.environ.get("HOME") + "/a")
    python3  delete -r .          shutil.rmtree(Path("db").resolve().parent)
    python3  delete src/a.ts      os.chdir("src"); os.remove("a.ts")
    python3  read a, write b      with open("a") as f, open("b", "w") as g: g.write(f.read())
    python3  append a             Path("a").open(mode="a")
    python3  read a, write a      p = Path("a"); p.write_text(p.read_text().replace("b", "c"))
    python3  move top, move db/top  shutil.move("top", "db")
    python3  read a               print(f"{open('a').read()}")
    python3  delete -r ?          d = "db"⏎def clear(d): shutil.rmtree(d)
    python3  delete -r ?, delete -r db  def clear(d: str) -> None:⏎ a = 1⏎⏎ shutil.rmtree(d)⏎clear("db")
    python3  delete ?, delete db/a.sql  def rm(n, d="db"): os.remove(os.path.join(d, n))⏎rm(n="a.sql")
    python3  delete top           def g(f): pass⏎f = "top"⏎g("db")⏎os.remove(f)
    python3  delete top, delete ?  for pair in [["top", 1]]:⏎ os.remove(pair[0])
    python3  nothing              def again(a): again(a + a)⏎again("a")
    node     delete ?, delete top  function rm(...all) { fs.unlinkSync(...all) } rm("top")
    python3  delete -r ?          d = "db"⏎d, e = pair⏎shutil.rmtree(d)
    python3  delete -r ?          shutil.rmtree("db" if a else b)
    python3  nothing              items.remove("db"); "a".replace("b", "c"); platform.system()
    python3  nothing              """os.remove("a")""" # os.remove("a")
    node     delete -r db         require("node:fs").rmSync("db", { force: true, recursive: true })
    node     delete db            fs.rmSync("db", { recursive: false })
    node     delete -r db         import { rm as wipe } from "fs/promises"⏎await wipe("db", options)
    node     write db/a           const d = "db"; if (a) { fs.writeFileSync(path.join(d, "a"), "") }
    node     read ~/a             fs.readFileSync(process.env.HOME + "/a")
    node     read a               /["]/.test(b); fs.readFileSync("a")
    node     delete ?             const f = "a"; files.forEach((f) => fs.unlinkSync(f))
    node     nothing              JSON.parse(fs.readFileSync(0, "utf8"))
    ruby     delete -r db         FileUtils.rm_rf "db" if a
    ruby     write db/a           d = "db"; File.write("#{d}/a", "")
    perl     write db/a           my $d = "db"; open(my $f, ">", "$d/a")
    perl     delete ~/a           unlink $ENV{HOME} . "/a"
    php      delete db/a          $d = "db"; unlink($d . "/a");
    lua      delete db/a          local d = "db"⏎os.remove(d .. "/a")
  `),
)("%s: %s in %s", (program, expected, code) => {
  expect(effectsOf(fed(program, code))).toBe(expected);
});

test.each(
  table(`
    python3  yes      os.system("git push --force")
    python3  yes      subprocess.run(["git", "push", "-f"], cwd=".", check=True)
    python3  yes      from subprocess import run; run("git push -f".split())
    python3  yes      git = ["git", "push"]; subprocess.check_call(git + ["-f"])
    python3  yes      __import__("os").system(f"git push -f {remote}")
    python3  yes      subprocess.run("""⏎git add .⏎git push -f⏎""", shell=True)
    python3  unknown  subprocess.run(["git", "push", flag])
    python3  unknown  subprocess.run(["git", "push", "-f"], cwd=copy)
    python3  yes      subprocess.run(["git", "push", "-f"], cwd=None)
    python3  yes      os.system("git push " "-f %s" % remote)
    python3  yes      os.system("git {} -f".format("push"))
    python3  yes      words: List = ["git", "push", "-f"]; os.system(" ".join(words))
    python3  yes      os.execvp("git", ["git", "push", "-f"])
    python3  yes      exec("os.system('git push -f')")
    perl     yes      print qx(git push -f)
    perl     no       print if /system "git push -f"/
    python3  unknown  subprocess.run(command)
    python3  no       subprocess.run(["echo", "git push -f"])
    python3  no       exec("print(1)"); run("git push -f")
    node     yes      const { exec } = require("child_process"); exec("git push -f", () => {})
    node     yes      import cp from "node:child_process"; cp.spawn("git", ["push", "-f"])
    node     no       db.exec("git push -f")
    ruby     yes      system "git", "push", "-f"
  `),
)("%s: %s, a forced push in %s", (program, expected, code) => {
  expect(runs(call(fed(program, code)), "git push", "--force")).toBe(expected);
});

test("a command of a script has its wrappers and folder, on the real line", () => {
  const line = `cd src && sudo python3 -c 'subprocess.run(["ls"], cwd="../db")'`;
  const analysis = call(line);
  const { wrappers, folders } = analysis.commands.at(-1);
  expect(analysis.line).toBe(line);
  expect(wrappers.map(({ name }) => name)).toEqual(["sudo", "python3"]);
  expect(folders).toEqual([`${root}/db`]);
});

test("the shell's values are followed into a script", () => {
  expect(effectsOf(`d=db; python3 -c "shutil.rmtree('$HOME/$d')"`)).toBe("delete -r ~/db");
  expect(effectsOf(`D=db node -e 'fs.rmdirSync(process.env.D)'`)).toBe("delete db");
});

test("a shell that a script feeds is not interactive", () => {
  const kinds = (code) => call(`python3 -c '${code}'`).actions.map(({ kind }) => kind);
  expect(kinds('subprocess.run(["bash"])')).toEqual(["opens-shell"]);
  expect(kinds('subprocess.run(["bash"], input=text)')).toEqual([]);
});

test("many calls do not hide the last", () => {
  const code = `${"p.write_text(p.read_text())\n".repeat(500)}shutil.rmtree("db")`;
  expect(effectsOf(fed("python3", code))).toMatch(/delete -r db$/);
});

test("the strings of a script count as written only if it writes", () => {
  const texts = (code) => call(fed("python3", code)).texts.map(({ text }) => text.split("\n"));
  expect(texts('print("new")')).toEqual([]);
  expect(texts('p.write_text(text.replace("old", "new"))')).toEqual([["new"]]);
});

test("a script that only reads is still not read-only", () => {
  expect(isReadOnly(call(`python3 -c 'open("a")'`))).toBe(false);
});

describe("a script that the line saves", () => {
  test.each([
    "echo 'rm -r db' > a.sh && sh a.sh",
    "echo 'rm -r db' > a.sh; cat a.sh | sh",
    "echo 'rm -r db' > a.sh; sh < a.sh",
    "echo 'rm -r \"$1\"' | tee a.sh && ./a.sh db",
    "echo 'd=db' > a.sh; echo 'rm -r $d' >> a.sh; . ./a.sh",
    `printf '#!/usr/bin/env python3\\nshutil.rmtree("db")' > a; ./a`,
    `echo 'shutil.rmtree("db")' > a.py; uv run a.py`,
    `echo 'fs.rmSync("db", { recursive: true })' > a.ts; bun a.ts`,
  ])("is read when it is run: %s", (line) => {
    expect(effectsOf(line).split(", ")).toContain("delete -r db");
  });

  test.each([
    "echo 'rm -r db' > a.sh; bash -n a.sh",
    "sh a.sh; echo 'rm -r db' > a.sh",
    "echo 'rm -r db' > a.sh; echo ls > a.sh; sh a.sh",
  ])("is not read for %s", (line) => {
    expect(effectsOf(line)).not.toMatch(/delete/);
  });

  test("is as opaque as the bare line", () => {
    expect(call(`echo 'eval "$X"' > a.sh; sh a.sh`).opaque).toEqual(call('eval "$X"').opaque);
  });
});

test.each(["(", "[", "{", "a=", "for ", "a+", "f'{", "import ", "/", "system ", "a.b", "`${"])(
  "a long script of nothing but %j is read to its end",
  (part) => {
    for (const program of ["python3", "node", "ruby"]) {
      const { opaque } = call(fed(program, part.repeat(5000)));
      expect(opaque.filter(({ why }) => why.includes("could not be read"))).toEqual([]);
    }
  },
);
