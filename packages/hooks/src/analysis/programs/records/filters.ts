// Programs that read files and print some or all of what they hold.
import { anyWord } from "../../words.js";
import { hiddenOption, reading, writingOutput } from "./effects.js";
import type { Family } from "./family.js";

export const FILTERS: Family = {
  sort: () => ({
    options: `b d f|ignore-case g h|human-numeric-sort i M n|numeric-sort R r|reverse V|version-sort
      c C m|merge s|stable u|unique z|zero-terminated k|key= t|field-separator= S|buffer-size=
      parallel= !o|output= !T|temporary-directory= !compress-program= !files0-from=`,
    effects: (call) => {
      const option = hiddenOption(call);
      const mayWrite = option && (option.splits || call.operands.length > 1);
      return [
        ...reading([...call.operands, ...call.values("--files0-from")]),
        ...writingOutput(call.value("--output")),
        ...(mayWrite ? writingOutput(anyWord(option.text), { doubt: "option" }) : []),
      ];
    },
    readOnly: true,
  }),
};
