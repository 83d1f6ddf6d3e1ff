import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { Logger, preToolUseHook } from "../src/index.js";
import { bash, call, fail } from "./call.js";

const folder = mkdtempSync(join(tmpdir(), "logger-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());
const entriesIn = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("appends JSON lines, in a folder that it makes, also after close", () => {
  const logFilePath = join(folder, "new/log.jsonl");
  const logger = new Logger({ logFilePath });
  logger.info("one", { n: 1 });
  logger.close();
  logger.logError(new Error("boom"), "two", { n: 2n });
  expect(entriesIn(logFilePath)).toMatchObject([
    { level: "info", message: "one", context: { n: 1 } },
    { level: "error", message: "two: boom" },
  ]);
});

test("a listener hears its level until it leaves, and may throw", () => {
  const logger = new Logger({ logFilePath: folder });
  const heard = [];
  logger.on("warn", () => fail());
  const leave = logger.on("warn", ({ message }) => heard.push(message));
  logger.info("a");
  logger.warn("b");
  leave();
  logger.warn("c");
  expect(heard).toEqual(["b"]);
});

test.each([
  ["", false],
  ["1", true],
])("with CODEX_HOOKS_LOG_INPUT=%s, tool input in the log is %s", async (setting, isLogged) => {
  const path = join(folder, `input${setting}.jsonl`);
  vi.stubEnv("CODEX_HOOKS_LOG_FILE", path).stubEnv("CODEX_HOOKS_LOG_INPUT", setting);
  await call(
    preToolUseHook({}, (_, { logger }) => logger.info("seen")),
    bash("echo hunter2"),
  );
  expect(entriesIn(path).at(-1)).toMatchObject({
    hookType: "PreToolUse",
    input: { tool_name: "Bash" },
  });
  expect(readFileSync(path, "utf8").includes("hunter2")).toBe(isLogged);
});
