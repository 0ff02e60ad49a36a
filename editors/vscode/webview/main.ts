// Turns pointer and keys into messages for the extension, and its messages into the page.

import type { Cell, FromWebview, Scene, ToWebview } from "../src/protocol";
import { Board } from "./board";
import { byId } from "./dom";
import { showFacts, showNotice, showPicture } from "./panels";
import { Player } from "./player";
import { drawReview } from "./review";
import { Tools } from "./tools";

const vscode = acquireVsCodeApi();
const send = (message: FromWebview): void => vscode.postMessage(message);

const board = new Board();
const tools = new Tools(() => {
  showNotice("");
  draw();
  if (isPlaying()) {
    board.node.focus();
  }
});
const player = new Player(draw, (moves) => send({ type: "save", moves }));
const isPlaying = (): boolean => tools.mode === "play";
let scene: Scene | null = null;
let cursor: Cell | undefined;
let pointer: Cell | undefined;
/** The cells dragged over since the button went down. */
let stroke: Cell[] | undefined;

const STEPS: Record<string, Cell | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function draw(): void {
  if (isPlaying()) {
    send({ type: "play", moves: player.moves });
  } else {
    showPicture(board, scene, select);
    describe();
  }
}

function describe(): void {
  const cell = pointer ?? (isPlaying() ? undefined : cursor);
  if (cell) {
    send({ type: "point", cell, moves: isPlaying() ? player.moves : null });
  } else {
    showFacts(null);
  }
}

function moveCursor(cell: Cell | undefined): void {
  cursor = cell;
  board.frame("cursor", cell ? [cell] : []);
  describe();
}

function select(cell: Cell): void {
  moveCursor(cell);
  send({ type: "select", cell });
}

function paint(cells: Cell[], tile: string, stack: boolean): void {
  if (scene?.palette.length) {
    showNotice("");
    send({ type: "paint", stroke: { cells, tile, stack } });
  }
}

function useTool(cells: Cell[], stack: boolean): void {
  if (tools.mode === "paint" || tools.mode === "erase") {
    paint(cells, tools.mode === "paint" ? tools.brush : ".", stack);
  } else if (cells[0]) {
    select(cells[0]);
  }
}

function point(cell: Cell | undefined): void {
  if (String(cell) !== String(pointer)) {
    pointer = cell;
    board.frame("pointer", cell ? [cell] : []);
    describe();
    if (cell && stroke && tools.mode !== "select") {
      stroke.push(cell);
      board.frame("stroke", stroke);
    }
  }
}

board.node.addEventListener("pointermove", (event) => point(board.cellAt(event)));
board.node.addEventListener("pointerleave", () => point(undefined));
board.node.addEventListener("pointerdown", (event) => {
  const cell = board.cellAt(event);
  if (cell && event.button === 0 && !isPlaying()) {
    stroke = [cell];
    board.node.setPointerCapture(event.pointerId);
  }
});
board.node.addEventListener("pointerup", (event) => {
  useTool(stroke ?? [], event.shiftKey);
  stroke = undefined;
  board.frame("stroke", []);
});

board.node.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  const here: Cell = cursor ?? [0, 0];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (isPlaying()) {
    if (!player.press(event.key)) {
      return;
    }
  } else if (step) {
    const next: Cell = cursor ? [here[0] + step[0], here[1] + step[1]] : here;
    point(undefined);
    select(board.has(next) ? next : here);
  } else if (event.key === "Enter" || event.key === " ") {
    useTool([here], event.shiftKey);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    paint([here], ".", false);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isUndoKey = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
  if (isUndoKey && scene?.palette.length && !(event.target instanceof HTMLInputElement)) {
    // Kept from the workbench, which would undo in the page and not in the text.
    event.preventDefault();
    event.stopPropagation();
    const isRedo = key === "y" || event.shiftKey;
    if (isPlaying()) {
      player.press(isRedo ? "n" : "z");
    } else {
      send({ type: isRedo ? "redo" : "undo" });
    }
  } else if (event.key === "Escape") {
    tools.choose("select");
  }
});

function watch(moves: string | null): void {
  player.load(moves ?? "");
  tools.choose(moves ? "play" : isPlaying() ? "select" : tools.mode);
}

window.addEventListener("message", ({ data: message }: MessageEvent<ToWebview>) => {
  switch (message.type) {
    case "scene":
      scene = message.scene;
      tools.show(scene?.palette ?? []);
      player.setStored(scene?.solution ?? null);
      return draw();
    case "frame":
      // A later request is on its way if the moves have changed since.
      if (isPlaying() && message.frame && message.moves === player.moves) {
        player.show(message.frame);
        showPicture(board, message.frame, () => undefined);
        describe();
      }
      return;
    case "watch":
      byId("review").hidden ||= message.moves === null;
      return watch(message.moves);
    case "review":
      byId("review").hidden = false;
      return byId("review").replaceChildren(
        ...drawReview(message.review, { watch, require: (step) => send({ type: "require", step }) }),
      );
    case "cursor":
      return moveCursor(message.cell ?? undefined);
    case "facts":
      return showFacts(message.facts);
    case "notice":
      return showNotice(message.text);
  }
});

function followTheme(): void {
  const isLight = document.body.dataset.vscodeThemeKind?.endsWith("light") ?? false;
  document.documentElement.classList.toggle("dark", !isLight);
}
new MutationObserver(followTheme).observe(document.body, {
  attributeFilter: ["data-vscode-theme-kind"],
});
followTheme();
send({ type: "ready" });
