// These lines are only parsed.
import { describe, expect, test } from "vitest";
import { argumentsOf, parseShell, runs } from "../../src/index.js";
import { ORDINARY } from "./ordinary.js";

const parse = (line) => parseShell(line, { shell: "powershell" });
const encoded = (code) => Buffer.from(code, "utf16le").toString("base64");
const rows = (text) => text.raw[0].trim().split(/\n\s*/);

describe("code and data", () => {
  test.for([
    ...rows`
      git status; git reset --hard
      git fetch && GIT.EXE reset --hard || exit 1
      & 'C:\Program Files\Git\cmd\git.exe' reset --hard
      & "$env:ProgramFiles\Git\cmd\git.exe" reset "--hard"
      $git = 'git'; & $git reset --hard
      $flags = 'reset', '--hard'; git $flags
      $flags = @('reset'); $flags += '--hard'; git @flags
      git reset ('--' + 'hard')
      git reset ('--{0}' -f 'hard')
      "done: $(git reset --hard)"
      $out = git reset --hard 2>&1
      if (Test-Path .git) { git reset --hard } else { 'no' }
      foreach ($mode in '--soft', '--hard') { git reset $mode }
      '--hard' | ForEach-Object { git reset $_ }
      try { git reset --hard } catch { } finally { }
      switch ($x) { 1 { git reset --hard } }
      $undo = { git reset --hard }; & $undo
      @{ a = { git reset --hard } }
      function Undo($mode) { git reset $mode }; Undo '--hard'
      function Undo { param($Mode) git reset $Mode }; Undo -Mode '--hard'
      function Undo($mode, [switch]$Quiet) { git reset $mode }; Undo '--hard' -Quiet
      function Undo($ref, $mode) { git reset $mode $ref }; Undo '--hard' -Re HEAD
      function g { 1 | ForEach-Object { 2 }; git @args }; g reset --hard
      function g { git reset $args[1] }; g '--soft' '--hard'
      $modes = '--soft', '--hard'; git reset $modes[1]
      foreach ($step in @(@('status'), @('reset', '--hard'))) { git @step }
      ('status', '-s'), ('reset', '--hard') | ForEach-Object { if ($ok) { git $_ } }
      foreach ($step in @{ Mode = '--soft' }, @{ Mode = '--hard' }) { git reset $step.Mode }
      function Unused { git reset --hard }
      Start-Job { git reset --hard }
      Start-Process git -ArgumentList 'reset --hard' -Wait
      start -FilePath git.exe -Args reset, --hard
      [Diagnostics.Process]::Start('git', 'reset --hard')
      Invoke-Expression 'git reset --hard'
      $mode = '--hard'; 'git reset $mode' | iex
      & ([scriptblock]::Create('git reset --hard'))
      pwsh -NoProfile -Command "git reset --hard"
      powershell.exe -c { git reset --hard }
      bash -c 'if true; then git reset --hard; fi'
      wsl git reset --hard
      cmd /c "cd app && git reset --hard"
      git --% reset --hard`,
    "git reset `\r\n  --hard",
    "g`it reset --hard",
    "@'\ngit reset --hard\n'@ | bash",
    `powershell -EncodedCommand ${encoded("git reset --hard")}`,
  ])("%s runs it", (line) => {
    expect(runs(parse(line), "git reset", "--hard")).toBe("yes");
  });

  test.for([
    ...rows`
      Write-Host git reset --hard
      'git reset --hard'
      '$(git reset --hard)'
      git status # ; git reset --hard
      <# git reset --hard #> git status
      Select-String -Pattern 'git reset --hard' -Path notes.md
      $mode = '--hard'; $MODE = '--soft'; git reset $mode
      $modes = @('--soft', '--hard'); git reset $modes[0]
      $text.Replace('git reset --hard', '').Trim() -split ',' | Sort-Object
      [Math]::Min(3, $lines.Count); 1..3 | % { '{0,4}: {1}' -f $_, $lines[$_ - 1] }`,
    "@'\ngit reset --hard\n'@ | Set-Content notes.md",
    '"`$(git reset --hard)"',
    "apply_patch <<'END'\n*** Begin Patch\n*** Add File: a\n+git reset --hard\n*** End Patch\nEND",
  ])("%s does not", (line) => {
    expect(runs(parse(line), "git reset", "--hard")).toBe("no");
  });

  test.for(rows`
    git reset $mode
    $mode = '--soft'; if ($x) { $mode = '--hard' }; git reset $mode
    $mode = '--soft'; while ($x) { git reset $mode; $mode = '--hard' }
    $mode = '--soft'; Set-Variable mode '--hard'; git reset $mode
    $mode = '--soft'; Write-Output x -OutVariable mode; git reset $mode
    $mode = '--soft'; . .\settings.ps1; git reset $mode
    $all = @('--soft'); $all[0] = '--hard'; git reset $all
    function Undo($mode) { git reset $mode; Undo '--hard' }; Undo '--soft'
    $modes = @(Get-Content modes.txt) + '--soft'; git reset $modes[1]
    $step = @{ Mode = '--soft' }; if ($x) { $step.Mode = '--hard' }; git reset $step.Mode
    git reset ('--soft', '--hard' | Sort-Object)[0]
    rtk git reset --hard`)("%s may", (line) => {
    expect(runs(parse(line), "git reset", "--hard")).toBe("unknown");
  });

  test.for(rows`
    & $tool
    Invoke-Expression $code
    Get-Content setup.txt | iex
    iex "Write-Host $name"
    powershell -EncodedCommand $code
    Invoke-Command -ScriptBlock $block
    1 | ForEach-Object $block
    $file.$method()
    Set-Alias g git
    cmd /c npm test
    class Thing { }
    Write-Host 'not closed`)("%s is opaque", (line) => {
    expect(parse(line).opaque).not.toEqual([]);
  });

  test("at most 2 in 100 ordinary commands are opaque", () => {
    const opaque = ORDINARY.filter((line) => parse(line).opaque.length > 0);
    expect(opaque.length, opaque.join("\n")).toBeLessThanOrEqual(ORDINARY.length / 50);
  });

  test.for([
    `pwsh -Command 'Remove-Item -Recurse d'`,
    `powershell.exe -NoProfile -c "ri d -r"`,
    `pwsh -enc ${encoded("Remove-Item -Recurse d")}`,
  ])("the Bash line %s holds PowerShell", (line) => {
    expect(runs(line, "Remove-Item", "-Recurse")).toBe("yes");
  });
});

describe("names and parameters", () => {
  test.for([
    ...rows`
      REMOVE-ITEM -RECURSE d
      rm d -r
      del -Rec -Fo d
      rd d -Recurse:$true
      Microsoft.PowerShell.Management\Remove-Item -Recurse d
      $how = @{ Path = 'd'; Recurse = $true }; Remove-Item @how
      $how = @{ Path = 'd' }; $how.Recurse = $true; Remove-Item @how
      function Clean { Remove-Item @args }; Clean d -Recurse`,
    "Remove-Item \u2013Recurse d",
  ])("%s is a recursive Remove-Item", (line) => {
    expect(runs(parse(line), "Remove-Item", "-Recurse")).toBe("yes");
    expect(runs(parse(line), "rm", "--recursive")).toBe("yes");
  });

  test.for([
    "Remove-Item d",
    "Remove-Item d -Recurse:$false",
    "Remove-Item $path",
    ".\\ri -Recurse d",
  ])("%s is not", (line) => {
    expect(runs(parse(line), "Remove-Item", "-Recurse")).toBe("no");
  });

  test("parameters that come at run time may be any", () => {
    expect(runs(parse("Remove-Item @how"), "Remove-Item", "-Recurse")).toBe("unknown");
  });

  test("an alias with the options of a Unix program is that program", () => {
    expect(runs(parse("rm -rf d"), "rm", "--recursive", "--force")).toBe("yes");
    expect(runs(parse("curl -fsSL example.com"), "Invoke-WebRequest")).toBe("no");
    expect(runs(parse("curl -Uri example.com"), "Invoke-WebRequest")).toBe("yes");
  });

  test("values go to their parameters by name, and then by position", () => {
    const [command] = parse("copy -Dest:out a, '-Force' -ea 0").commands;
    const { options, operands } = argumentsOf(command);
    expect(options.map(({ names, value }) => `${names[0]} ${value.text}`)).toEqual([
      "-Destination out",
      "-ErrorAction 0",
      "-Path a",
      "-Path -Force",
    ]);
    expect(operands.map(({ text }) => text)).toEqual(["a", "-Force"]);
  });
});

describe("limits", () => {
  const doubling = (step) => `$a = 'xx'; ${`${step};`.repeat(60)} git $a`;
  const calls = Array.from({ length: 30 }, (_, n) => `function f${n + 1} { f${n}; f${n} }`);
  const splats = Array.from({ length: 30 }, (_, n) => `function f${n + 1} { f${n} @args @args }`);
  test.for(
    Object.entries({
      "over 1 MiB": `echo ${"a".repeat(2 ** 20)}`,
      "deep brackets": `${"(".repeat(5000)}ls${")".repeat(5000)}`,
      "too many commands": "ls;".repeat(20_001),
      "a string that doubles": doubling('$a = "$a$a"'),
      "a list that doubles": doubling("$a = $a, $a"),
      "a table that doubles": doubling("$a = @{ a = $a; b = $a }"),
      "a replacement that doubles": doubling("$a = $a.Replace('x', 'xx')"),
      "functions that call each other twice": `${calls.join("; ")}; f30`,
      "arguments that double": `${splats.join("; ")}; f30 $null`,
      "code that evaluates itself": "$a = 'iex $a'; iex $a",
    }),
  )("%s is opaque", ([, line]) => {
    expect(parse(line).opaque.at(-1).why).toMatch(/limit/);
  });

  test("a long script below the limits is read whole", () => {
    const { commands, opaque } = parse(
      "$p = Join-Path src a.ts; Get-Content $p | Out-Null\n".repeat(2000),
    );
    expect([commands.length, opaque]).toEqual([6000, []]);
  });
});
