// The one line in which the page tells the author something.

import { element, reason } from "../../board/dom";

export const message = element("div", { id: "message", role: "alert" });

export function tell(...parts: (Node | string)[]): void {
  message.replaceChildren(...parts);
}

/** Whatever goes wrong in it is told. */
export function attempt(work: () => unknown): void {
  tell();
  Promise.resolve()
    .then(work)
    .catch((error: unknown) => tell(reason(error)));
}
