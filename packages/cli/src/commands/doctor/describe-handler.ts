import type { ConfiguredHook } from "./configured-hooks.js";

/** Says, for a person, what a hook runs if that is not a command. */
export function describeHandler({ resident, listing }: ConfiguredHook): string {
  if (resident) return `${resident.source} (resident, from ${resident.bundle})`;
  if (listing?.tool) return `the tool ${listing.tool} of the MCP server ${listing.server}`;
  return "(not a command)";
}
