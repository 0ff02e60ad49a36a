// The board in a webview. Its host is the extension, at the other end of the messages.

import { Board } from "../../board/board";
import type { Host } from "../../board/host";
import type { Call, ToWebview } from "../src/protocol";

const vscode = acquireVsCodeApi();
const pending = new Map<
  number,
  [resolve: (value: unknown) => void, reject: (error: Error) => void]
>();
let calls = 0;

const host = new Proxy({} as Host, {
  get:
    (_, method: keyof Host) =>
    (...args: unknown[]) =>
      new Promise((resolve, reject) => {
        pending.set(++calls, [resolve, reject]);
        vscode.postMessage({ id: calls, method, args } satisfies Call);
      }),
});
const board = new Board(host);
document.body.append(board.node);

window.addEventListener("message", ({ data: message }: MessageEvent<ToWebview>) => {
  switch (message.type) {
    case "answer": {
      const [resolve, reject] = pending.get(message.id) ?? [];
      pending.delete(message.id);
      return message.error === undefined
        ? resolve?.(message.value)
        : reject?.(new Error(message.error));
    }
    case "refresh":
      return board.refresh();
    case "reset":
      return board.reset();
    case "cursor":
      return board.mirror(message.cell);
    case "compare":
      return board.compare(message.cells);
    case "watch":
      return board.watch(message.moves);
    case "search":
      return board.showSearch(message.search);
    case "review":
      return board.showReview(message.review);
  }
});
window.addEventListener("focus", () => document.activeElement === document.body && board.focus());

function followTheme(): void {
  const isLight = document.body.dataset.vscodeThemeKind?.endsWith("light") ?? false;
  document.documentElement.classList.toggle("dark", !isLight);
}
new MutationObserver(followTheme).observe(document.body, {
  attributeFilter: ["data-vscode-theme-kind"],
});
followTheme();
board.refresh();
