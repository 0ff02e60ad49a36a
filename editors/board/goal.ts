import type { Search } from "./generated";

/** The words after "Solved" or "Won" that name a goal other than a win. */
export function byWhat(goal: Search["goal"]): string {
  if (goal === "bonus") {
    return " by taking a BONUS";
  }
  return goal === "transform" ? " by transforming the level" : "";
}
