import { fs } from "./builtins.js";

/** Up to `length` bytes from one end of a file. */
export function readPart(path: string, end: "start" | "end", length: number): Buffer {
  const file = fs.openSync(path, "r");
  try {
    const { size } = fs.fstatSync(file);
    const buffer = Buffer.allocUnsafe(Math.min(size, length));
    const position = end === "start" ? 0 : size - buffer.length;
    return buffer.subarray(0, fs.readSync(file, buffer, { position }));
  } finally {
    fs.closeSync(file);
  }
}
