// Follows the variables of a script that plainly hold a string or a path, as in `p = Path("a.sql")`.

const NAME = /(?<![\w.$"])(?<binder>for |as )?(?<name>[A-Za-z_$][\w$]{0,50})(?![\w$])/;
/** In an outline, `"0"` stands for the first string of the script. */
const PLAIN_VALUE = /"\d+"|(?:pathlib\.)?Path\("\d+"\)/;
const END_OF_STATEMENT = /(?=[ \t]{0,20}(?:[;\r\n]|$))/;
const ASSIGNED_VALUE = ` {0,3}(?<value>${PLAIN_VALUE.source})${END_OF_STATEMENT.source}`;
const ASSIGNMENT = `(?<assignment> {0,3}(?:=(?!=)(?:${ASSIGNED_VALUE})?|[+/]=))`;
const NAME_IN_USE = new RegExp(`${NAME.source}${ASSIGNMENT}?`, "g");

/** The code of an outline, with the value of each such variable in the place of its name. */
export function withValuesFilledIn(code: string): string {
  const values = new Map<string, string | undefined>();
  return code.replace(NAME_IN_USE, (written: string, ...details) => {
    const { binder, name, assignment, value } = details.at(-1);
    if (!binder && !assignment) return values.get(name) ?? written;
    // Any other assignment, and a `for` or an `as`, gives the name a value that we do not know.
    values.set(name, value);
    return written;
  });
}
