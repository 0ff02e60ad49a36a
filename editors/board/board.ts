// A level to build and to play: the one component of the extension and of the web page.

import { type Bench, Builder } from "./builder";
import { Canvas } from "./canvas";
import { afterPaint, button, element, reason, setText, toolbar } from "./dom";
import type { Cell, Change, Review, Scene, Search } from "./generated";
import type { Host } from "./host";
import { keyList } from "./keys";
import { Layout } from "./layout";
import { MapTools } from "./map";
import { Palette } from "./palette";
import { Panels } from "./panels";
import { Player } from "./player";
import { ReplaceQuestion } from "./replacing";
import { ReviewPanel } from "./review";
import { Searches } from "./searches";
import { splitter } from "./splitter";
import { keyOfSwipe } from "./swipe";

const ZOOM_KEYS: Record<string, number | undefined> = { "+": 1, "=": 1, "-": -1, "0": 0 };

/** In milliseconds: longer than the time between two keys, and than a pointer takes to cross a cell. */
const PAUSE = 200;
const GLANCE = 50;

export class Board {
  readonly node: HTMLElement;
  private readonly canvas = new Canvas();
  private readonly notice = element("p", { id: "notice", role: "alert" });
  private readonly keys = keyList();
  private readonly notes = element("div", { id: "notes", role: "status" });
  private readonly question = new ReplaceQuestion(() => this.focus());
  private readonly play = button("Play", "P: arrow keys move, and Space waits", () =>
    this.togglePlay(),
  );
  private readonly replay = button("Replay", "Step through the stored solution", () =>
    this.watch(this.scene?.solution ?? ""),
  );
  private readonly review = new ReviewPanel({
    watch: (moves, made) => this.watch(moves, made),
    require: (step) => this.edit(() => ({ kind: "require", step })),
    wins: async (moves) => (await this.host.request("play", { moves }))?.outcome === "won",
  });
  private readonly panels = new Panels(this.canvas, this.review.node, {
    goTo: (cell) => this.goTo(cell),
    watch: (moves) => this.watch(moves),
    fix: ({ text, cells }, title) =>
      this.edit(() => ({ kind: "fix", message: text, cell: cells[0] ?? null, title })),
  });
  private readonly palette: Palette;
  private readonly builder: Builder;
  private readonly layout: Layout;
  private readonly mapTools: MapTools;
  private readonly player: Player;
  private readonly searches: Searches;
  private scene: Scene | null = null;
  private pointer: Cell | undefined;
  private isPlaying = false;
  private lateMirror: ReturnType<typeof setTimeout> | undefined;
  /** Changes and drawings take turns, so that each sees the level that the last one left. */
  private queue = Promise.resolve();
  private readonly waiting = new Set<string>();
  private readonly timers = new Map<string, ReturnType<typeof setTimeout>>();

  /** A game is only ever played, and shows nothing but the board and the moves. */
  constructor(
    private readonly host: Host,
    private readonly isGame = false,
  ) {
    const focus = (): void => this.focus();
    const bench: Bench = {
      edit: (make, taken) => this.edit(make, taken),
      moved: () => this.afterMove(),
      size: () => ({
        left: 0,
        top: 0,
        width: this.scene?.width ?? 0,
        height: this.scene?.height ?? 0,
      }),
    };
    const store = (moves: string): void => this.store(moves);
    this.palette = new Palette(
      async () => (await host.request("palette", {})) ?? [],
      () => {
        this.builder.takeBrush();
        focus();
      },
    );
    this.builder = new Builder(this.canvas, this.palette, bench);
    this.layout = new Layout(this.builder, bench, focus);
    this.mapTools = new MapTools(this.builder, bench, focus, (file) =>
      this.enqueue(() => host.open(file)),
    );
    this.searches = new Searches(host, {
      settled: () => this.settled(),
      focus,
      played: () => this.player.moves,
      watch: (moves, made) => this.watch(moves, made),
      store,
      refresh: () => this.refresh(),
      showReview: (it) => this.showReview(it),
    });
    this.player = new Player(
      () => this.once("draw", () => this.draw()),
      (moves) => host.request("play", { moves }),
      store,
      focus,
      this.searches.solveFrom,
    );
    const zooms = (
      [
        ["−", "Zoom out", -1],
        ["Fit", "Fit the board (0)", 0],
        ["+", "Zoom in", 1],
      ] as const
    ).map(([label, title, steps]) =>
      button(label, title, () => {
        this.canvas.zoom(steps);
        focus();
      }),
    );
    const { title, about, tally, fold } = this.panels;
    this.builder.node.append(
      Object.assign(
        button("↶", "Undo (Ctrl+Z)", () => this.undo()),
        { ariaLabel: "Undo the edit" },
      ),
      Object.assign(
        button("↷", "Redo (Ctrl+Y)", () => this.redo()),
        { ariaLabel: "Redo the edit" },
      ),
    );
    const divider = splitter("Width of the panels", this.panels.node, "right", (width) =>
      this.node.style.setProperty("--panels", `${width}px`),
    );
    this.node = element(
      "div",
      { className: isGame ? "babalint game" : "babalint editor" },
      element(
        "header",
        {},
        title,
        about,
        tally,
        toolbar(
          "Level",
          this.play,
          this.replay,
          this.searches.solve,
          this.searches.review,
          ...zooms,
          fold,
        ),
      ),
      element("div", { className: "edits" }, this.builder.node),
      this.canvas.node,
      this.notice,
      this.notes,
      this.builder.hint,
      this.question.node,
      this.searches.node,
      this.player.node,
      element(
        "div",
        { className: "edits", id: "below" },
        this.layout.node,
        this.palette.node,
        this.mapTools.node,
      ),
      divider,
      this.panels.node,
      this.keys,
    );
    this.listen();
    this.setPlaying(false);
  }

  /** The level may have changed. */
  refresh(): void {
    this.once("read", () => this.read());
  }

  /** Settles once every change and drawing asked for so far is done. */
  settled(): Promise<void> {
    return this.queue;
  }

  /** Another level is about to be shown. */
  reset(): void {
    this.review.node.hidden = true;
    this.panels.showFixed([]);
    this.clearMessages();
    this.question.close();
    this.builder.place(undefined, undefined);
    this.player.load("", "");
    this.setPlaying(false);
    this.refresh();
  }

  /** Follows the text's cursor, unless the author is at work here. */
  mirror(cell: Cell | null): void {
    const follow = (): void => {
      this.builder.place(cell ?? undefined, undefined);
      this.canvas.follow(cell ?? [0, 0]);
      this.describe();
    };
    clearTimeout(this.lateMirror);
    if (this.hasFocus) {
      // A frame may hear of a click in the text before it hears that it has lost the focus.
      this.lateMirror = setTimeout(() => {
        if (!this.hasFocus) {
          follow();
        }
      }, 250);
    } else {
      follow();
    }
  }

  /** Marks the cells in which another version of the level differs. */
  compare(cells: Cell[]): void {
    this.canvas.frame("changed", cells);
  }

  watch(moves: string, made = ""): void {
    this.player.load(moves, made);
    this.setPlaying(true);
    this.canvas.zoom(0);
    this.node.scrollIntoView({ block: "start" });
    this.focus();
  }

  showSearch(search: Search): void {
    this.enqueue(() => Promise.resolve(this.searches.showSearch(search)));
  }

  showReview(review: Review): void {
    this.enqueue(async () => {
      // What it has found may be findings now.
      await this.read();
      this.review.show(review, String(this.scene?.cells));
      this.panels.setFolded(false);
      this.review.node.scrollIntoView({ block: "nearest" });
    });
  }

  focus(): void {
    this.canvas.focus();
  }

  showKeys(): void {
    this.keys.showModal();
  }

  private get hasFocus(): boolean {
    return document.hasFocus() && this.node.contains(document.activeElement);
  }

  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(work)
      .catch((error: unknown) => void (this.notice.textContent = reason(error)));
  }

  /** Calls that come before the work has begun share it. */
  private once(name: string, work: () => Promise<void>): void {
    if (!this.waiting.has(name)) {
      this.waiting.add(name);
      this.enqueue(() => (this.waiting.delete(name) ? work() : Promise.resolve()));
    }
  }

  /**
   * For work that may run the analysis, which can take as long as several frames. It waits until the
   * frame is painted, and until it has not been asked for again for so many milliseconds.
   */
  private onceQuiet(name: string, delay: number, work: () => Promise<void>): void {
    clearTimeout(this.timers.get(name));
    const start = (): void => afterPaint(() => this.once(name, work));
    this.timers.set(name, setTimeout(start, delay));
  }

  private edit(make: (scene: Scene) => Change | undefined, taken?: (scene: Scene) => void): void {
    this.enqueue(async () => {
      this.clearMessages();
      let seen;
      try {
        const change = this.scene && make(this.scene);
        if (change) {
          const notes = await this.host.change(change);
          this.notes.append(...notes.map((it) => element("p", {}, it)));
          seen = taken;
        }
      } finally {
        await this.read(seen);
      }
    });
  }

  /** Asks first if that would replace a solution, other than the one that the author has given up. */
  private store(moves: string, givenUp?: string): void {
    this.edit(({ solution }) => {
      if (solution && solution !== moves && solution !== givenUp) {
        this.question.ask(solution, moves, () => this.store(moves, solution));
        return undefined;
      }
      return { kind: "solution", moves };
    });
  }

  private clearMessages(): void {
    setText(this.notice, "");
    setText(this.notes, "");
  }

  private act(work: () => Promise<void>): void {
    this.enqueue(async () => {
      this.clearMessages();
      await work();
      await this.read();
    });
  }

  /** `seen` is given the level before any part of the board is. */
  private async read(seen?: (scene: Scene) => void): Promise<void> {
    // This one sees whatever a waiting one was asked to.
    this.waiting.delete("read");
    const old = this.scene;
    const scene = await this.host.request("preview", {});
    this.scene = scene;
    const isNewBoard = String(old?.cells) !== String(scene?.cells);
    if (isNewBoard) {
      this.searches.forget();
      this.question.close();
    }
    this.node.classList.toggle("read-only", !scene?.editable);
    this.replay.disabled = !scene?.solution;
    this.palette.show(scene?.palette ?? []);
    this.player.setStored(scene?.solution ?? null, isNewBoard);
    if (scene) {
      seen?.(scene);
      this.builder.show(scene);
      this.layout.show(scene);
      this.mapTools.show(scene);
    }
    await this.draw();
    this.onceQuiet("review", PAUSE, () => this.review.follow(String(this.scene?.cells)));
    this.onceQuiet("fixed", PAUSE, async () => {
      this.panels.showFixed((await this.host.request("fixedRules", {})) ?? []);
    });
  }

  private async draw(): Promise<void> {
    const moves = this.player.moves;
    const frame = this.isPlaying ? await this.host.request("play", { moves }) : null;
    if (frame && moves === this.player.moves) {
      this.player.show(frame);
    }
    const picture = frame ?? this.scene;
    this.canvas.show(
      picture,
      this.scene?.editable
        ? "This level has no board yet. Choose a size below, and press Resize."
        : undefined,
    );
    // The findings are about the level as it starts, and stay while it is played.
    this.panels.show(picture, this.scene?.findings ?? []);
    frame?.players.slice(0, 1).forEach((cell) => this.canvas.follow(cell));
    this.describe();
  }

  private describe(delay = PAUSE): void {
    this.onceQuiet("describe", delay, async () => {
      const cell = this.pointer ?? (this.isPlaying ? undefined : this.builder.cursor);
      const moves = this.isPlaying ? this.player.moves : null;
      const tile = cell ? await this.host.request("tile", { cell, moves }) : null;
      this.panels.showFacts(tile);
      this.canvas.shade(tile?.shaded ?? []);
    });
  }

  private afterMove(): void {
    this.point(undefined);
    this.describe(GLANCE);
    this.once("reveal", async () => {
      if (this.builder.cursor && this.hasFocus) {
        await this.host.reveal(this.builder.cursor);
      }
    });
  }

  private goTo(cell: Cell): void {
    this.builder.moveTo(cell);
    this.focus();
  }

  private togglePlay(): void {
    this.setPlaying(this.isGame || !this.isPlaying);
    this.focus();
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.node.classList.toggle("playing", isPlaying);
    this.play.ariaPressed = String(isPlaying);
    this.once("draw", () => this.draw());
  }

  private point(cell: Cell | undefined): void {
    if (String(cell) !== String(this.pointer)) {
      this.pointer = cell;
      this.canvas.frame("pointer", cell ? [cell] : []);
      this.describe(GLANCE);
    }
  }

  private listen(): void {
    const { canvas } = this;
    let down: PointerEvent | undefined;
    // A second finger scrolls, and the first one's stroke was not meant.
    const cancel = (): void => {
      down = undefined;
      this.builder.cancelDrag();
    };
    canvas.node.addEventListener("pointercancel", cancel);
    canvas.node.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) {
        cancel();
      } else if (event.button === 0 && canvas.has(canvas.cellAt(event))) {
        down = event;
        canvas.node.setPointerCapture(event.pointerId);
        // The board must stay where it is under the pointer.
        canvas.node.focus({ preventScroll: true });
        if (!this.isPlaying) {
          this.builder.pointerDown(canvas.cellAt(event));
        }
      }
    });
    canvas.node.addEventListener("pointermove", (event) => {
      const cell = canvas.cellAt(event);
      this.builder.pointerMove(cell);
      this.point(canvas.has(cell) ? cell : undefined);
    });
    canvas.node.addEventListener("dblclick", (event) => {
      if (canvas.node.dataset.tool === "Select" && !this.isPlaying) {
        this.mapTools.follow(canvas.cellAt(event), false);
      }
    });
    canvas.node.addEventListener("pointerleave", () => this.point(undefined));
    canvas.node.addEventListener("pointerup", (event) => {
      const swipe = down ? keyOfSwipe(down, event) : undefined;
      down = undefined;
      this.builder.pointerUp(event.shiftKey);
      if (this.isPlaying && swipe) {
        this.player.press(swipe);
      }
    });
    const zoom = (event: WheelEvent): void => {
      if (event.ctrlKey) {
        event.preventDefault();
        canvas.zoom(event.deltaY > 0 ? -1 : 1);
      }
    };
    canvas.node.addEventListener("wheel", zoom, { passive: false });
    this.node.addEventListener("keydown", (event) => {
      // Kept from the program around, which has its own use for most keys.
      if (!event.defaultPrevented && this.press(event)) {
        event.preventDefault();
        event.stopPropagation();
      }
    });
  }

  /** Whether the key means anything here. */
  private press(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    const hasControl = event.ctrlKey || event.metaKey;
    if (hasControl && key === "s") {
      this.act(() => this.host.save());
      return true;
    }
    const isInField = event.target instanceof HTMLInputElement && event.target.type !== "range";
    if (isInField) {
      if (key === "escape") {
        this.focus();
        return true;
      }
      return false;
    }
    if (hasControl && (key === "y" || (key === "z" && event.shiftKey))) {
      this.redo();
      return true;
    }
    if (hasControl && key === "z") {
      this.undo();
      return true;
    }
    if (event.target !== this.canvas.node) {
      return false;
    }
    if (!hasControl && this.pressForView(key)) {
      return true;
    }
    if (this.isPlaying) {
      return !hasControl && !event.altKey && this.player.press(event.key);
    }
    return this.layout.press(event) || this.builder.press(event);
  }

  /** The keys that change what is shown, and not the level. */
  private pressForView(key: string): boolean {
    const zoom = ZOOM_KEYS[key];
    if (zoom !== undefined) {
      this.canvas.zoom(zoom);
    } else if (key === "p" || (key === "escape" && this.isPlaying)) {
      this.togglePlay();
    } else if (key === "/" && !this.isPlaying) {
      this.palette.search.focus();
    } else if (key === "?" && !this.isGame) {
      this.showKeys();
    } else if (key === "g" && !this.isPlaying) {
      this.mapTools.follow(this.mapTools.corner, true);
    } else {
      return false;
    }
    return true;
  }

  private undo(): void {
    if (this.isPlaying) {
      this.player.press("z");
    } else {
      this.act(() => this.host.undo());
    }
  }

  private redo(): void {
    if (this.isPlaying) {
      this.player.press("n");
    } else {
      this.act(() => this.host.redo());
    }
  }
}
