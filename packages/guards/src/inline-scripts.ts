// The analysis does not read Python or JavaScript. But a script in the line often spells out a
// command or a path, and that much can be put to the rules as the shell line that does the same.
import type { Analysis } from "@codex-kit/hooks/files";

const INTERPRETER = /^(python|node|bun|deno|ruby|perl|php)/i;

/** Long strings usually hold text that the script writes somewhere, and not code that it runs. */
const LONG_STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|`[^`]*`/g;

/** A call whose first argument is one plain string. The groups are its name, that string and the rest. */
const CALL =
  /(?<!\w)((?:\w{1,20}\.)?\w{1,20})\(\s?(?:"([^"\\\n]{1,500})"|'([^'\\\n]{1,500})')(?=(\s?[,)].{0,40}))/g;

/** Past this many, the rest of a script's calls are not looked at. */
const MAX_CALLS = 50;

/** A Bash line that does what the call's scripts plainly do, if they plainly do anything. */
export function lineOfInlineScripts(call: Analysis): string | undefined {
  const commands: string[] = [];
  for (const { command, text } of call.code) {
    if (!text || !INTERPRETER.test(command?.name ?? "")) continue;
    for (const match of text.text.replace(LONG_STRING, "").matchAll(CALL)) {
      const [, name = "", doubleQuoted, singleQuoted = "", rest = ""] = match;
      const equivalent = commandFor(name, doubleQuoted ?? singleQuoted, rest);
      if (equivalent && commands.length < MAX_CALLS) commands.push(equivalent);
    }
  }
  if (commands.length === 0) return undefined;
  return [...changesOfFolder(call), `{ ${commands.join("; ")}; }`].join(" && ");
}

function commandFor(name: string, argument: string, rest: string): string | undefined {
  const method = name.slice(name.lastIndexOf(".") + 1);
  const file = shellQuoted(argument);
  const runsShell = /^(system|popen|execSync|shell_exec|getoutput)$/.test(method);
  if (runsShell || name.startsWith("subprocess.")) return `sh -c ${file}`;
  if (/^(rmtree|rmSync|rm_rf|rm_r)$/.test(method)) return `rm -r -- ${file}`;
  if (/^unlink(Sync)?$/.test(method) || name === "os.remove") return `rm -- ${file}`;
  if (/^(write|append)File(Sync)?$/.test(method)) return `: > ${file}`;
  if (/^(read(Text)?File(Sync)?|file_get_contents)$/.test(method)) return `cat -- ${file}`;
  if (name === "open") return /^, ?(mode=)?["'][wax]/.test(rest) ? `: > ${file}` : `cat -- ${file}`;
  if (method !== "Path") return undefined;
  if (rest.startsWith(").read_")) return `cat -- ${file}`;
  return rest.startsWith(").write_") ? `: > ${file}` : undefined;
}

/** The `cd` commands before the first script. One whose folder comes at run time stays unknown. */
function changesOfFolder({ commands }: Analysis): string[] {
  const firstScript = commands.findIndex(({ name }) => INTERPRETER.test(name));
  const changes = commands.slice(0, firstScript).filter(({ name }) => name === "cd");
  return changes.map(({ args: [to] }) => `cd ${to?.known ? shellQuoted(to.text) : '"$FOLDER"'}`);
}

function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
