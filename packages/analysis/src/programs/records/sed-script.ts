// Reads a sed script far enough to find the commands that reach outside the text being edited.

export interface SedScript {
  reads: string[];
  writes: string[];
  runsCommands: boolean;
  /** Whether all of it was read, and every sed would read it in the same way. */
  isUnderstood: boolean;
}

export function readSedScript(text: string): SedScript {
  return new SedScriptReader(text).read();
}

class SedScriptReader {
  readonly #text: string;
  readonly #script: SedScript = { reads: [], writes: [], runsCommands: false, isUnderstood: true };
  #next = 0;

  constructor(text: string) {
    this.#text = text;
  }

  read(): SedScript {
    while (true) {
      this.#take(/[\s;]*/y);
      if (this.#next >= this.#text.length) return this.#script;
      this.#skipAddress();
      if (this.#take(/ *, */y)) this.#skipAddress();
      this.#take(/[ \t!]*/y);
      if (!this.#readCommand()) return { ...this.#script, isUnderstood: false };
    }
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#next;
    const taken = pattern.exec(this.#text)?.[0] ?? "";
    this.#next += taken.length;
    return taken;
  }

  #restOfLine(): string {
    return this.#take(/[^\n]*/y).trimStart();
  }

  #skipAddress(): void {
    const opening = this.#take(/\/|\\./y);
    if (!opening) {
      this.#take(/[+~]?\d+(~\d+)?|\$/y);
      return;
    }
    this.#skipPast(opening.slice(-1), true);
    this.#take(/[IM]*/y);
  }

  /** Moves past the next `delimiter`. In a regular expression, one in brackets does not count. */
  #skipPast(delimiter: string, isRegex: boolean): void {
    while (this.#next < this.#text.length) {
      const character = this.#text.charAt(this.#next++);
      if (character === delimiter) return;
      if (character === "\\") this.#next++;
      if (character !== "[" || !isRegex) continue;
      const bracket = this.#take(/\^?\]?(\[:\w{1,10}:\]|[^\]\n]){0,200}\]/y);
      // Not every sed agrees that such a delimiter is plain text.
      if (!bracket || bracket.includes(delimiter) || /\[[.=]/.test(bracket))
        this.#script.isUnderstood = false;
    }
    this.#script.isUnderstood = false;
  }

  /** Returns whether there was a command that we know. */
  #readCommand(): boolean {
    const command = this.#text.charAt(this.#next++);
    if (/[{}=dDgGhHnNpPxzF]/.test(command)) return true;
    if (/[lqQ]/.test(command)) this.#take(/ *\d*/y);
    else if (/[:btT]/.test(command)) this.#skipLabel();
    else if (/[rR]/.test(command)) this.#script.reads.push(this.#restOfLine());
    else if (/[wW]/.test(command)) this.#script.writes.push(this.#restOfLine());
    else if (/[aic]/.test(command)) this.#skipText();
    else if (/[sy]/.test(command)) this.#readSubstitution(command === "s");
    else if (command === "#") this.#restOfLine();
    else if (command === "e") return this.#readExecution();
    else return false;
    return true;
  }

  #skipLabel(): void {
    this.#take(/ *[\w-]* */y);
    // Seds disagree on which other characters end a label.
    const after = this.#text.slice(this.#next, this.#next + 2);
    if (!/^([;\n]|\}?$)/.test(after)) this.#script.isUnderstood = false;
  }

  #skipText(): void {
    // Where the text ends differs between seds, and between one -e and several.
    this.#script.isUnderstood = false;
    while (this.#restOfLine().endsWith("\\")) this.#next++;
  }

  #readExecution(): boolean {
    this.#script.runsCommands = true;
    this.#restOfLine();
    return true;
  }

  #readSubstitution(isRegex: boolean): void {
    const delimiter = this.#text.charAt(this.#next++);
    if (/[\\\n[\]]/.test(delimiter)) this.#script.isUnderstood = false;
    this.#skipPast(delimiter, isRegex);
    this.#skipPast(delimiter, false);
    if (this.#take(/[gpiImMe\d ]*/y).includes("e")) this.#script.runsCommands = true;
    if (this.#take(/w/y)) this.#script.writes.push(this.#restOfLine());
  }
}
