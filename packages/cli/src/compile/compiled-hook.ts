// The last step of compiling: a body whose hook is known gets its header.
import { basename } from "node:path";
import type { HookSettings } from "@codex-kit/hooks";
import {
  codexTimeout,
  configuredTimeout,
  type GuardDescription,
  type HookDescription,
  type ProcessSettings,
} from "@codex-kit/hooks/internal";
import type { HookEventName } from "@codex-kit/protocol";
import { realPathOf } from "@codex-kit/protocol/internal";
import type { BundledSource } from "./bundler.js";
import { headerFor, type Linked, lineCount } from "./header.js";
import { finalMap } from "./source-map.js";
import { bundleStem } from "./sources.js";
import type { TextStore } from "./text-store.js";
import { readsUnnamedVariables } from "./variables.js";

/** What loading a source showed of the hook of one entry. */
export interface HookFacts {
  event: HookEventName;
  settings: HookSettings;
  /** It is set for all three entries of a guard. */
  guard?: GuardDescription;
  /** The name of a guard's lesser entry. It is unset for the hook that the source exports. */
  part?: string;
  /** Whether it must stay on when its code changes, so that its entry cannot name that code. */
  mustStayOn: boolean;
  /** Whether its entry runs the approved copy of its bundle. */
  isPinned: boolean;
}

export interface CompiledHook extends HookFacts {
  source: string;
  readonly code: string;
  readonly map?: string;
  /** The author's own files that went into it. */
  inputs: string[];
  /** Whether it may read environment variables that its code does not name. */
  readsAnyVariable: boolean;
}

export interface OutputOptions {
  /** Where the bundles will lie. Source maps name files from there. */
  bundleFolder: string;
  /** Holds the bundles' text. Without it, they are all held in memory. */
  store?: TextStore;
}

/** Joins the header, which needs the hook's settings, to the body that they were learnt from. */
export function withHeader(
  bundled: BundledSource & Linked,
  facts: HookFacts,
  description: Omit<HookDescription, "isScript"> | undefined,
  { bundleFolder, store }: OutputOptions,
): CompiledHook {
  const { source, body, inputs } = bundled;
  const settings = { ...facts.settings, timeout: configuredTimeout(facts.settings) };
  const processSettings: ProcessSettings = {
    name: basename(source),
    hookEventName: facts.event,
    unexpectedError: settings.unexpectedError,
    timeout: codexTimeout(facts.event, settings),
  };
  const header = headerFor(bundled, processSettings, description);
  const map = finalMap(bundled, lineCount(header), realPathOf(bundleFolder));
  const readsAnyVariable = readsUnnamedVariables(body);
  const hook = { ...facts, source, settings, inputs, readsAnyVariable, code: header + body, map };
  return store ? withStoredText(hook, store) : hook;
}

/** What the bundles of a guard or of a pinned hook say of themselves. Others say nothing. */
export function describeSource(
  source: string,
  { event, guard, isPinned }: HookFacts,
): Omit<HookDescription, "isScript"> | undefined {
  if (!guard && !isPinned) return undefined;
  const bundles = { [event]: `${bundleStem(source)}.mjs` };
  for (const entry of guard?.entries ?? []) {
    bundles[entry.event] = `${bundleStem(source, entry.name)}.mjs`;
  }
  const summary = guard && { mode: guard.mode, rules: guard.rules };
  return { source: basename(source), bundles, guard: summary };
}

function withStoredText({ code, map, ...facts }: CompiledHook, store: TextStore): CompiledHook {
  const readCode = store.keep(code);
  const readMap = map === undefined ? undefined : store.keep(map);
  return {
    ...facts,
    get code() {
      return readCode();
    },
    get map() {
      return readMap?.();
    },
  };
}
