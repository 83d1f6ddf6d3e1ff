import type { WireEvent } from "@codex-kit/protocol/wire";
import { attempt } from "../attempt.js";
import { isBlockError } from "../define/block-error.js";
import type { HookErrorPhase } from "../define/config.js";
import { type AnyHook, type HookOrigin, originOf } from "../define/hook.js";
import { flatten, type RawOutput } from "../define/output.js";
import { type Answer, denyAnswer, type Host, recover, serialize, wellFormed } from "./failure.js";
import { changesNote, fieldsOf, honour, refusalIn, usableReason } from "./honour.js";
import { parseInput } from "./parse-input.js";

/** Maps a hook and its stdin to an answer. It does no I/O of its own, and never rejects. Follow it with `cleanUp`. */
export async function respond(hook: AnyHook, read: () => string, host: Host): Promise<Answer> {
  const { event } = originOf(hook) as HookOrigin;
  const { logger, bounded = (run) => run() } = host;
  let phase: HookErrorPhase = "read";
  try {
    const text = read();
    phase = "parse";
    const { input, unexpected } = parseInput(event, text);
    attempt(() => {
      logger.setContext(event.name, input);
      logger.debug(`${host.name} was called`);
      if (unexpected.length > 0)
        logger.warn(`The input differs from its schema in ${unexpected.join(", ")}`);
    });
    phase = "handler";
    const returned = await bounded(() => hook(input as never, { logger }));
    phase = "serialize";
    return answerFor(event, returned, host);
  } catch (error) {
    if (!isBlockError(error)) return recover(host, error, phase);
    const denial = usableReason([error.reason], host.name);
    if (denial !== error.reason)
      attempt(() => logger.warn("A BlockError had no usable reason, and was given one"));
    if (host.losesExitCode && event.canBlock) return denyAnswer(host, denial);
    return { stdout: "", stderr: denial, exitCode: 2, denial };
  }
}

function answerFor(event: WireEvent, returned: unknown, host: Host): Answer {
  const raw = returned as RawOutput | undefined;
  if (raw?._type === "Raw") {
    const stdout = typeof raw.stdout === "string" ? raw.stdout : (JSON.stringify(raw.stdout) ?? "");
    const denial = refusalIn(flatten(raw.stdout)) ? usableReason([], host.name) : undefined;
    return { stdout, stderr: raw.stderr ?? "", exitCode: 0, denial };
  }
  const given = fieldsOf(event, returned);
  const { fields, denial } = honour(event, given, host.name);
  const json = serialize(event.name, fields);
  const stdout = wellFormed(json);
  const note = changesNote(
    host.name,
    given,
    fields,
    stdout === json ? [] : ["replaced a lone surrogate"],
  );
  if (note) attempt(() => host.logger.warn(note));
  return { stdout, stderr: note ? `${note}\n` : "", exitCode: 0, denial };
}

/** The last phase of a call. It comes before the write, so that its failure can still deny. */
export function cleanUp(host: Host, answer: Answer): Answer {
  try {
    host.logger.clearContext();
    host.logger.close();
    return answer;
  } catch (error) {
    return recover(host, error, "cleanup", answer);
  }
}
