// What Solve all has found. A result belongs to a level's digest, so an edit of the level retires it.

import type { Search } from "../../board/generated";
import type { Listed } from "./generated";
import { recall, remember } from "./memory";

const KEY = "results";
/** The oldest go first. */
const MOST_RESULTS = 4000;

export type Result = Pick<Search, "outcome" | "solution" | "skips">;

const stored = recall(KEY);
const results = new Map(Array.isArray(stored) ? (stored as [string, Result][]) : []);

export function resultOf({ digest }: Listed): Result | undefined {
  return results.get(digest);
}

export function keepResult({ digest }: Listed, { outcome, solution, skips }: Search): void {
  results.set(digest, { outcome, solution, skips });
  remember(KEY, [...results].slice(-MOST_RESULTS));
}

const STANDINGS = ["won", "played", "unwinnable", "not settled"] as const;

function standingOf(level: Listed): (typeof STANDINGS)[number] {
  const outcome = resultOf(level)?.outcome;
  if (level.isWon || outcome === "solved") {
    return "won";
  }
  if (level.isPlayed) {
    return "played";
  }
  return outcome === "unwinnable" ? outcome : "not settled";
}

/** "17 won, 3 not settled", as `babalint check` has it. */
export function coverageOf(puzzles: Listed[]): string {
  const standings = puzzles.map(standingOf);
  const parts: string[] = [];
  for (const standing of STANDINGS) {
    const number = standings.filter((it) => it === standing).length;
    if (number > 0 || standing === "won" || standing === "not settled") {
      parts.push(`${number} ${standing}`);
    }
  }
  return parts.join(", ");
}
