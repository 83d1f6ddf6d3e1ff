import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const cached = join(import.meta.dirname, "../../../../.cache/pwsh/bin");

export const pwsh = [cached, ...process.env.PATH.split(delimiter)]
  .map((folder) => join(folder, "pwsh"))
  .find(existsSync);

/** Runs one of the scripts beside this file, with JSON on its standard input and output. */
export function askPowerShell(script, input) {
  const home = mkdtempSync(join(tmpdir(), "pwsh-home-"));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    DOTNET_ROOT: process.env.DOTNET_ROOT ?? join(pwsh, "../../lib/dotnet"),
  };
  const args = ["-NoProfile", "-NonInteractive", "-File", join(import.meta.dirname, script)];
  try {
    const options = { env, input: JSON.stringify(input), maxBuffer: 2 ** 28 };
    return JSON.parse(execFileSync(pwsh, args, options).toString());
  } finally {
    rmSync(home, { recursive: true });
  }
}
