import { expect, test } from "vitest";
import { readSandboxError } from "../src/sessions/refusals.js";

const CONFINED = { files: true, network: true };

test.each([
  ["zsh:1: read-only file system: a", 1],
  ["rm: /etc/hosts: Operation not permitted", 1],
  ["Error: EACCES: permission denied, open '.env'", 1],
  ["OSError: [Errno 30] Read-only file system: 'a'", 1],
  ["bwrap: setting up uid map: Permission denied", 1],
  ["curl: (6) Could not resolve host: example.com", 6],
  ["curl: (7) Failed to connect to localhost port 3000 after 0 ms", 7],
  ["connect EPERM 127.0.0.1:3000 - Local (undefined:undefined)", 1],
  ["Error: getaddrinfo ENOTFOUND example.com", 1],
  ["Error: Permission denied (os error 13)", 1],
  ["PermissionError: [Errno 13] Permission denied: '.env'", 1],
  ["java.io.FileNotFoundException: a (Read-only file system)", 1],
  ["touch: cannot touch 'a': Read-only file system", 0],
])("%s is the sandbox's doing, if there is one", (line, exitCode) => {
  const output = `before\r\n${line}\r\nafter\r\n`;
  expect(readSandboxError(output, exitCode, CONFINED)).toBe(line);
  expect(readSandboxError(output, exitCode, { files: false, network: false })).toBeUndefined();
});

test.each([
  ["FAIL shows permission denied to a guest", 1],
  ["ModuleNotFoundError: No module named 'x'", 1],
  ["FileNotFoundError: [Errno 2] No such file or directory: 'a'", 1],
  ["E   AssertionError: Permission denied", 1],
  ["error: permission denied for table users", 1],
  ["HTTP 403: Permission denied", 1],
  ["git@example.com: Permission denied (publickey).", 128],
  ["bash: ./run.sh: Permission denied", 126],
  ["find: '/root': Permission denied", 0],
  ["log.txt:12:mount: /: Read-only file system", 0],
  ["/opt/brew/cmd/shellenv.sh: line 18: /bin/ps: Operation not permitted", 1],
  ["/home/me/.zshrc:3: operation not permitted: /var/x", 1],
])("%s with exit code %i is not", (line, exitCode) => {
  expect(readSandboxError(line, exitCode, CONFINED)).toBeUndefined();
});
