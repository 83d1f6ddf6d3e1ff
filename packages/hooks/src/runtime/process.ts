import type { HookEventName } from "@codex-kit/protocol";
import { attempt } from "../attempt.js";
import { GUARD_TIMEOUT } from "../call/timeouts.js";
import type { HookSettings } from "../define/config.js";
import { type AnyHook, originOf } from "../define/hook.js";
import { logger } from "../logger.js";
import { cleanUp, respond } from "./core.js";
import { runWithin, setDeadline } from "./deadline.js";
import { type Answer, type Host, recover } from "./failure.js";
import { usableReason } from "./honour.js";
import { SESSION_KEY, type Session, sessionSlot } from "./session.js";
import { describeError } from "./stack.js";
import {
  makePrivate,
  openCapture,
  readCapture,
  refillStdio,
  takeStdin,
  writeAll,
} from "./stdio.js";

/** What a process must know before the hook's module loads, since that can fail too. */
export interface ProcessSettings extends Pick<HookSettings, "unexpectedError" | "timeout"> {
  name: string;
  hookEventName: HookEventName;
}

/** How long a handler may go on after a stray error, in case it still denies. */
const STRAY_GRACE_MS = 5000;
const EXIT_LISTENER_MS = 250;

/** Node's last step of exiting. Every way to call `process.exit` ends in it. */
const exiting = process as unknown as { reallyExit(code: number): never; _exiting: boolean };

function openSession({ timeout, ...settings }: ProcessSettings): Session {
  const host: Host = {
    ...settings,
    logger,
    describe: describeError,
    losesExitCode: process.platform === "win32",
  };
  const capture = openCapture();
  const [stdout, stderr] = [makePrivate(1, capture), makePrivate(2, capture)];
  const hasPolicy = (host.unexpectedError ?? "error") !== "error";
  const { reallyExit } = exiting;
  let isServing = false;
  let stray: { error: unknown } | undefined;
  let final: Answer | undefined;

  function finish(decided: Answer): never {
    // Listeners and callbacks run from here on, and may try to exit.
    if (final) throw new Error("The hook is already exiting");
    final = decided;
    refillStdio();
    if (!exiting._exiting && process.listenerCount("exit") > 0) {
      exiting._exiting = true;
      attempt(() => runWithin(EXIT_LISTENER_MS, () => process.emit("exit", decided.exitCode)));
    }
    let answer = cleanUp(host, decided);
    try {
      writeAll(stdout, answer.stdout);
    } catch (error) {
      answer = recover(host, error, "write", answer);
      if (answer.denial) answer = { ...answer, stderr: answer.denial, exitCode: 2 };
    }
    // With exit code 2, all of stderr is the reason.
    const printed = readCapture(capture);
    if (answer.exitCode === 2 && printed)
      attempt(() => host.logger.info("The hook printed", { printed }));
    attempt(() => writeAll(stderr, (answer.exitCode === 2 ? "" : printed) + answer.stderr));
    return reallyExit(answer.exitCode);
  }

  const fail = (error: unknown): never =>
    finish(recover(host, stray ? stray.error : error, "handler"));
  const onStray = (error: unknown): void => {
    stray ??= { error };
    if (!isServing) fail(error);
    setTimeout(fail, STRAY_GRACE_MS).unref();
  };
  process.on("uncaughtException", onStray).on("unhandledRejection", onStray);
  process.on("beforeExit", () => fail(new Error("It awaits a promise that never settles")));
  exiting.reallyExit = (code) => {
    exiting.reallyExit = () => finish(final as Answer);
    // Scripts block with a message and exit code 2, and under no policy that still holds.
    const denial = code === 2 && !hasPolicy && usableReason([readCapture(capture)], host.name);
    if (denial) finish({ stdout: "", stderr: denial, exitCode: 2, denial });
    return fail(new Error(`It called process.exit(${code}) instead of returning`));
  };

  if (timeout && hasPolicy) host.bounded = setDeadline(timeout, fail);
  // Before any dependency can take it.
  const read = takeStdin();

  async function serve(hook: AnyHook): Promise<void> {
    const origin = originOf(hook) ?? fail(new TypeError("The default export is not a hook"));
    Object.assign(host, { logger: origin.logger, onUnexpectedError: hook.onUnexpectedError });
    isServing = true;
    const answer = await respond(hook, read, host);
    // One more turn of the event loop brings out a rejection that nothing handles.
    if (!answer.denial) await new Promise(setImmediate);
    finish(stray ? recover(host, stray.error, "handler", answer) : answer);
  }
  return { serve, bounded: host.bounded };
}

/** Takes over stdio, errors and exit. A bundle calls it before the hook's own code loads. */
export function start(settings: ProcessSettings): void {
  sessionSlot[SESSION_KEY] ??= openSession(settings);
}

/** Answers the call that `start` read, and exits. */
export async function serve(hook: AnyHook): Promise<void> {
  await sessionSlot[SESSION_KEY]?.serve(hook);
}

/**
 * Runs a hook as this process: reads stdin, answers and exits. For scripts that are not compiled; in a compiled
 * bundle it does nothing. It cannot protect against what ran before it, such as an import that prints.
 */
export async function execute(hook: AnyHook): Promise<void> {
  if (sessionSlot[SESSION_KEY]) return;
  const {
    hookEventName,
    unexpectedError,
    timeout = unexpectedError === "block" ? GUARD_TIMEOUT : undefined,
  } = hook;
  start({
    name: process.argv[1]?.replace(/.*[\\/]/, "") ?? hookEventName,
    hookEventName,
    unexpectedError,
    timeout,
  });
  await serve(hook);
}
