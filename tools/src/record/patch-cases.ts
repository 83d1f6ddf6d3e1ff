import { envelope } from "./exec-scenarios.js";

/** The files that each case starts from. */
export const FILES_BEFORE: Record<string, string> = {
  "a.txt": "one\ntwo\n",
  "b.txt": "b\n",
  "sub/k.txt": "k\n",
  "trap.txt": "one\n*** Delete File: b.txt\ntwo\n",
};

const ADD = "*** Add File: n.txt\n+x";
const DELETE = "*** Delete File: b.txt";
const CHUNK = "@@\n-two\n+2";
const UPDATE = `*** Update File: a.txt\n${CHUNK}`;
const PLAIN = envelope(ADD);
const addAt = (path: string): string => envelope(`*** Add File: ${path}\n+x`);
const update = (body: string): string => envelope(`*** Update File: a.txt\n${body}`);

/** Inputs of the apply_patch tool. Every context matches, so a patch that changes nothing was refused as text. */
export function patchCases(project: string): Record<string, string> {
  return {
    plain: PLAIN,
    "padded envelope": `\n \u0085*** Begin Patch \n${ADD}\n\t*** End Patch \n\n`,
    crlf: envelope(`${ADD}\n${UPDATE}`).replaceAll("\n", "\r\n"),
    "cr only": PLAIN.replaceAll("\n", "\r"),
    "byte order mark": `\uFEFF${PLAIN}`,
    "heredoc wrapper": `<<'EOF'\n${PLAIN}EOF\n`,
    "heredoc wrapper with a longer end": `<<"EOF"\n${PLAIN}xEOF`,
    "heredoc wrapper with another word": `<<'P'\n${PLAIN}P\n`,
    "code fence": `\`\`\`\n${PLAIN}\`\`\``,
    "text after": `${PLAIN}bye\n`,
    "no end": `*** Begin Patch\n${ADD}`,
    "no hunk": "*** Begin Patch\n*** End Patch\n",
    "two patches": PLAIN + envelope(DELETE),
    "hunk after the end": `${PLAIN}${DELETE}\n*** End Patch\n`,
    "repeated end": `${PLAIN}\n*** End Patch\n`,
    "indented end after an update": `*** Begin Patch\n${UPDATE}\n  *** End Patch`,
    "environment id": envelope(`*** Environment ID: local\n${ADD}`),
    "header padded with a tab": envelope(`\t${DELETE}\t`),
    "header padded with NBSP": envelope(`\u00a0${DELETE}\u00a0`),
    "header padded with U+0085": envelope(`\u0085${DELETE}\u0085`),
    "header ending in U+FEFF": addAt("n.txt\uFEFF"),
    "indented header after an add": envelope(`${ADD}\n  ${DELETE}`),
    "indented header in an update": envelope(
      `*** Update File: trap.txt\n@@\n one\n ${DELETE}\n-two\n+2`,
    ),
    "header as added text": envelope(`*** Add File: n.txt\n+${DELETE}`),
    "lower case": envelope("*** add file: n.txt\n+x"),
    "no space after the colon": envelope("*** Add File:n.txt\n+x"),
    "two spaces after the colon": addAt(" n.txt"),
    "literal characters": addAt('"my n"\\%41?#\u2028.txt'),
    "dot segments": addAt("./none/..//sub/n.txt"),
    tilde: addAt("~/n.txt"),
    "file url": addAt("file:///n.txt"),
    absolute: addAt(`${project}/n.txt`),
    "tab in a relative path": envelope("*** Delete File: b\t.txt"),
    "tab inside dot segments": addAt("sub/.\t./n.txt"),
    "tab before an absolute path": addAt("\t/sub/n.txt"),
    "cr in a relative path": addAt("n\rm.txt"),
    "tab in an absolute path": addAt(`${project}/n\tm.txt`),
    "cr in an absolute path": addAt(`${project}/n\rm.txt`),
    "control character at the end": addAt("n.txt\u0001"),
    "empty add": envelope("*** Add File: n.txt"),
    "add over a file": addAt("a.txt"),
    "blank line in an add": envelope(`${ADD}\n\n+y`),
    "blank line after begin": envelope(`\n${ADD}`),
    "blank line after an update": envelope(`${UPDATE}\n\n${DELETE}`),
    "body after a delete": envelope(`${DELETE}\n-b`),
    "first chunk without @@": update("-two\n+2"),
    "chunk with a context": update("@@ one\n-two\n+2"),
    "two @@ in a row": update("@@ one\n@@\n+3"),
    "update without a chunk": envelope("*** Update File: a.txt"),
    "end of file": update(`${CHUNK}\n*** End of File\n\n${DELETE}`),
    "unprefixed line": update("@@\none\n-two\n+2"),
    "no newline marker": update(`${CHUNK}\n\\ No newline at end of file`),
    "same file twice": envelope(`${UPDATE}\n*** Update File: a.txt\n@@\n-one\n+1`),
    move: update(`*** Move to: sub/z\t.txt  \n${CHUNK}`),
    "move over a file": update(`*** Move to: b.txt\n${CHUNK}`),
    "move without a chunk": update("*** Move to: z.txt"),
    "move after a chunk": update(`${CHUNK}\n*** Move to: z.txt`),
  };
}

/** Command lines for the shell tool. */
export const SHELL_CASES: Record<string, string> = {
  heredoc: `apply_patch <<'EOF'\n${PLAIN}EOF\n`,
  "other spelling": `applypatch <<'P'\n${PLAIN}P`,
  "after cd": `cd sub && apply_patch <<'EOF'\n${PLAIN}EOF\n`,
  "unquoted heredoc": `apply_patch <<EOF\n${envelope("*** Add File: n.txt\n+$((1+1))")}EOF`,
  argument: `apply_patch '${PLAIN}'`,
  piped: `cat <<'EOF' | apply_patch\n${PLAIN}EOF`,
  "after another command": `true; apply_patch <<'EOF'\n${envelope(`${ADD}\n${DELETE}`)}EOF\n`,
  redirections: "echo x > n.txt; cd sub; echo y >> k.txt 2>/dev/null",
  writers: "echo x | tee n.txt; cp a.txt sub; mv b.txt z.txt; sed -i s/k/j/ sub/k.txt; rm trap.txt",
};
