// What makes two calls the same call, and the code that stands for it.
import type { PreToolUseInput } from "@codex-kit/hooks";
import { isRecord } from "@codex-kit/protocol/internal";

// Characters that look like others are left out, since a user may type the code by hand.
const LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ";
const DIGITS = "23456789";
/** The alphabet of each of a code's characters. With its digits, no code is a word. */
const CODE_SHAPE = [LETTERS, DIGITS, LETTERS, LETTERS, DIGITS, LETTERS];

export interface CallIdentity {
  /** What a grant is held to. Another call could be made to have the same short code. */
  digest: string;
  code: string;
}

/** Every guard works out the same identity for a call, so one reply satisfies them all. */
export function identityOf(input: PreToolUseInput, folder: string): CallIdentity {
  const call = [input.session_id, folder, input.tool_name, input.tool_input];
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  const bytes = hash.update(JSON.stringify(call, withSortedKeys)).digest();
  const characters = CODE_SHAPE.map((alphabet, index) =>
    alphabet.charAt(bytes.readUInt8(index) % alphabet.length),
  );
  return { digest: bytes.toString("hex"), code: characters.join("") };
}

/** When the model tries an MCP call again, it may give the arguments in another order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1));
  return Object.fromEntries(entries);
}
