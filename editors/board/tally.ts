// How many findings there are of each severity.

import { count } from "./dom";

/** `text` is as "1 error, 2 notes". With no findings it is empty, and there is no `worst`. */
export function tallyOf(severities: string[]): { text: string; worst: string | undefined } {
  const kinds = ["error", "warning", "info"].filter((kind) => severities.includes(kind));
  const counts = kinds.map((kind) =>
    count(severities.filter((it) => it === kind).length, kind === "info" ? "note" : kind),
  );
  return { text: counts.join(", "), worst: kinds[0] };
}
