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

/**
 * A command that downloads from an address such as `s3://bucket/key`, or uploads to one.
 * @param syntax How it is told to leave out the file `NAME`, if it takes globs for that.
 */
export function copiesObjects(syntax?: string): CommandRecord {
  return {
    actions: (call) => {
      const { operands, options } = call;
      if (operands[0]?.text.includes("://")) return [{ kind: "downloads" }];
      if (!operands.at(-1)?.text.includes("://") || call.has("--dry-run")) return [];
      const patterns = options.flatMap(({ names, value }) => {
        if (value && names.includes("--include")) return [`!${value.text}`];
        return value && names.includes("--exclude") ? [value.text] : [];
      });
      return [{ kind: "sends", files: operands.slice(0, -1), exclusions: { patterns, syntax } }];
    },
  };
}
