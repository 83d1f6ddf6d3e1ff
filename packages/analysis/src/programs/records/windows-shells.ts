// PowerShell, cmd and wsl, as programs that another shell starts.
import type { ShellWord } from "../../model/types.js";
import { joinWords, known } from "../../model/words.js";
import type { NestedCommand } from "../types.js";
import type { Family } from "./family.js";
import { UNSURE_START, wrapper } from "./wrapper.js";

export const WINDOWS_SHELLS: Family = {
  pwsh: () => ({ runs: ({ args }) => runPowerShell(args, "file") }),
  powershell: () => ({ runs: ({ args }) => runPowerShell(args, "command") }),
  cmd: () => ({ runs: ({ args }) => runCmd(args) }),
  wsl: () => ({
    actions: (call) => {
      const target = call.value("--unregister");
      return target ? [{ kind: "destroys", what: "volume", loses: "all its files", target }] : [];
    },
    ...wrapper({
      options: `d|distribution= u|user= cd= e|exec shell-type= l|list v|verbose t|terminate= status
        shutdown unregister=`,
      idleWith: ["--list", "--status", "--shutdown", "--terminate", "--unregister"],
      joins: (call) => !call.has("--exec"),
      folder: (call) => (call.has("--cd") ? "unknown" : undefined),
      hasMoreOptions: true,
    }),
  }),
};

/** Any start of a parameter's name will do. Where several fit, PowerShell takes the first here. */
const PARAMETERS = `command file encodedcommand version help noprofile nologo noninteractive noexit
  login interactive sta mta executionpolicy windowstyle workingdirectory outputformat inputformat
  configurationname settingsfile commandwithargs`;
const SHORT_NAMES: Record<string, string> = {
  ec: "encodedcommand",
  ep: "executionpolicy",
  wd: "workingdirectory",
  of: "outputformat",
  if: "inputformat",
  cwa: "commandwithargs",
};
const TAKES_VALUE = /^(executionpolicy|windowstyle|\w+format|configurationname|settingsfile)$/;

function parameterOf({ text }: ShellWord): string | undefined {
  const written = text.replace(/^--?/, "").toLowerCase();
  if (Object.hasOwn(SHORT_NAMES, written)) return SHORT_NAMES[written];
  return PARAMETERS.split(/\s+/).find((name) => name.startsWith(written));
}

/** `bare` says what a first argument with no parameter in front is. */
function runPowerShell(args: ShellWord[], bare: "file" | "command"): NestedCommand[] {
  let folder: ShellWord | undefined;
  const run = (script: ShellWord | "stdin"): NestedCommand[] => [
    { script, language: "powershell", folder },
  ];

  for (let index = 0; index < args.length; index++) {
    const word = args[index] as ShellWord;
    const isParameter = /^-./.test(word.text);
    const parameter = isParameter ? parameterOf(word) : bare;
    const mayBeAnyParameter = !word.known && !word.suffix && (isParameter || bare === "file");
    if (!parameter || mayBeAnyParameter) return [UNSURE_START];
    if (parameter === "help" || (parameter === "version" && index === args.length - 1)) return [];
    if (parameter === "workingdirectory") folder = args[++index];
    if (parameter === "version" || TAKES_VALUE.test(parameter)) index++;
    if (parameter !== "file" && !parameter.includes("command")) continue;

    const rest = args.slice(isParameter ? index + 1 : index);
    const [first] = rest;
    if (!first || first.text === "-") return run("stdin");
    if (parameter === "file")
      return [
        { file: first, language: "powershell", folder },
        { suspects: rest, folder },
      ];
    if (parameter === "encodedcommand") return run(decodeCommand(first));
    return run(parameter === "command" ? joinWords(rest) : first);
  }
  return run("stdin");
}

function decodeCommand(word: ShellWord): ShellWord {
  return word.known ? known(Buffer.from(word.text, "base64").toString("utf16le")) : word;
}

function runCmd(args: ShellWord[]): NestedCommand[] {
  if (args[0]?.text === "/?") return [];
  // Git Bash needs the slash doubled.
  const index = args.findIndex(({ text }) => /^\/\/?[ck]$/i.test(text));
  if (index === -1) {
    const hasOnlySwitches = args.every(({ text }) => /^\/[a-z](:\w+)?$/i.test(text));
    return hasOnlySwitches ? [{ script: "stdin", language: "cmd" }] : [UNSURE_START];
  }
  const words = args.slice(index + 1);
  const quoted = words.length === 1 ? words : words.map(quoteSpaces);
  return [{ script: joinWords(quoted), language: "cmd" }];
}

/** The calling shell puts quotes round an argument that holds a space. */
function quoteSpaces(word: ShellWord): ShellWord {
  return word.known && /^[^"]* [^"]*$/.test(word.text.slice(0, 1000))
    ? known(`"${word.text}"`)
    : word;
}
