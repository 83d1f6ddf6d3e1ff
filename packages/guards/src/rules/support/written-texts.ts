import type { Analysis, WrittenText } from "@codex-kit/hooks/files";

/** All text that a call puts into files, also by way of a program's settings or an edit in place. */
export function writtenTextsOf({ texts, actions, commands }: Analysis): WrittenText[] {
  const receivers = new Map(commands.map((command) => [command.stdin.from.at(-1), command]));
  const stored = actions.flatMap((action): WrittenText[] => {
    if (action.kind !== "stores" && action.kind !== "inserts") return [];
    const text = typeof action.text === "string" ? action.text : action.text.text;
    // As in `jq … | tee file`, the next stage may be the one that writes.
    const piped = action.kind === "inserts" ? receivers.get(action.command)?.effects : undefined;
    const writes = [...action.command.effects, ...(piped ?? [])].filter(
      ({ kind }) => kind === "write",
    );
    if (writes.length === 0) return action.kind === "stores" ? [{ text }] : [];
    return writes.map(({ path }) => ({ text, path }));
  });
  return [...texts, ...stored];
}
