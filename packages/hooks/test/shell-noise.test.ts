import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { shellMayPrint } from "../src/hosts/process/shell-noise.js";

test.each([
  ["/bin/bash", [".zshenv", ".bashrc"], {}, false],
  ["/bin/zsh", [".zshrc"], {}, false],
  ["/bin/zsh", [".zshenv"], {}, true],
  ["/bin/bash", [], { BASH_ENV: "start.sh" }, true],
  ["/bin/bash", [], { NODE_OPTIONS: "--require ./preload.cjs" }, true],
])("the login shell %s with %j and %j may print: %s", (shell, files, variables, expected) => {
  const HOME = mkdtempSync(join(os.tmpdir(), "shell-noise-"));
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    rmSync(HOME, { recursive: true });
  });
  for (const name of files) writeFileSync(join(HOME, name), "");
  vi.spyOn(os, "userInfo").mockReturnValue({ shell });
  vi.spyOn(os, "homedir").mockReturnValue(HOME);
  const environment = {
    SHELL: "/bin/sh",
    BASH_ENV: "",
    NODE_OPTIONS: "",
    ZDOTDIR: "",
    ...variables,
  };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  expect(shellMayPrint()).toBe(expected);
});
