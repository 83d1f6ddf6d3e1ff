import { UserError } from "../errors.js";

export class JsonFileError extends UserError {
  constructor(
    readonly place: string,
    readonly fault: string,
  ) {
    super(`${place}: ${fault}. The file was left as it is.`);
  }
}

/** A file in which git has left conflict markers. It carries the text of each side. */
export class JsonConflictError extends JsonFileError {
  constructor(
    place: string,
    readonly ours: string,
    readonly theirs: string,
  ) {
    super(place, "it has an unresolved merge conflict");
  }
}
