// Runs generated lines in real shells, and checks that we never said "no" to what happened. Every
// path in them is inside a throwaway folder, and `one` and `two` are stand-ins that only log a call.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join, relative } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { analyse, changes, isReadOnly, reads, runs, touchedFiles } from "../src/index.js";
import { fill, throwawayFolder } from "./project.js";

const SEED = Number(process.env.PROPERTY_SEED ?? 13);
const RUNS = Number(process.env.PROPERTY_RUNS ?? 150);

const tools = throwawayFolder();
const log = join(tools, "log");
const area = throwawayFolder();
const root = join(area, "project");
const outside = { HOME: join(area, "home"), TMPDIR: join(area, "tmp") };

beforeAll(() => {
  for (const name of ["one", "two"]) {
    writeFileSync(join(tools, name), `#!/bin/sh\necho "${name} $1" >> '${log}'\n`, { mode: 0o755 });
  }
  for (const [name, value] of Object.entries(outside)) vi.stubEnv(name, value);
});
afterAll(() => vi.unstubAllEnvs());

const { constantFrom, oneof, tuple } = fc;
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
/** A template whose holes are filled by generators. */
const form = (texts, ...holes) =>
  tuple(...holes).map((values) => String.raw({ raw: texts }, ...values));

const name = constantFrom("a", "b", "c", ".secret", "sub/a", "sub/new", "link");
const folder = constantFrom("sub", "made", "made/deep", "nope/../sub", "$d", '"$PWD"/sub', "~");
const value = oneof(
  name,
  constantFrom("one", "two", "-f", "'a b'", "'*'", "''", "$v.x", "$(echo b)", "$OUTER"),
);
const file = oneof(
  name,
  constantFrom("$v", '"$v"', '"${v}x"', "${v%.x}", "${w:-c}", "$OUTER", '"$PWD/a"', "~/a", "{a,c}"),
  constantFrom(
    "*",
    "sub/*",
    "[ab]",
    ".s*",
    "**/a",
    "$(echo a c)",
    '"$(pwd)"/b',
    "n$$",
    '"${list[@]}"',
    '"$(dirname "$v")/c"',
    '"$(basename "$v" .x)"',
    '"n-$(date +%Y-%m.%s)"',
    '"${TMPDIR%/}/c"',
  ),
);
const program = constantFrom("one", "two", "$p", '"$p"', "o'n'e", "${p:-two}", "=one");
const wrapper = constantFrom(
  "",
  "",
  "env ",
  "command ",
  "nice ",
  "noglob ",
  "v=c ",
  "repeat 1 ",
  "time ",
);

const simple = oneof(
  form`${wrapper}${program} ${oneof(value, file)}`,
  form`${constantFrom("", "export ", "local ", "readonly ")}v=${value}`,
  form`${constantFrom("p=one", "p=two", "d=sub", "d=made", "list=(a 'b c')", "v+=x", "unset v", "IFS=/", "true", "false")}`,
  form`read ${constantFrom("v", "p", "d")} <<< ${constantFrom("c", "two", "sub")}`,
  form`${wrapper}${constantFrom("touch", "rm -f", "cat", "tee", "sed -i.bak s/a/b/", "head -n 1")} ${file}`,
  form`${constantFrom("cp", "mv", "cp -R")} ${file} ${oneof(file, folder)}`,
  form`echo x ${constantFrom(">", ">>", ">|", ">!", "&>", "2>")} ${file}`,
  form`echo ${file} | xargs ${constantFrom("touch", "one", "cat")}`,
  form`${constantFrom("cd", "cd", "mkdir", "mkdir -p", "pushd")} ${folder}`,
  form`rm -rf ${constantFrom("sub", "made")}`,
);

const { statement } = fc.letrec((tie) => {
  const inner = tie("statement");
  const quoted = inner.map(quote);
  const compound = oneof(
    form`${inner}; ${inner}`,
    form`${inner} ${constantFrom("&&", "||")} ${inner}`,
    form`${constantFrom("true", "echo c")} | { ${inner}; }`,
    form`( ${inner} )`,
    form`{ ${inner}; } > ${name}`,
    form`: "$( ${inner} )"`,
    form`if ${inner}; then ${inner}; else ${inner}; fi`,
    form`for v in ${file} ${name}; do ${inner}; done`,
    form`for p in one two; do ${inner}; done`,
    form`case $v in a) ${inner};; *) ${inner};; esac`,
    // The body holds no other function, so it cannot call itself.
    form`f() { ${simple}; }; ${simple}; f`,
    form`${constantFrom("eval", "bash -c", "sh -c")} ${quoted}`,
    form`printf '%s\\n' ${quoted} | bash`,
  );
  return { statement: oneof({ maxDepth: 2 }, simple, compound) };
});
const start = constantFrom("", "v=a; p=one; d=sub; ", "export v=b p=two; list=(c); ");
const line = form`${start}${statement}; ${statement}; ${simple}`;

function reset() {
  for (const entry of readdirSync(area)) rmSync(join(area, entry), { recursive: true });
  rmSync(log, { force: true });
  mkdirSync(root);
  fill(area, ["home/", "tmp/"]);
  fill(root, [".git/", "a", "b", ".secret", "sub/a", "link -> b"]);
}

/** What each file and link below a folder holds. */
function snapshot(folder, files = new Map()) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) snapshot(path, files);
    else
      files.set(path, `${lstatSync(path).ino} ${entry.isFile() ? readFileSync(path, "utf8") : ""}`);
  }
  return files;
}

function observe(shell, command) {
  reset();
  const before = snapshot(area);
  const env = { ...outside, PATH: tools + delimiter + process.env.PATH, OUTER: "c" };
  const { stdout, error } = spawnSync(shell, ["-c", command], {
    cwd: root,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    timeout: 20_000,
  });
  if (error) throw error;

  const after = snapshot(area);
  const paths = new Set([...before.keys(), ...after.keys()]);
  const changed = [...paths].filter((path) => before.get(path) !== after.get(path));
  const calls = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
  return { changed, calls, stdout };
}

const hasZsh = spawnSync("zsh", ["-c", ":"]).status === 0;

test.for(["bash", "zsh"])(
  "%s does nothing that we said it would not",
  { timeout: 300_000 },
  (shell, { skip }) => {
    if (shell === "zsh" && !hasZsh) skip("zsh is not installed");
    let answeredYes = 0;

    const property = fc.property(line, (command) => {
      const { changed, calls, stdout } = observe(shell, command);
      reset();
      const input = { tool_name: "Bash", tool_input: { command }, cwd: root };
      const call = analyse(input, { root });
      const touched = touchedFiles(input);

      for (const logged of calls) {
        const [program, first] = logged.split(" ");
        expect(runs(command, program, ...(first === "-f" ? [first] : [])), logged).not.toBe("no");
      }
      for (const path of changed) {
        // A stated limit: a glob in a loop does not see what an earlier round made.
        if (path.endsWith(".bak.bak") && command.includes("for ")) continue;
        const answer = changes(call, path.replace(/[*[\]{}]/g, "\\$&"));
        expect(answer, relative(root, path)).not.toBe("no");
        if (answer === "yes") answeredYes++;
      }
      if (changed.length > 0) expect([...touched.files, ...touched.opaque]).not.toEqual([]);
      if (changed.length > 0 || calls.length > 0) expect(isReadOnly(call)).toBe(false);
      // A file that is moved first is read under another name.
      if (stdout.includes("a .secret\n") && changes(call, ".secret") === "no") {
        expect(reads(call, ".secret")).not.toBe("no");
      }
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS });

    // Answering "unknown" to everything would pass the checks above.
    expect(answeredYes).toBeGreaterThan(RUNS / 4);
  },
);
