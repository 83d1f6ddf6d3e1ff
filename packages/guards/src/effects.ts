// Finds the effects of one command.
import type { AnalysedCommand, Analysis, FileEffect } from "@codex-kit/hooks/files";
import { remembered } from "./remembered.js";

const effectsByCommand = /*@__PURE__*/ remembered(({ effects }: Analysis) => {
  const byCommand = new Map<AnalysedCommand | undefined, FileEffect[]>();
  for (const effect of effects) {
    const own = byCommand.get(effect.command) ?? [];
    own.push(effect);
    byCommand.set(effect.command, own);
  }
  return byCommand;
});

export function effectsOf(call: Analysis, command: AnalysedCommand): FileEffect[] {
  return effectsByCommand(call).get(command) ?? [];
}
