// PowerShell's own parser is the judge of ours. It parses these lines and never runs them.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parseShell } from "../../src/questions/parse-shell.js";
import { parsePowerShell } from "../../src/readers/powershell/syntax/statements.js";
import { ORDINARY } from "./ordinary.js";
import { askPowerShell, pwsh } from "./pwsh.js";

const SEED = 17;
const RUNS = 400;
const SHARE_READ = { ordinary: 1, generated: 0.95, damaged: 0.9 };

const pick = fc.constantFrom;
/** Fills each _ of one of the forms with a generated piece. */
const fill = (forms, piece) =>
  pick(...forms).chain((form) => {
    const [first, ...rest] = form.split("_");
    return fc
      .tuple(...rest.map(() => piece))
      .map((pieces) => first + rest.map((after, index) => pieces[index] + after).join(""));
  });

const WORDS = [
  ...String.raw`a src\a.ts ./b C:\x\y ~\z *.md -Force -r -Name:v -Name:'x' -Deep:$false --flag
    --key=value --key='a;b' -Dx.y=1 -- - /s 12 1kb 0x1F -5 1..3 a,b a#b a>b a=b HEAD~1 a@b {0}
    stash@{0} $v $v.Name $v[0] $v\x $env:TEMP\x a$v @all $ a$ 'a''b' "a""b" '' "" "$v" '$v' a'b'c
    "a"b -x'y' [x] % ? if 2>&1 >out 2>$null *>>log é \\host\share http://h/p?q=1`.split(/\s+/),
  ...["'a b'", '"a `"b`" `$c`n"', "a` b", "`-x", "a , b", "${a b}", "> 'o p'", "`\n  next"],
  ...["\u2018a b\u2019", "\u201ca b\u201d", "\u2013Force", "<# no; no #>", '"`u{263A}"'],
  ...["@'\nno $(no) 'x'\n'@", '@"\r\na "b" `$c\r\n"@', "@'\n'@"],
];
const NAMES = String.raw`git Get-Item rm 7z npm.cmd .\run.ps1 ..\bin\x C:\t\x.exe ifconfig
  do-it format & 'a b' & $tool . ./lib.ps1`.match(/[&.] ('.*?'|\S+)|\S+/g);
const VALUES = ["$v", "1", "2.5", "'s'", '"$v s"', "$v.A.B", "$v++", "[int]'1'", "@()", "[x]::Y"];

const { script } = fc.letrec((tie) => {
  const rarely = (usual, nested) =>
    fc.oneof({ maxDepth: 3, depthIdentifier: "line" }, { arbitrary: usual, weight: 2 }, ...nested);
  const inner = ["(_)", "$(_)", "@(_)", "{ _ }", '"x $(_) y"', "(_).Name", '@"\n$(_)\n"@'];
  return {
    word: rarely(pick(...WORDS), [fill([...inner, "a$(_)", "-In:(_)"], tie("pipeline"))]),
    command: fc
      .tuple(pick(...NAMES), fc.array(tie("word"), { maxLength: 4 }))
      .map(([name, words]) => [name, ...words].join(" ")),
    value: rarely(pick(...VALUES), [
      fill(inner, tie("pipeline")),
      fill(
        [
          ...["_ + _", "_ -eq _", "_ -f _, _", "-not _", "!_", "_ -and\n_", "$v[_]", "_ ?? _"],
          ...["_ ? _ : _", "$v.Do(_, _)", "[IO.File]::Copy(_, _)", "@{ a = _; 'b' = _ }"],
          ...["[string[]](_)", "(_)..(_)", "$v.Where{ _ }", "$v.\n  Do(_)", "_*_", "(_)-1"],
        ],
        tie("value"),
      ),
    ]),
    pipeline: fc.oneof(
      { maxDepth: 3, depthIdentifier: "line" },
      tie("command"),
      tie("value"),
      fill(["_ | _", "_|_", "_ |\n _", "_\n | _", "_ && _", "_ || _"], tie("command")),
    ),
    script: rarely(tie("pipeline"), [
      fill(["$v = _", "$v+=_", "[int]$a, $b = _", "return _", "_ # no; no"], tie("pipeline")),
      fill(["_; _", "_\n_", "_\r\n\r\n_;"], tie("script")),
      fill(
        [
          ...["if (_) { _ }", "IF(_){_}\nelseif (_) {_} else {_}", "foreach ($x in _) { _ }"],
          ...["for ($i = 0; _; $i++) { _ }", "while (_) { _ }", "do { _ } until (_)"],
          ...["try { _ } catch [A.B], [C] { _ } finally { _ }", "function f($a = (_)) { _ }"],
          ...["switch (_) { a { _ } { _ } { _ } default { _ } }", ":l while (_) { break }"],
          "& { param([Parameter(Mandatory)][string]$a) _ }",
        ],
        tie("pipeline"),
      ),
    ]),
  };
});

/** A valid line with one character dropped or added, which is often no longer valid. */
const damaged = fc
  .tuple(pick(...ORDINARY), fc.nat(), pick("", "", ..."'\"`$(){}[];|&,.#@-: \n"))
  .map(([line, offset, added]) => {
    const at = offset % line.length;
    return line.slice(0, at) + added + line.slice(added ? at : at + 1);
  });

function wordsOf(node) {
  if (node.type === "parameter") return [node.name, ...(node.value ? wordsOf(node.value) : [])];
  if (node.type === "list") return node.items.flatMap(wordsOf);
  return [node.type === "text" ? node.value : null];
}

/** The commands, redirections and method calls in our tree, in the form of syntax-trees.ps1. */
function find(node) {
  if (typeof node !== "object") return [];
  const found = Object.values(node).flatMap(find);
  if (node.type === "command") found.push([node.name, ...node.args].flatMap(wordsOf));
  if (node.type === "member" && node.args) found.push(["()", ...wordsOf(node.name)]);
  for (const { target } of node.redirects ?? []) found.push([">", ...wordsOf(target)]);
  return found;
}

// After --, PowerShell's tree holds -Name: as plain text, with its colon and its own dash.
const sorted = (found) =>
  found
    .map((words) =>
      JSON.stringify(words)
        .replaceAll("\u2013", "-")
        .replaceAll(/("-\w+):"/g, '$1"'),
    )
    .sort();

/** A native program gets `a,b` and `-Name:value` as one word each, so words may lie inside others. */
function holdsInOrder(args, words) {
  const plain = (text) => text.replaceAll("\u2013", "-");
  const given = plain(args.map(({ text }) => text).join("\0"));
  let position = 0;
  for (const word of words.filter((one) => one !== null).map(plain)) {
    position = given.indexOf(word, position);
    if (position === -1) return false;
    position += word.length;
  }
  return true;
}

describe.skipIf(!pwsh)("beside PowerShell's syntax tree (skipped without pwsh)", () => {
  const lines = {
    ordinary: ORDINARY,
    generated: fc.sample(script, { seed: SEED, numRuns: RUNS }),
    damaged: fc.sample(damaged, { seed: SEED, numRuns: RUNS }),
  };
  const trees = new Map();

  beforeAll(() => {
    const all = Object.values(lines).flat();
    for (const [index, tree] of askPowerShell("syntax-trees.ps1", all).entries()) {
      trees.set(all[index], tree);
    }
  }, 300_000);

  test.for(Object.keys(lines))("%s lines have the same commands and literal words", (kind) => {
    const valid = lines[kind].filter((line) => trees.get(line).isValid);
    const read = valid.filter((line) => !parsePowerShell(line).error);
    const different = read
      .map((line) => ({
        line,
        ours: sorted(find(parsePowerShell(line))).join(" "),
        theirs: sorted(trees.get(line).found).join(" "),
      }))
      .filter(({ ours, theirs }) => ours !== theirs);
    expect(different).toEqual([]);
    expect(valid.length).toBeGreaterThan(lines[kind].length / 2);
    // A valid line that we refuse is opaque, which is safe but should be rare. Damage often
    // leaves nonsense that PowerShell takes for a name, such as `Get-Con$tent`.
    expect(read.length / valid.length).toBeGreaterThanOrEqual(SHARE_READ[kind]);
  });

  test.for(Object.keys(lines))(
    "parseShell lists each command of the %s lines, with its words",
    (kind) => {
      const missed = [];
      let compared = 0;
      for (const line of lines[kind].filter((one) => trees.get(one).isValid)) {
        const { commands, opaque } = parseShell(line, { shell: "powershell" });
        // This is how a fault of the reader itself is reported.
        expect(opaque.filter(({ why }) => why.startsWith("it could not be read"))).toEqual([]);
        if (opaque.length > 0) continue;
        for (const [name, ...words] of trees.get(line).found) {
          if (name === null || name === ">" || name === "()") continue;
          compared += 1;
          const isListed = commands.some(
            ({ program, args }) => program === name && holdsInOrder(args, words),
          );
          if (!isListed) missed.push({ line, name, words });
        }
      }
      expect(missed).toEqual([]);
      expect(compared).toBeGreaterThan(200);
    },
  );
});
