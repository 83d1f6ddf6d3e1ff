import { fixture, fixtureRows, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";

export const recorded = (name, version = "0.177.3") => fixture(version, "exec", `${name}.jsonl`);

export const linesOf = (name, version?) => recorded(name, version).split("\n").filter(Boolean);

export const ALL_RUNS = RECORDED_VERSIONS.flatMap((version) =>
  fixtureRows(version, "exec/index.ndjson").map((row) => ({
    ...row,
    version,
    text: recorded(row.name, version),
  })),
);

export function* chunked(bytes, size) {
  for (let start = 0; start < bytes.length; start += size)
    yield bytes.subarray(start, start + size);
}

export async function collect(events) {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
}
