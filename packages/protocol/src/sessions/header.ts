import { asFields, asText, dropUndefined } from "./fields.js";
import type { SessionRecord } from "./records.js";
import type { SessionHeader } from "./types.js";

/** Reads a `session_meta` record. */
export function headerOf({ payload, timestamp }: SessionRecord): SessionHeader {
  const header: SessionHeader = {
    id: asText(payload.id),
    cliVersion: asText(payload.cli_version),
    cwd: asText(payload.cwd),
    startedAt: asText(payload.timestamp) ?? timestamp,
    commit: asText(asFields(payload.git).commit_hash),
    kind: "main",
    parent: asText(payload.forked_from_id),
  };
  if (header.parent) header.kind = "fork";

  const { subagent } = asFields(payload.source);
  const spawn = asFields(asFields(subagent).thread_spawn);
  const spawnedBy = asText(payload.parent_thread_id) ?? asText(spawn.parent_thread_id);
  if (subagent || spawnedBy) {
    header.kind = "subagent";
    header.parent = spawnedBy ?? header.parent;
    header.rootId = asText(payload.session_id) ?? header.parent;
    // A review is a subagent that nothing spawned, and hooks get no agent type in it.
    if (spawn.parent_thread_id) header.agentType = asText(spawn.agent_role) ?? "default";
  }
  return dropUndefined(header);
}
