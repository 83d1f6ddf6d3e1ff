// Commands that copy from, or empty, a store of objects.
import type { ProgramAction } from "../../../model/action.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { type Conditions, destruction } from "../destroying.js";

const LOSES = "every object under that address";

/** A command that deletes one object, and a whole tree of them with `--recursive` or a wildcard. */
export function removesObjects(options = "r|R|recursive"): CommandRecord {
  return {
    options,
    actions: (call) => {
      const takesAll = call.operands.some(({ text }) => /\/\*+$/.test(text));
      return emptying(call, takesAll ? {} : { needs: ["--recursive"] });
    },
  };
}

/** A command that deletes all the objects under an address. */
export function emptiesStore(conditions?: Conditions): CommandRecord {
  return { actions: (call) => emptying(call, conditions) };
}

function emptying(call: Invocation, conditions?: Conditions): ProgramAction[] {
  return destruction(call, { what: "cloud", loses: LOSES, target: call.operands[0] }, conditions);
}

/** A command that downloads, if its source is an address such as `s3://bucket/key`. */
export function copiesObjects(): CommandRecord {
  return {
    actions: ({ operands: [source] }) =>
      source?.text.includes("://") ? [{ kind: "downloads" }] : [],
  };
}
