// PowerShell's own description of its cmdlets is the judge of our records.
import { beforeAll, describe, expect, test } from "vitest";
import { parametersIn } from "../../src/readers/powershell/cmdlets/parameters.js";
import { cmdlets } from "../../src/readers/powershell/cmdlets/registry.js";
import { askPowerShell, pwsh } from "./pwsh.js";

describe.skipIf(!pwsh)("beside PowerShell's cmdlets (skipped without pwsh)", () => {
  let real = [];
  beforeAll(() => {
    // Some cmdlets and aliases exist only on Windows, and are left out of the answer.
    real = Object.entries(askPowerShell("cmdlets.ps1", [...cmdlets().keys()]));
  }, 300_000);

  test("each name and alias stands for the same cmdlet", () => {
    const ours = real.map(([name]) => [name, cmdlets().get(name).names[0]]);
    expect(ours).toEqual(real.map(([name, cmdlet]) => [name, cmdlet.name]));
    expect(real.length).toBeGreaterThan(120);
  });

  test("a parameter takes a value exactly when PowerShell's does", () => {
    const wrong = real.flatMap(([name, cmdlet]) =>
      parametersIn(cmdlets().get(name).parameters ?? "")
        // These parameters exist only on Windows.
        .filter(({ names }) => !["-Stream", "-ComObject"].includes(names[0]))
        .filter(({ names, takesValue }) => cmdlet.takesValue[names[0]] !== takesValue)
        .map(({ names }) => `${cmdlet.name} ${names[0]}`),
    );
    expect(wrong).toEqual([]);
  });
});
