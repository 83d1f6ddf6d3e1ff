// Follows the variables of a script that plainly hold a string or a path, as in `p = Path("a.sql")`.
// The code is that of an outline, in which `"0"` stands for the first string of the script.

/** A name that is no property, with the `for` or `as` that gives it a new value, if there is one. */
const NAME = /(?<![\w.$"])(?<binder>for |as )?(?<name>[A-Za-z_$][\w$]{0,50})(?![\w$])/;

/** `"0"` or `Path("0")`, with nothing more before the end of the statement. */
const PLAIN_VALUE = /(?<value>"\d+"|(?:pathlib\.)?Path\("\d+"\))(?=[ \t]{0,20}(?:[;\r\n]|$))/;

/** ` = `, ` += ` or ` /= `, but not ` == `. */
const OPERATOR = /(?<operator>[+/]?=)(?!=)/;

/** The name of a function that is called, as in `system("0")` or Ruby's `system "0"`. */
const CALL = /(?<call>\(| ")/;

const ASSIGNMENT = ` {0,3}${OPERATOR.source} {0,3}(?:${PLAIN_VALUE.source})?`;
const USE_OF_NAME = new RegExp(`${NAME.source}(?:${ASSIGNMENT}|(?=${CALL.source})|)`, "g");

interface UseOfName {
  name: string;
  binder?: string;
  operator?: string;
  value?: string;
  call?: string;
}

/** The code of an outline, with the value of each such variable in the place of its name. */
export function withValuesFilledIn(code: string): string {
  const values = new Map<string, string | undefined>();

  function filledIn(written: string, use: UseOfName): string {
    const { name, binder, operator, value, call } = use;
    if (binder || operator) {
      values.set(name, operator === "=" ? value : undefined);
      return written;
    }
    // `cwd` is also the option by which a command is seen to have a folder of its own.
    if (call || name === "cwd") return written;
    return values.get(name) ?? written;
  }

  // The named groups are the last thing that `replace` passes on.
  return code.replace(USE_OF_NAME, (written, ...rest) => filledIn(written, rest.at(-1)));
}
