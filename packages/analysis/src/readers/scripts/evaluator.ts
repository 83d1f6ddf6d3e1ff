// Walks the tokens of a script once, follows its variables, and makes the calls that it plainly
// holds. It knows what all the languages share: names, brackets, assignments and joined strings.
// Whatever else it meets makes a value unknown, and the calls inside that are still found.
import { bind, bodyAt, type Parameter, parametersIn, takeParameters } from "./definitions.js";
import { runs, type ScriptFunction, splits } from "./functions.js";
import { readFromImport, readImport } from "./imports.js";
import { functionNamed, type Language } from "./languages.js";
import { elementOf, functionOf, isEnvironment, lastNameOf, propertyOf } from "./references.js";
import type { Script } from "./script.js";
import { CLOSING, Cursor, contentOf, MAX_TOKENS, type Token, tokensOf } from "./tokens.js";
import {
  type Arguments,
  add,
  anyItemOf,
  asPath,
  filledIn,
  joinPaths,
  only,
  originOf,
  textValue,
  UNKNOWN,
  type Value,
} from "./values.js";

/** Deeper brackets and assignments are read as if they stood side by side. */
const MAX_DEPTH = 100;
/** How many tokens are searched for the names that a loop or a function binds. */
const MAX_BOUND_NAMES = 100;
/** How often one body is read again, and how many tokens are in all. */
const MAX_CALLS = 32;
const MAX_TOKENS_READ_AGAIN = 100_000;

const ENDS_EXPRESSION = /^[,;\n)\]}]$/;
/** Words that stand in front of a value or a variable, and do not change it. */
const MODIFIER = /^(async|await|new|const|let|var|my|our|local|return|with)$/;

export class Evaluator {
  readonly #language: Language;
  readonly #script: Script;
  readonly #variables = new Map<string, Value>();
  #cursor = new Cursor([]);
  #depth = 0;
  #tokensReadAgain = 0;
  /** Between round or square brackets, a new line ends nothing. */
  #ignoresNewlines = false;

  constructor(language: Language, script: Script) {
    this.#language = language;
    this.#script = script;
  }

  /** Reads statements, and gives the value of the last. */
  read(code: string): Value {
    this.#script.countText(code);
    const tokens = tokensOf(code, this.#language);
    if (tokens.length === MAX_TOKENS) {
      this.#script.cannotTell(code, `it goes on past the limit of ${MAX_TOKENS} tokens`);
    }
    return this.#statements(tokens);
  }

  #statements(tokens: Token[]): Value {
    const outer = this.#cursor;
    const cursor = new Cursor(tokens);
    this.#cursor = cursor;
    let value = UNKNOWN;
    for (; cursor.peek(); cursor.next()) {
      // This may be the start of `a, b = pair`.
      if (cursor.codeAt(1) === ",") this.#variables.delete(cursor.codeAt());
      value = this.#expression();
    }
    this.#cursor = outer;
    return value;
  }

  /** Reads up to a separator. With more than one term, as in `a if b else c`, it is not known. */
  #expression(): Value {
    if (this.#depth >= MAX_DEPTH) return UNKNOWN;
    this.#depth++;
    const terms: Value[] = [];
    while (this.#hasMoreTerms()) terms.push(this.#term());
    this.#depth--;
    return terms.length === 1 ? (terms[0] as Value) : UNKNOWN;
  }

  #hasMoreTerms(): boolean {
    this.#skipIgnoredNewlines();
    return this.#cursor.peek() !== undefined && !ENDS_EXPRESSION.test(this.#cursor.codeAt());
  }

  #skipIgnoredNewlines(): void {
    while (this.#ignoresNewlines && this.#cursor.skip("\n"));
  }

  /** An operand, and all that is joined to it. */
  #term(): Value {
    const cursor = this.#cursor;
    let value = this.#operand();
    for (;;) {
      // Python and awk join strings that stand side by side.
      if (value.kind === "text" && cursor.peek()?.kind === "string") {
        value = add(value, this.#operand());
        continue;
      }
      if (value.kind === "text" && cursor.skip("%")) {
        const given = this.#operand();
        value = filledIn(value, /%[sd]/, given.kind === "list" ? given.items : [given]);
        continue;
      }
      const sign = cursor.codeAt();
      const joinsPath = sign === "/" && (value.kind !== "text" || value.isPath === true);
      if (sign !== this.#language.joiner && !joinsPath) break;
      cursor.next();
      if (!this.#hasMoreTerms()) return UNKNOWN;
      const right = this.#operand();
      if (!joinsPath) value = add(value, right);
      else value = value.kind === "text" || right.kind === "text" ? pathOf(value, right) : UNKNOWN;
    }
    if (cursor.skip("as")) this.#variables.set(cursor.name() ?? "", value);
    return value;
  }

  /** A value with the members, calls and indexes that follow it. */
  #operand(): Value {
    const cursor = this.#cursor;
    let value = this.#primary();
    for (;;) {
      if (cursor.codeAt() === "\n" && cursor.codeAt(1) === ".") cursor.next();
      const sign = cursor.codeAt();
      const isMember = /^(\??\.|::|->)$/.test(sign) && sign !== this.#language.joiner;
      if (isMember && cursor.peek(1)?.kind === "name") {
        cursor.next();
        value = this.#member(value, cursor.name() as string);
      } else if (sign === "(") {
        value = this.#call(value, this.#bracketed());
      } else if (sign === "[" || (sign === "{" && isEnvironment(value))) {
        value = elementOf(value, this.#bracketed().positional[0], this.#script);
      } else {
        const result = this.#callWithoutBrackets(value);
        if (!result) return value;
        value = result;
      }
    }
  }

  #primary(): Value {
    const cursor = this.#cursor;
    while (MODIFIER.test(cursor.codeAt()) && !ENDS_EXPRESSION.test(cursor.codeAt(1))) cursor.next();
    const token = cursor.peek();
    if (!token) return UNKNOWN;
    if (token.kind === "sign" && token.text in CLOSING) return this.#group();
    cursor.next();
    if (token.kind === "string") return this.#string(token);
    if (token.kind === "name") return this.#named(token.text);
    // Ruby writes the parameters of a block as `|a, b|`.
    if (token.text === "|" && /^(do|\{)$/.test(cursor.codeAt(-2))) this.#forgetNamesBefore(/^\|$/);
    return /^\d$/.test(token.text) ? { kind: "reference", name: token.text } : UNKNOWN;
  }

  /** What starts with a name: a keyword's statement, an assignment, or a variable's value. */
  #named(name: string): Value {
    const cursor = this.#cursor;
    const sign = cursor.codeAt();
    if (name === "for" || name === "foreach") return this.#loop();
    if (name === "def" || name === "function") return this.#definition();
    if (name === "lambda") return this.#lambda();
    if (sign === "=>") return this.#arrow([cursor.peek(-1) as Token]);
    if (name === "from") readFromImport(cursor, this.#variables);
    else if (name === "import" && sign !== "(") readImport(cursor, this.#variables);
    else if (this.#skipType()) return this.#assign(name);
    else if (/^[+\-*/|&.:]?=$/.test(sign)) return this.#assign(name);
    else return this.#valueOf(name);
    return UNKNOWN;
  }

  #valueOf(name: string): Value {
    // In Ruby, a name with an argument after it is a function, even if a variable has that name.
    const isCalled = this.#language.callsWithoutBrackets && this.#cursor.peek()?.kind === "string";
    return (isCalled ? undefined : this.#variables.get(name)) ?? { kind: "reference", name };
  }

  /** Steps over the type in `name: Type = value`, if the name starts such a statement. */
  #skipType(): boolean {
    const cursor = this.#cursor;
    const startsStatement = /^(|;|\n|const|let)$/.test(cursor.codeAt(-2));
    const hasType = cursor.codeAt() === ":" && /^([A-Z]|str)/.test(cursor.codeAt(1));
    if (!startsStatement || !hasType || cursor.codeAt(2) !== "=") return false;
    cursor.position += 2;
    return true;
  }

  #assign(name: string): Value {
    const cursor = this.#cursor;
    const isOneOfSeveral = cursor.codeAt(-2) === ",";
    const sign = cursor.next()?.text;
    const before = this.#variables.get(name) ?? UNKNOWN;
    let value = this.#expression();
    if (sign === `${this.#language.joiner}=`) value = add(before, value);
    else if (sign !== "=" || (isOneOfSeveral && cursor.codeAt() === ",")) value = UNKNOWN;
    this.#variables.set(name, value);
    return value;
  }

  /** In `for name in [a, b]`, the variable is any of the items. In any other loop, it is unknown. */
  #loop(): Value {
    const cursor = this.#cursor;
    const start = cursor.position - 1;
    const isBracketed = cursor.skip("(");
    cursor.skip("const", "let", "var", "my");
    const name = cursor.codeAt();
    const hasOneVariable = /^(in|of)$/.test(cursor.codeAt(1));
    this.#forgetNamesBefore(/^(in|of|as|[=(;:\n])$/);
    if (!hasOneVariable || this.#depth >= MAX_DEPTH) return UNKNOWN;
    this.#depth++;
    const items = this.#hasMoreTerms() ? this.#term() : UNKNOWN;
    this.#depth--;
    if (isBracketed) cursor.skip(")");
    // One variable cannot stand for several lists, such as commands, so each gets a round of its own.
    const lists = items.kind === "list" ? items.items.filter(({ kind }) => kind === "list") : [];
    const parameters = [{ name, fallback: [] }];
    const round = lists.length > 0 ? this.#function(parameters, start) : UNKNOWN;
    for (const list of lists) this.#call(round, only(list));
    this.#variables.set(name, anyItemOf(items));
    return UNKNOWN;
  }

  /** A function's body is read where it stands. Its name and parameters hide others of those names. */
  #definition(): Value {
    const cursor = this.#cursor;
    const start = cursor.position - (cursor.codeAt(-2) === "async" ? 2 : 1);
    const name = cursor.name();
    const parameters = cursor.codeAt() === "(" ? takeParameters(cursor) : [];
    // Python may give the type of the result.
    if (cursor.skip("->")) this.#operand();
    const value = this.#function(parametersIn(parameters), start);
    if (name) this.#variables.set(name, value);
    return value;
  }

  /** Reads from the `=>` of an arrow function to the end of its body. */
  #arrow(parameters: Token[]): Value {
    this.#cursor.next();
    return this.#shortFunction(parameters);
  }

  #lambda(): Value {
    const cursor = this.#cursor;
    const start = cursor.position;
    this.#forgetNamesBefore(/^:$/);
    return this.#shortFunction(cursor.tokens.slice(start, cursor.position - 1));
  }

  /** Reads the body of a function that is one expression or block. */
  #shortFunction(parameters: Token[]): Value {
    const value = this.#function(parametersIn(parameters), this.#cursor.position);
    this.#expression();
    return value;
  }

  /** The function whose body starts at the cursor, in a statement that starts at `start`. */
  #function(parameters: Parameter[], start: number): Value {
    for (const { name } of parameters) this.#variables.delete(name);
    const { tokens, position } = this.#cursor;
    let calls = 0;
    const call = (given: Arguments): void => {
      if (++calls > MAX_CALLS || this.#tokensReadAgain > MAX_TOKENS_READ_AGAIN) return;
      const body = bodyAt(tokens, position, start);
      if (body)
        this.#readAgain(
          body,
          bind(parameters, given, (one) => this.#statements(one)),
        );
    };
    return { kind: "function", call };
  }

  #readAgain(body: Token[], bound: [string, Value][]): void {
    this.#tokensReadAgain += body.length;
    // What the body assigns is its own, so every name in it gets its value back.
    const names = [...bound.map(([name]) => name), ...body.map(({ text }) => text)];
    const before = names.map((name) => [name, this.#variables.get(name)] as const);
    const ignoredNewlines = this.#ignoresNewlines;
    this.#ignoresNewlines = false;
    for (const [name, value] of bound) this.#variables.set(name, value);
    this.#statements(body);
    this.#ignoresNewlines = ignoredNewlines;
    for (const [name, value] of before) {
      if (value) this.#variables.set(name, value);
      else this.#variables.delete(name);
    }
  }

  /** Steps over the names that come next, and over the token that ends them. */
  #forgetNamesBefore(end: RegExp): void {
    const cursor = this.#cursor;
    for (let count = 0; count < MAX_BOUND_NAMES && cursor.peek(); count++) {
      const text = cursor.codeAt();
      cursor.next();
      if (end.test(text)) return;
      this.#variables.delete(text);
    }
  }

  /** Brackets that stand alone: a list, a table, a block, or the parameters of an arrow function. */
  #group(): Value {
    const cursor = this.#cursor;
    const start = cursor.position;
    const opening = cursor.codeAt();
    const { positional, named } = this.#bracketed();
    if (cursor.codeAt() === "=>") {
      const end = Math.min(cursor.position - 1, start + MAX_BOUND_NAMES);
      const parameters = cursor.tokens.slice(start + 1, end);
      for (const { text } of parameters) this.#variables.delete(text);
      return this.#arrow(parameters);
    }
    if (opening !== "{") {
      const isPlain = opening === "(" && positional.length === 1 && cursor.codeAt(-2) !== ",";
      return isPlain ? (positional[0] as Value) : { kind: "list", items: positional };
    }
    if (cursor.skip("=")) this.#destructure(named, this.#expression());
    return { kind: "table", entries: named };
  }

  /** As in `const { exec, rmSync: remove } = require("…")`. */
  #destructure(names: Map<string, Value>, owner: Value): void {
    for (const [key, alias] of names) {
      const name = alias.kind === "reference" ? alias.name : key;
      const isModule = owner.kind === "reference";
      this.#variables.set(name, isModule ? propertyOf(owner, key, this.#script) : UNKNOWN);
    }
  }

  /** Reads from an opening bracket to its closing one. */
  #bracketed(): Arguments {
    const cursor = this.#cursor;
    const opening = cursor.next()?.text ?? "";
    const found: Arguments = { positional: [], named: new Map() };
    if (this.#depth >= MAX_DEPTH) return found;
    const outer = this.#ignoresNewlines;
    this.#ignoresNewlines = opening !== "{";
    do {
      if (this.#hasMoreTerms()) this.#item(opening, found);
    } while (cursor.skip(",", ";", "\n"));
    this.#ignoresNewlines = outer;
    cursor.skip(CLOSING[opening] as string);
    return found;
  }

  #item(opening: string, { positional, named }: Arguments): void {
    const cursor = this.#cursor;
    const key = cursor.peek() as Token;
    const sign = cursor.codeAt(1);
    const isKeyed = sign === ":" || (sign === "=" && opening === "(");
    if (isKeyed && key.kind !== "sign") {
      cursor.position += 2;
      named.set(key.text, this.#expression());
      return;
    }
    if (cursor.skip("*", "...")) {
      cursor.skip("*");
      spread(this.#expression(), { positional, named });
      return;
    }
    const value = this.#expression();
    positional.push(value);
    // `{ cwd }` is short for `{ cwd: cwd }`.
    if (opening === "{" && key.kind === "name" && ENDS_EXPRESSION.test(sign)) {
      named.set(key.text, value);
    }
  }

  #string({ text, opening = "" }: Token): Value {
    const placeholder = this.#language.placeholder(opening);
    const parts = placeholder ? text.split(placeholder) : [text];
    const values = parts.map((part, index) => {
      if (index % 2 === 1) return this.read(part);
      return textValue(this.#script.addString(contentOf(part, opening)));
    });
    const value = values.reduce(add);
    if (/^(qw|%w)/.test(opening)) return this.#apply(splits, "split", only(value));
    if (!/^(`|qx|%x)/.test(opening) || !this.#language.runsBackticks) return value;
    return this.#apply(runs, "system", only(value));
  }

  #member(owner: Value, name: string): Value {
    const property = propertyOf(owner, name, this.#script);
    // An object that we cannot follow is most often a module, or else a path.
    const isKnown = property.kind === "reference" && functionOf(property, this.#language);
    const isOfModule = isKnown && (owner.kind === "reference" || !/^(open|exec)$/.test(name));
    const method = isOfModule ? undefined : functionNamed(this.#language, `.${name}`);
    if (!method) return property;
    const { positional, named } = this.#argumentsOfMethod();
    return this.#apply(method, name, { positional: [owner, ...positional], named });
  }

  /** They stand in brackets, or are one string, as in a tagged template. A property has none. */
  #argumentsOfMethod(): Arguments {
    if (this.#cursor.codeAt() === "(") return this.#bracketed();
    return this.#cursor.peek()?.kind === "string" ? only(this.#primary()) : noArguments();
  }

  #call(callee: Value, given: Arguments): Value {
    if (callee.kind === "function") callee.call(given);
    const run = functionOf(callee, this.#language);
    if (run && callee.kind === "reference") return this.#apply(run, lastNameOf(callee.name), given);
    // What is made of a download, as by `decode` or `compile`, is still that download.
    const origin = originOf(callee) ?? originOf(given.positional[0]);
    return origin ? { kind: "unknown", origin } : UNKNOWN;
  }

  /** As in Ruby's `system "ls"` and `Dir.home`. Undefined if the value is no such function. */
  #callWithoutBrackets(callee: Value): Value | undefined {
    const cursor = this.#cursor;
    // In JavaScript, a name before a string in backticks is a call too.
    const mayBeCall = this.#language.callsWithoutBrackets || cursor.peek()?.opening === "`";
    const isCall = mayBeCall && functionOf(callee, this.#language);
    if (!isCall || this.#depth >= MAX_DEPTH) return undefined;
    const given = noArguments();
    const startsValue = (): boolean => /^(string|name)$/.test(cursor.peek()?.kind ?? "");
    this.#depth++;
    while (startsValue()) {
      const key = cursor.codeAt(1) === ":" ? cursor.name() : undefined;
      if (key) cursor.next();
      const value = this.#term();
      if (key) given.named.set(key, value);
      else given.positional.push(value);
      if (!cursor.skip(",")) break;
    }
    this.#depth--;
    return this.#call(callee, given);
  }

  #apply(run: ScriptFunction, name: string, given: Arguments): Value {
    const read = (code: string): Value => this.read(code);
    return run({ ...given, name, script: this.#script, read }) ?? UNKNOWN;
  }
}

/** Adds what `*list`, `**table` or `...value` stands for. */
function spread(value: Value, { positional, named }: Arguments): void {
  if (value.kind === "list" && value.items.length <= MAX_BOUND_NAMES) {
    positional.push(...value.items);
  } else if (value.kind === "table" && value.entries.size <= MAX_BOUND_NAMES) {
    for (const [key, entry] of value.entries) named.set(key, entry);
  } else {
    positional.push(UNKNOWN);
  }
}

function noArguments(): Arguments {
  return { positional: [], named: new Map() };
}

function pathOf(folder: Value, name: Value): Value {
  return asPath(joinPaths([folder, name], true));
}
