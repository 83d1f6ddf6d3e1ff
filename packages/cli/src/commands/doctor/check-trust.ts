import { createHash } from "node:crypto";
import type { ListedHook } from "@codex-kit/protocol/internal";
import { isRecord } from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import type { CodexView } from "./ask-codex.js";
import type { ConfiguredHook, Listing } from "./configured-hooks.js";
import type { GitHistory } from "./git-history.js";

export function isTrusted({ trustStatus }: ListedHook): boolean {
  return trustStatus === "trusted" || trustStatus === "managed";
}

/** Reports a hook that Codex lists but skips, with the cause where that can be found. */
export function checkTrust(
  hook: ConfiguredHook,
  listing: Listing,
  view: CodexView,
  history: GitHistory,
): Diagnostic[] {
  const { place } = hook;
  if (!listing.enabled) return [diagnostic("hook-disabled", place, {})];
  if (isTrusted(listing)) return [];

  const command = hook.record ? "codex-kit trust" : "codex-kit trust --all";
  if (listing.trustStatus === "modified") {
    const cause = whyModified(hook, listing, view, history);
    return [diagnostic("hook-modified", place, { cause, command })];
  }
  const gitCommand = history.commandThatBrought(hook);
  const cause = gitCommand ? `A \`${gitCommand}\` added it or moved it here.` : "";
  return [diagnostic("hook-untrusted", place, { cause, command })];
}

function whyModified(
  hook: ConfiguredHook,
  listing: Listing,
  view: CodexView,
  history: GitHistory,
): string {
  // Only a Codex that knows onFailure has it in the hash, so one entry has two hashes.
  const trustedHash = view.trustedHashes.get(listing.key);
  const older = trustHash(hook, listing, undefined);
  const newer = trustHash(hook, listing, hook.handler.onFailure);
  if (trustedHash === older && listing.currentHash === newer) {
    return `This hook lost its trust to a Codex upgrade: unlike the version that it was trusted on, ${view.version} counts its onFailure as part of the review.`;
  }
  if (trustedHash === newer && listing.currentHash === older) {
    return `This hook was trusted after a Codex upgrade, and the older ${view.version} does not accept that review.`;
  }

  const gitCommand = history.commandThatBrought(hook);
  if (gitCommand) return `This hook lost its trust when a \`${gitCommand}\` changed its entry.`;
  if (listing.source === "plugin") return "This hook's plugin changed since its review.";
  return "";
}

/**
 * Repeats the hash by which Codex knows a reviewed command. It only ever explains a finding: if
 * Codex comes to hash otherwise, nothing matches and no cause is named.
 */
function trustHash(hook: ConfiguredHook, listing: Listing, onFailure: unknown): string {
  const { command, handler } = hook;
  const identity = {
    event_name: listing.key.split(":").at(-3),
    matcher: listing.matcher ?? undefined,
    hooks: [
      {
        type: "command",
        command,
        timeout: listing.timeoutSec,
        async: handler.async === true,
        statusMessage: handler.statusMessage ?? undefined,
        additionalContextLimit: handler.additionalContextLimit ?? undefined,
        onFailure,
      },
    ],
  };
  const text = JSON.stringify(identity, withSortedKeys);
  return `sha256:${createHash("sha256").update(text).digest("hex")}`;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, value[key]]));
}
