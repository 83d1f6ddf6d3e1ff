// The syntax tree of a PowerShell line. It keeps only what bears on the commands that may run and
// on the values that they get, so operators have no precedence and most loops look alike.

/** A literal string or number, without its quotes and escapes. */
export interface Text {
  type: "text";
  value: string;
  /** Whether it was written with no quotes around it. */
  isBare?: boolean;
}

/** A string or a bare word that holds variables or subexpressions. */
export interface Template {
  type: "template";
  parts: Node[];
}

export interface Variable {
  type: "variable";
  /** As written, with any scope or drive, such as `env:TEMP`. */
  name: string;
  /** Whether it was written `@name`, which spreads it over a command's parameters. */
  isSplat?: boolean;
}

/** Values with commas between them. */
export interface List {
  type: "list";
  items: Node[];
}

/** Statements in `( )`, `$( )` or `@( )`, which run at once. */
export interface Group extends Span {
  type: "group";
  body: Node[];
}

/** Statements in braces, which run when something calls them. */
export interface ScriptBlock extends Span {
  type: "block";
  body: Node[];
}

export interface Hashtable {
  type: "hashtable";
  entries: { key: Node; value: Node }[];
}

/** A type such as `[IO.File]`. With an operand, it is a cast. */
export interface TypeName {
  type: "type";
  name: string;
  operand?: Node;
}

/** A property or, with `args`, a method call. */
export interface Member extends Span {
  type: "member";
  target: Node;
  name: Node;
  args?: Node[];
}

/** Operands with their operators, in the order written. An index is the operator `[`. */
export interface Operation extends Span {
  type: "operation";
  /** In lower case. */
  operators: string[];
  operands: Node[];
}

export interface Assignment {
  type: "assignment";
  target: Node;
  operator: string;
  value: Node;
}

/** A command's `-Name` or `-Name:value`. */
export interface Parameter {
  type: "parameter";
  /** With its dash and without the colon. */
  name: string;
  value?: Node;
}

export interface Command extends Span {
  type: "command";
  name: Node;
  args: (Node | Parameter)[];
  /** Where the name and then each argument stand. Those after `--%` are left out. */
  spans: Span[];
  /** Whether a dot calls it, so that it may set the caller's variables. */
  isDotSourced?: boolean;
}

/** A command or an expression in a pipeline, with the files that its output is redirected to. */
export interface Stage {
  node: Node;
  redirects: { operator: string; target: Node }[];
}

export interface Pipeline {
  type: "pipeline";
  stages: Stage[];
}

/** Pipelines with `&&` or `||` between them. */
export interface Chain {
  type: "chain";
  pipelines: Node[];
  operators: string[];
}

export interface If {
  type: "if";
  clauses: { condition: Node; body: Node[] }[];
  otherwise: Node[];
}

export interface Foreach {
  type: "foreach";
  variable: string;
  items: Node;
  body: Node[];
}

/** A `for`, `while`, `do`, `switch` or `trap`. Each part may run any number of times. */
export interface Loop {
  type: "loop";
  parts: Node[][];
}

export interface Try {
  type: "try";
  body: Node[];
  catches: Node[][];
  cleanup: Node[];
}

export interface FunctionDefinition {
  type: "function";
  name: string;
  block: ScriptBlock;
}

/** The parameters of a function or a script block. */
export interface ParameterList {
  type: "parameters";
  parameters: { name: string; initial?: Node }[];
}

/** A `return`, `throw`, `exit`, `break` or `continue`. */
export interface Jump {
  type: "jump";
  value?: Node;
}

/** Where a node lies in the text, as offsets. */
export interface Span {
  start: number;
  end: number;
}

export type Node =
  | Text
  | Template
  | Variable
  | List
  | Group
  | ScriptBlock
  | Hashtable
  | TypeName
  | Member
  | Operation
  | Assignment
  | Command
  | Pipeline
  | Chain
  | If
  | Foreach
  | Loop
  | Try
  | FunctionDefinition
  | ParameterList
  | Jump;

export interface Script {
  /** The statements before any error. */
  body: Node[];
  /** Why the rest could not be read. */
  error?: string;
}
