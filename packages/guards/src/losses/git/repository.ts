// The one way in which the guard runs git. A hook runs outside the sandbox, and the model can write
// the config of a repository that it has made, so git must start no program that a config names.
import { errorCode, isGitRoot, paths, runGit } from "@codex-kit/protocol/internal";
import { remembered } from "../../remembered.js";
import { type Clock, checkTime, Obstacle, OutOfTime } from "../obstacle.js";

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** `runGit` itself switches the file monitor off. */
const SETTINGS = ["core.hooksPath=/dev/null", "core.quotePath=false"];

/** The variables of git that say where the user's own installation and config are. */
const KEPT_VARIABLE = /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/;

interface Question {
  input?: string;
  /** The folder that relative paths start from. Default: the root. */
  folder?: string;
  /** Settings for this run, each as `key=value`. */
  settings?: string[];
  /** Whether exit code 1 is an answer, as it is for a search that finds nothing. */
  mayFindNothing?: boolean;
}

/** A working tree, and the questions that git answers about it. */
export class Repository {
  readonly root: string;
  readonly clock: Clock;
  /** With the separator that follows it. */
  readonly #rootLength: number;

  constructor(root: string, clock: Clock) {
    this.root = root;
    this.#rootLength = paths.join(root, paths.sep).length;
    this.clock = clock;
  }

  /** What git prints, or undefined if it fails or is not installed. It throws if time runs out. */
  tryAsk(args: string[], question: Question = {}): string | undefined {
    const { input, folder = this.root, settings = [], mayFindNothing } = question;
    const options = [
      ...["--no-pager", "--no-optional-locks", "-C", folder, `--work-tree=${this.root}`],
      ...[...SETTINGS, ...settings].flatMap((setting) => ["-c", setting]),
    ];
    const { status, stdout, error } = runGit([...options, ...args], {
      // Windows looks for a program in the current folder first, so that must not be the project.
      cwd: paths.dirname(process.execPath),
      env: this.#environment(),
      input,
      maxBuffer: MAX_OUTPUT_BYTES,
      timeout: Math.ceil(Math.min(checkTime(this.clock), 2 ** 31 - 1)),
    });
    if (errorCode(error) === "ETIMEDOUT") throw new OutOfTime();
    const hasAnswered = status === 0 || (status === 1 && mayFindNothing);
    return hasAnswered && !error ? stdout : undefined;
  }

  ask(args: string[], question?: Question): string {
    const answer = this.tryAsk(args, question);
    if (answer === undefined) throw new Obstacle(`\`git ${args[0]}\` failed in ${this.root}`);
    return answer;
  }

  /** The items of an answer, each of which ends in a newline or, with `-z`, in a zero byte. */
  list(args: string[], question?: Question): string[] {
    return itemsOf(this.ask(args, question), args.includes("-z") ? "\0" : "\n");
  }

  /** The commit that a name such as `HEAD~2` stands for, if any. */
  commitOf(name: string): string | undefined {
    if (name.startsWith("-")) return undefined;
    return this.tryAsk(["rev-parse", "--verify", "--quiet", `${name}^{commit}`])?.trim();
  }

  setting(key: string): string | undefined {
    return this.tryAsk(["config", "--get", key])?.trim();
  }

  /**
   * The settings that switch off each filter. Any question that reads working files needs them.
   *
   * @param folder That of the question. A folder may be a bare repository, with a config of its own.
   */
  withoutFilters(folder?: string): string[] {
    const search = ["config", "-z", "--name-only", "--get-regexp", "^filter\\."];
    return this.list(search, { folder, mayFindNothing: true }).map((key) => {
      // A name with "=" in it, or with bytes that are not text, cannot be passed back to git.
      if (!/^[\w.-]+$/.test(key)) throw new Obstacle("a filter of git cannot be switched off");
      return `${key}=`;
    });
  }

  /** A path as git spells it: from the root, and with forward slashes. */
  nameOf(path: string): string {
    return path.slice(this.#rootLength).replaceAll(paths.sep, "/");
  }

  pathOf(name: string): string {
    return paths.resolve(this.root, name);
  }

  #environment(): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !name.startsWith("GIT_") || KEPT_VARIABLE.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      LC_ALL: "C",
      // If this repository is damaged, one further up must not answer in its place.
      GIT_CEILING_DIRECTORIES: paths.dirname(this.root),
      // A partial clone would fetch a missing object, through a program that its config names.
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "",
    };
  }
}

export function itemsOf(answer: string | undefined, terminator: string): string[] {
  return answer?.split(terminator).slice(0, -1) ?? [];
}

/** The repositories that the rules look at for one call. They share what git has answered. */
export const repositoriesOf = /*@__PURE__*/ remembered((clock: Clock) => new Repositories(clock));

/** Finds the repositories around folders, without starting git. */
export class Repositories {
  readonly #clock: Clock;
  readonly #byFolder = new Map<string, Repository | undefined>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The nearest repository whose working tree is or holds this folder. */
  around(folder: string): Repository | undefined {
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, this.#find(folder));
    return this.#byFolder.get(folder);
  }

  #find(folder: string): Repository | undefined {
    if (isGitRoot(folder)) return new Repository(folder, this.#clock);
    const parent = paths.dirname(folder);
    return parent === folder ? undefined : this.around(parent);
  }
}
