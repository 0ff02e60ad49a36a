import type { Scene } from "../src/protocol";
import { byId, element, parseSvg, roveFocus } from "./dom";

/** The chosen tool, and the palette. */
export class Tools {
  mode = "select";
  private readonly input = byId("brush") as HTMLInputElement;
  private readonly palette = byId("palette");
  private shown = "";

  constructor(private readonly onChange: () => void) {
    for (const button of byId("modes").querySelectorAll("button")) {
      button.addEventListener("click", () => this.choose(button.dataset.mode ?? "select"));
    }
    this.input.addEventListener("input", () => this.choose("paint"));
    roveFocus(this.palette);
  }

  get brush(): string {
    return this.input.value;
  }

  choose(mode: string): void {
    const changes = mode !== this.mode;
    document.body.dataset.mode = this.mode = mode;
    for (const button of byId("modes").querySelectorAll("button")) {
      button.ariaPressed = String(button.dataset.mode === mode);
    }
    for (const button of this.palette.querySelectorAll("button")) {
      button.ariaPressed = String(mode === "paint" && button.ariaLabel === this.brush);
    }
    if (changes) {
      this.onChange();
    }
  }

  show(palette: Scene["palette"]): void {
    document.body.classList.toggle("read-only", palette.length === 0);
    // Drawn again only when it differs, so that the keyboard's place in it is kept.
    const tiles = JSON.stringify(palette);
    if (tiles === this.shown) {
      return;
    }
    this.shown = tiles;
    const buttons = palette.map(({ tile, svg }, index) => {
      const button = element("button", "", parseSvg(svg));
      [button.ariaLabel, button.tabIndex] = [tile, index === 0 ? 0 : -1];
      button.addEventListener("click", () => {
        this.input.value = tile;
        this.choose("paint");
      });
      return button;
    });
    this.palette.replaceChildren(...buttons);
    this.choose(this.mode);
  }
}
