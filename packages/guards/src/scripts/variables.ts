// Follows the variables of a script that plainly hold a string, a list or a path, as in `p = Path("a.sql")`.
// The code is that of an outline, in which `"0"` stands for the first string of the script.

/** A name that is no property, with the `for` or `as` that gives it a new value, if there is one. */
const NAME = /(?<![\w.$"])(?<binder>for |as )?(?<name>[A-Za-z_$][\w$]{0,50})(?![\w$])/;

/** `"0"`, `["0", "1"]`, or a call that gives a path, such as `Path("0")` or `process.cwd()`. */
const VALUE =
  /"\d+"|\[(?:"\d+",? ?){1,20}\]|[\w.]{0,20}(?:Path|expanduser|cwd|home|homedir)\((?:"\d+")?\)/;

const END_OF_STATEMENT = /(?=[ \t]{0,20}(?:[;\r\n]|$))/;

/** ` = `, ` += ` or ` /= `, but not ` == `. */
const OPERATOR = /(?<operator>[+/]?=)(?!=)/;

/** What follows the name of a function that is called, as in `system("0")` or Ruby's `system "0"`. */
const CALL = /(?<call>\(| ")/;

const WHOLE_VALUE = `(?<value>${VALUE.source})${END_OF_STATEMENT.source}`;
const ASSIGNMENT = ` {0,3}${OPERATOR.source} {0,3}(?:${WHOLE_VALUE})?`;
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
    // A parameter of the function that starts here may have the name of any variable.
    if (name === "def" || name === "function" || name === "lambda") values.clear();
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
