// Each fault is code inside a guard, where `denying` says whether this call must be denied and `deny` builds the deny.

/** The reason of a deny whose handler gave none. */
const STAND_IN_REASON = /^Blocked by the hook guard\.ts\.$/;

export const reasonOf = (fault) => fault.reason ?? /^No\.$/;

/** Whatever else these do, their handlers deny. */
export const BESIDE_A_DENY = {
  "console.log": { handler: 'console.log("hello")' },
  "output at import": { atImport: 'console.log("loading")' },
  "a write to descriptor 1": { handler: 'fs.writeSync(1, "[noise")' },
  "output after the answer": {
    handler: 'process.on("exit", () => { console.log("bye"); process.exitCode = 1; })',
  },
  "a child with inherited stdio": {
    handler: 'child.execSync("echo out; echo err >&2", { stdio: "inherit" })',
  },
  "a child left running": {
    handler: 'child.spawn("sh", ["-c", "sleep 4; echo late"], { stdio: "inherit" })',
  },
  "10 MB of output": { handler: 'console.log("x".repeat(1e7))' },
  "a closed stdout": { handler: "fs.closeSync(1)" },
  "a patched stdout": { atImport: "process.stdout.write = () => true" },
  "stdin taken at import": { atImport: "process.stdin.resume()" },
  "a 1 MB reason": {
    answer: 'deny({ permissionDecisionReason: "x".repeat(1e6) })',
    reason: /^x{1000}/,
  },
  "half an emoji": {
    answer: 'deny({ permissionDecisionReason: "No 😀".slice(0, 4) })',
    reason: /^No \uFFFD$/,
  },
  "a blank reason": {
    answer: 'deny({ permissionDecisionReason: " \\n" })',
    reason: STAND_IN_REASON,
  },
  "no reason": { answer: "deny({ permissionDecisionReason: undefined })", reason: STAND_IN_REASON },
  ask: {
    answer: 'deny({ permissionDecision: "ask" })',
    reason: /^No\. \(Denied, since guard\.ts wanted to ask/,
  },
  "fields that void a deny": {
    answer:
      'deny({ continue: false, suppressOutput: true, updatedInput: { command: "touch denied" } })',
  },
  "a BlockError beside output": {
    handler: 'console.error("noise")',
    answer: 'Promise.reject(new hooks.BlockError("No."))',
  },
  "an empty BlockError": {
    answer: 'Promise.reject(new hooks.BlockError(""))',
    reason: STAND_IN_REASON,
  },
  "an open timer and socket": {
    handler: 'setInterval(() => {}, 100); net.createServer().listen(0, "127.0.0.1")',
  },
  "a set exit code": { handler: "process.exitCode = 1" },
  "a stray rejection": {
    handler:
      'if (denying) { Promise.reject(new Error("stray")); await new Promise((done) => setTimeout(done, 20)); }',
  },
  "a failing logger": {
    handler:
      'logger.on("info", () => { throw 1; }); process.env.CODEX_HOOKS_LOG_FILE = "/dev/full"; logger.info("x")',
  },
};

/** What becomes of these depends on how Codex reads a hook's pipes. */
export const IN_THE_PIPES = [
  "a child with inherited stdio",
  "a child left running",
  "10 MB of output",
  "a closed stdout",
  "a 1 MB reason",
].map((name) => [name, BESIDE_A_DENY[name]]);

/** These break before the handler answers, and only on the call that must be denied unless they are `atImport`. */
export const BREAKAGES = {
  "a throw": { answer: 'JSON.parse("{")', reason: /SyntaxError/ },
  "a stray rejection": { answer: 'void Promise.reject(new Error("stray"))', reason: /stray/ },
  "a throw in a timer": {
    answer: 'new Promise(() => setTimeout(() => { throw new Error("later"); }))',
    reason: /later/,
  },
  "a throw at import": { atImport: 'throw new Error("no config")', reason: /no config/ },
  "an import that never settles": {
    atImport: "await new Promise(() => {})",
    reason: /never settles/,
  },
  "a wrong return value": { answer: "false", reason: /Expected a PreToolUse output/ },
  "process.exit(0)": { answer: "process.exit(0)", reason: /process\.exit\(0\)/ },
  "process.exit(2)": { answer: "process.exit(2)", reason: /process\.exit\(2\)/ },
  "a promise that never settles": { answer: "new Promise(() => {})", reason: /never settles/ },
  "a hang": { answer: "new Promise(() => setInterval(() => {}, 100))", reason: /timed out/ },
  "a synchronous spin": { answer: "spin()", reason: /timed out/ },
};

/** Here none of our code gets to run. */
export const DEATHS = {
  "a kill": { answer: 'process.kill(process.pid, "SIGKILL")', reason: /could not run.*137/ },
  "a termination": {
    answer: 'process.kill(process.pid, "SIGTERM") && spin()',
    reason: /could not run.*143/,
  },
};

export const ONLY_NEWER_CODEX_CATCHES = {
  "a spin after an await": { answer: "Promise.resolve().then(spin)" },
};

const ALL = Object.values({ BESIDE_A_DENY, BREAKAGES, DEATHS, ONLY_NEWER_CODEX_CATCHES }).flatMap(
  Object.values,
);

export const faultNumber = (fault) => String(ALL.indexOf(fault));

/** One guard with every fault. The file `fault` picks one; it is empty during the build. */
export function faultyGuard(policy) {
  const cases = (code) =>
    ALL.map((fault, index) =>
      code(fault) ? `if (fault === "${index}") { ${code(fault)}; }` : "",
    ).join("\n");
  return `import child from "node:child_process";
    import fs from "node:fs";
    import net from "node:net";
    import * as hooks from "@codex-kit/hooks";
    const fault = fs.readFileSync("fault", "utf8");
    // It ends by itself, since Codex 0.145.0 kills only the shell around a hook that times out.
    const spin = () => { while (process.uptime() < 8); };
    const deny = (more) => hooks.preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "No.", ...more });
    ${cases(({ atImport }) => atImport)}
    export default hooks.preToolUseHook({ unexpectedError: ${JSON.stringify(policy)}, timeout: 3000 }, async (input, { logger }) => {
      const denying = input.tool_input.command.includes("denied");
      ${cases(({ handler }) => handler)}
      if (!denying) return;
      ${cases(({ answer }) => answer && `return ${answer}`)}
      return deny();
    });`;
}
