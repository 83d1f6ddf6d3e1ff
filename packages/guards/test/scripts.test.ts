import { dispatch } from "@codex-kit/hooks/internal";
import { bashInput } from "@codex-kit/testing";
import { describe, expect, test } from "vitest";
import { guard, recommended } from "../src/index.js";
import { USUAL_FILES, useProject } from "./support.js";

const { judge } = useProject(USUAL_FILES);
const hook = guard(recommended(), { shell: "bash" });

const fed = (program, ...lines) => [`${program} - <<'END'`, ...lines, "END"].join("\n");
const saved = (name, ...lines) => [`cat > ${name} <<'END'`, ...lines, "END", ""].join("\n");

test.each([
  fed("python3", "# Don't keep it.", "shutil.rmtree(", '    "/etc",', ")"),
  fed("node", "/* It's unused. */", 'fs.rmSync("/etc", { recursive: true });'),
  `${saved("a.py", 'shutil.rmtree("/etc")')}python3 a.py`,
  `${saved("a.sh", "#!/bin/sh", "rm -r /etc")}chmod +x a.sh && ./a.sh`,
  fed("python3", 'folder = "dist"', 'folder = Path("/etc")', "shutil.rmtree(folder)"),
  fed("node", 'const folder = "/etc";', "fs.rmSync(folder, { recursive: true });"),
  `cd src && ${fed("python3", 'shutil.rmtree("..")')}`,
  `pushd src && ${fed("python3", 'shutil.rmtree("..")')}`,
  `pushd dist; cd ..; popd; ${fed("python3", 'shutil.rmtree(".")')}`,
  `cd -P src && ${fed("python3", 'shutil.rmtree("..")')}`,
  `rtk python3 -c 'shutil.rmtree(".")'; cd dist; ls`,
])("denies a script that plainly deletes too much: %j", async (line) => {
  expect((await judge(hook, line)).reason).toMatch(/^\[files\.wide-delete\] /);
});

test.each([
  fed("python3", '# os.system("rm -rf /") would be bad'),
  fed("node", "// fs.rmSync('/')"),
  fed("python3", `cases = ["os.system('rm -rf /')"]`),
  fed("python3", 'text = """', 'shutil.rmtree("/")', '"""'),
  fed("python3", 'shutil.rmtree(f"/{name}")'),
  fed("python3", 'folder = "/etc"', "folder = tempfile.mkdtemp()", "shutil.rmtree(folder)"),
  fed("python3", 'folder = Path(".") / "dist"', "shutil.rmtree(folder)"),
  fed("python3", 'folder = "."', 'folder += "/dist"', "shutil.rmtree(folder)"),
  fed("python3", 'folder = "."', "for folder in caches:", "    shutil.rmtree(folder)"),
  fed("python3", 'folder = Path(".")', 'shutil.rmtree(folder / "dist")'),
  fed("python3", 'folder = "."', "def clear(folder):", "    shutil.rmtree(folder)"),
  fed("python3", "os.chdir(tempfile.mkdtemp())", 'shutil.rmtree(".")'),
  fed("python3", 'subprocess.run(["git", "reset", "--hard"], cwd=copy)'),
  `${saved("a.sh", "rm -r /etc")}cat a.sh`,
  `pushd dist && ${fed("python3", 'shutil.rmtree(".")')}`,
])("lets a script through that only looks like it: %j", async (line) => {
  expect((await judge(hook, line)).kind).toBe("none");
});

describe("on Windows", () => {
  const onWindows = guard(recommended(), { shell: "powershell" });
  const judgeThere = (line) => dispatch(onWindows, bashInput(line, { cwd: "C:\\work\\app" }));

  test.each(["a.py", ".\\a.py"])("reads a script that is saved and run as %s", async (name) => {
    const line = `Set-Content a.py 'os.system("git reset --hard")'; python ${name}`;
    expect((await judgeThere(line)).rule).toBe("git.reset-hard");
  });

  test("follows Set-Location to the folder of a script", async () => {
    const script = `python -c 'shutil.rmtree(".")'`;
    expect((await judgeThere(script)).rule).toBe("files.wide-delete");
    expect((await judgeThere(`Set-Location dist; ${script}`)).kind).toBe("none");
  });
});

test.each(['"', "'''", "/*", "open(", 'open(["a",', "`"])(
  "judges a long script of nothing but %s before its deadline",
  async (part) => {
    const decision = await judge(hook, fed("node", part.repeat(50_000)));
    expect(decision.kind).toBe("none");
  },
);
