// The languages of scripts. To read another, add a row here and name it in its interpreter's record.
import type { ScriptLanguage } from "../../programs/types.js";
import * as does from "./functions.js";
import type { Syntax } from "./tokens.js";

/**
 * Functions by their names, with spaces between them. `os.remove` needs its owner, and `rmtree`
 * may have any. `.unlink` is a method, which gets its owner as the first argument.
 */
type Functions = Record<string, does.ScriptFunction>;

export interface Language extends Syntax {
  functions: Functions;
  /** The sign that joins two strings. */
  joiner?: string;
  /** Whether `system "ls"` is a call. */
  callsWithoutBrackets?: boolean;
  /** Whether a string in backticks is a command, as one in `qx(…)` or `%x(…)` is. */
  runsBackticks?: boolean;
}

const HASH_COMMENT = /#.*/y;
const ANY_QUOTE = /["'`]/y;

/** In these languages, only single quotes keep values out of a string. */
function unlessSingleQuoted(placeholder: RegExp): Syntax["placeholder"] {
  return (opening) => (opening === "'" ? undefined : placeholder);
}

const DOLLAR_VARIABLE = /(?<!\\)(\$ENV\{\w+\}|\$\w+)/;

export const LANGUAGES: Record<ScriptLanguage, Language> = {
  python: {
    comment: HASH_COMMENT,
    quote: /[rbfu]{0,2}(?:"""|'''|["'])/iy,
    placeholder: (opening) => (/f/i.test(opening) ? /\{([^{}]{0,200})\}/ : undefined),
    joiner: "+",
    functions: {
      "system popen Popen getoutput getstatusoutput check_call check_output": does.runs,
      "subprocess.run subprocess.call create_subprocess_shell create_subprocess_exec": does.runs,
      "pty.spawn pexpect.spawn pexpect.run": does.runs,
      "execv execvp execl execlp": does.runsInPlace,
      call_command: does.runsDjangoCommand,
      "exec eval": does.evaluates,
      "urlopen requests.get httpx.get": does.downloads,
      rmtree: does.removesTree,
      "os.remove os.unlink os.rmdir os.removedirs .unlink .rmdir": does.removes,
      "open .open": does.opens,
      ".read_text .read_bytes read_csv read_json read_excel read_parquet": does.reads,
      ".write_text .write_bytes": does.writes,
      ".extractall unpack_archive": does.extracts,
      "fileinput.input FileInput": does.readsOrEdits,
      "listdir scandir .iterdir": does.listsFolder,
      "glob.glob iglob .glob .rglob": does.listsMatches,
      "shutil.copy copy2": does.copies,
      "copyfile copytree": does.copiesOnto,
      "shutil.move": does.moves,
      "os.rename os.replace": does.renames,
      ".replace": does.replaces,
      chdir: does.changesFolder,
      "__import__ import_module": does.imports,
      "Path PurePath PosixPath .joinpath": does.makesPath,
      "path.join": does.joinsFromRoot,
      "sorted list str fspath abspath realpath normpath .resolve .absolute": does.keeps,
      "path.expanduser .expanduser": does.expandsHome,
      "path.dirname .parent": does.givesParent,
      "Path.home": does.givesFolder("home"),
      "getcwd Path.cwd": does.givesFolder("current"),
      gettempdir: does.givesFolder("temporary"),
      "mkdtemp TemporaryDirectory": does.makesTemporary,
      "getenv environ.get": does.givesVariable,
      "shlex.split .split": does.splits,
      ".join": does.joinsItems,
      ".format": does.formats,
      ".argv": does.givesArguments,
      ".executable": does.givesText("python"),
      "sqlite3.connect aiosqlite.connect duckdb.connect": does.connects("embedded"),
      "connect create_engine create_async_engine": does.connects("server"),
      ".execute .executescript .exec_driver_sql": does.sendsSql,
      ".sql": does.maySendSql,
      ".commit": does.commits,
      ".rollback": does.rollsBack,
      ".append .extend": does.extendsList,
      NamedTemporaryFile: does.makesTemporaryFile,
      "sqlalchemy.text db.text": does.keeps,
      ".flushall .flushdb": does.emptiesDatabase("every key"),
      ".drop_database .drop_all": does.emptiesDatabase("every table of the database"),
    },
  },
  javascript: {
    comment: /\/\/.*|#!.*|\/\*[\s\S]*?(?:\*\/|$)/y,
    quote: ANY_QUOTE,
    placeholder: (opening) => (opening === "`" ? /\$\{([^{}]{0,200})\}/ : undefined),
    hasPatterns: true,
    joiner: "+",
    functions: {
      "child_process.exec execSync execFile execFileSync spawn spawnSync": does.runs,
      "execa execaSync execaCommand execaCommandSync shelljs.exec Deno.Command": does.runs,
      eval: does.evaluates,
      fetch: does.downloads,
      "rm rmSync rmdir rmdirSync Deno.remove Deno.removeSync": does.removesAsTold,
      "removeSync fs-extra.remove rimraf rimrafSync rimraf.sync": does.removesTree,
      "emptyDir emptyDirSync": does.empties,
      "unlink unlinkSync": does.removes,
      "readdir readdirSync": does.listsFolder,
      globSync: does.listsMatches,
      "fs.open openSync": does.opens,
      "readFile readFileSync readTextFile readTextFileSync createReadStream": does.reads,
      "writeFile writeFileSync writeTextFile writeTextFileSync createWriteStream": does.writes,
      "Bun.write": does.writes,
      "appendFile appendFileSync": does.appends,
      "copyFile copyFileSync cpSync fs.cp": does.copiesOnto,
      "fs.rename renameSync": does.renames,
      ".replace .replaceAll": does.replaces,
      chdir: does.changesFolder,
      "require import": does.imports,
      "path.join": does.joins,
      "path.resolve": does.joinsFromRoot,
      "path.dirname": does.givesParent,
      homedir: does.givesFolder("home"),
      cwd: does.givesFolder("current"),
      tmpdir: does.givesFolder("temporary"),
      "mkdtemp mkdtempSync": does.makesTemporary,
      "env.get": does.givesVariable,
      ".join": does.joinsItems,
      "Bun.$ bun.$ zx.$ execa.$": does.runs,
      ".push": does.extendsList,
      promisify: does.keeps,
      ".forEach .map": does.callsForEach,
      ".argv": does.givesOperands,
      "Database DatabaseSync better-sqlite3 PGlite": does.connects("embedded"),
      "Client Pool createConnection createPool postgres Sequelize": does.connects("server"),
      ".query .execute .$executeRaw .$executeRawUnsafe .$queryRawUnsafe": does.sendsSql,
      ".exec .run .prepare .unsafe": does.maySendSql,
      ".flushall .flushAll .flushdb .flushDb": does.emptiesDatabase("every key"),
      ".dropDatabase": does.emptiesDatabase("every collection"),
    },
  },
  ruby: {
    comment: HASH_COMMENT,
    quote: /["'`]|%[xqQw][({[]/y,
    placeholder: unlessSingleQuoted(/#\{([^{}]{0,200})\}/),
    hasPatterns: true,
    joiner: "+",
    callsWithoutBrackets: true,
    runsBackticks: true,
    functions: {
      "system exec spawn popen popen3 capture2 capture2e capture3": does.runs,
      eval: does.evaluates,
      "URI.open HTTP.get": does.downloads,
      "rm_rf rm_r rmtree remove_dir remove_entry": does.removesTree,
      "File.delete File.unlink FileUtils.rm rm_f rmdir": does.removes,
      "open File.new": does.opens,
      "File.read File.readlines File.foreach IO.read IO.readlines": does.reads,
      "File.write IO.write": does.writes,
      "FileUtils.cp FileUtils.copy cp_r": does.copies,
      "FileUtils.mv": does.moves,
      "File.rename": does.renames,
      ".sub .gsub": does.replaces,
      "chdir FileUtils.cd": does.changesFolder,
      "File.join": does.joins,
      expand_path: does.expandsHome,
      "Dir.home": does.givesFolder("home"),
      "Dir.pwd": does.givesFolder("current"),
      mktmpdir: does.makesTemporary,
      "Database.new": does.connects("embedded"),
      ".execute": does.sendsSql,
    },
  },
  perl: {
    comment: HASH_COMMENT,
    quote: /["'`]|q[xqw]?[({/]/y,
    placeholder: unlessSingleQuoted(DOLLAR_VARIABLE),
    hasPatterns: true,
    joiner: ".",
    callsWithoutBrackets: true,
    runsBackticks: true,
    functions: {
      "system exec": does.runs,
      eval: does.evaluates,
      "rmtree remove_tree": does.removesTree,
      "unlink rmdir": does.removes,
      open: does.opensHandle,
      copy: does.copies,
      rename: does.renames,
      chdir: does.changesFolder,
      "cwd getcwd": does.givesFolder("current"),
    },
  },
  php: {
    comment: /(?:#|\/\/).*|\/\*[\s\S]*?(?:\*\/|$)/y,
    quote: ANY_QUOTE,
    placeholder: unlessSingleQuoted(DOLLAR_VARIABLE),
    joiner: ".",
    runsBackticks: true,
    functions: {
      "system exec shell_exec passthru": does.runs,
      "PDO mysqli": does.connects("server"),
      SQLite3: does.connects("embedded"),
      ".exec .query .statement .unprepared": does.sendsSql,
      eval: does.evaluates,
      "unlink rmdir": does.removes,
      fopen: does.opens,
      "readfile file_get_contents": does.reads,
      file_put_contents: does.writes,
      copy: does.copiesOnto,
      rename: does.renames,
      chdir: does.changesFolder,
      getcwd: does.givesFolder("current"),
      getenv: does.givesVariable,
    },
  },
  lua: {
    comment: /--.*/y,
    quote: /["']/y,
    placeholder: () => undefined,
    joiner: "..",
    callsWithoutBrackets: true,
    functions: {
      "os.execute io.popen": does.runs,
      "os.remove": does.removes,
      "io.open": does.opens,
      "io.lines": does.reads,
      "os.rename": does.renames,
      "os.getenv": does.givesVariable,
    },
  },
  awk: {
    comment: HASH_COMMENT,
    quote: /"/y,
    placeholder: () => undefined,
    hasPatterns: true,
    functions: { system: does.runs },
  },
};

const INDEXES = /*@__PURE__*/ new Map<Language, Map<string, does.ScriptFunction>>();

/** The function with exactly this name in the table. */
export function functionNamed(language: Language, name: string): does.ScriptFunction | undefined {
  let index = INDEXES.get(language);
  if (!index) {
    index = new Map();
    for (const [names, run] of Object.entries(language.functions)) {
      for (const one of names.split(" ")) index.set(one, run);
    }
    INDEXES.set(language, index);
  }
  return index.get(name);
}
