import { totalTokens } from "@codex-kit/protocol";
import { requestIn } from "@codex-kit/protocol/internal";
import { localDay, localMinute } from "../../local-time.js";
import { table } from "../../text/layout.js";
import type { Mask } from "../../text/mask.js";
import type { Thread } from "./threads.js";
import { brief, shortId, tokenCount } from "./wording.js";

const PROMPT_WIDTH = 60;

/** One session in the list. What its file does not record is null. */
interface SessionRow {
  id: string | null;
  path: string;
  startedAt: string | null;
  cwd: string | null;
  kind: Thread["kind"];
  parent: string | null;
  archived: boolean;
  firstPrompt: string | null;
  calls: number;
  denials: number;
  tokens: number | null;
}

interface Totals {
  sessions: number;
  calls: number;
  denials: number;
  tokens: number;
}

/** The list of sessions, with totals by day. It keeps one row of each session and no more. */
export class Listing {
  readonly #rows: SessionRow[] = [];
  readonly #days = new Map<string, Totals>();
  readonly #total = noTotals();
  readonly #mask: Mask;

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  add(thread: Thread): void {
    const row = rowOf(thread, this.#mask.in(thread.cwd));
    this.#rows.push(row);
    this.#total.sessions++;
    this.#total.calls += row.calls;
    this.#total.denials += row.denials;
    this.#total.tokens += row.tokens ?? 0;
    this.#addToDays(thread);
  }

  toJSON(): object {
    const days = this.#sortedDays().map(([day, totals]) => ({ day, ...totals }));
    return { sessions: this.#rows, days, total: this.#total };
  }

  lines(): string[] {
    if (this.#rows.length === 0) return [];
    const sessions = table([
      ["Started", "Id", "Project", "Calls", "Denials", "Tokens", "First prompt"],
      ...this.#rows.map(cellsOfRow),
    ]);
    const days = table([
      ["Day", "Sessions", "Calls", "Denials", "Tokens"],
      ...this.#sortedDays().map(([day, totals]) => cellsOfTotals(day, totals)),
      cellsOfTotals("Total", this.#total),
    ]);
    return [...sessions, "", ...days];
  }

  /** A session can be resumed for weeks, so each turn counts on the day on which it started. */
  #addToDays(thread: Thread): void {
    const totalsByTurn = new Map<string, Totals>();
    for (const turn of thread.turns) {
      const totals = this.#totalsOn(turn.startedAt ?? thread.startedAt);
      totals.tokens += totalTokens(turn.usage) ?? 0;
      totalsByTurn.set(turn.id, totals);
    }
    for (const call of thread.calls) {
      const totals = totalsByTurn.get(call.turnId) ?? this.#totalsOn(call.time);
      totals.calls++;
      if (call.denial !== undefined) totals.denials++;
    }
    const daysInUse = new Set([this.#totalsOn(thread.startedAt), ...totalsByTurn.values()]);
    for (const totals of daysInUse) totals.sessions++;
  }

  #totalsOn(date: string | undefined): Totals {
    const day = localDay(date);
    const totals = this.#days.get(day) ?? noTotals();
    this.#days.set(day, totals);
    return totals;
  }

  #sortedDays(): [string, Totals][] {
    return [...this.#days].sort(([a], [b]) => a.localeCompare(b));
  }
}

function noTotals(): Totals {
  return { sessions: 0, calls: 0, denials: 0, tokens: 0 };
}

function rowOf(thread: Thread, mask: Mask): SessionRow {
  const [prompt] = thread.prompts;
  return {
    id: thread.id ?? null,
    path: thread.path,
    startedAt: thread.startedAt ?? null,
    cwd: thread.cwd ?? null,
    kind: thread.kind,
    parent: thread.parent ?? null,
    archived: thread.archived ?? false,
    firstPrompt: prompt === undefined ? null : mask.text(requestIn(prompt)),
    calls: thread.calls.length,
    denials: thread.calls.filter((call) => call.denial !== undefined).length,
    tokens: totalTokens(thread.usage) ?? null,
  };
}

function cellsOfRow(row: SessionRow): string[] {
  const folderName = row.cwd?.split(/[\\/]/).findLast(Boolean);
  const mark = row.kind === "main" ? "" : `(${row.kind}) `;
  return [
    localMinute(row.startedAt ?? undefined),
    shortId(row.id ?? undefined),
    folderName ?? "-",
    String(row.calls),
    String(row.denials),
    tokenCount(row.tokens),
    brief(mark + (row.firstPrompt ?? ""), PROMPT_WIDTH),
  ];
}

function cellsOfTotals(label: string, { sessions, calls, denials, tokens }: Totals): string[] {
  return [label, String(sessions), String(calls), String(denials), tokenCount(tokens)];
}
