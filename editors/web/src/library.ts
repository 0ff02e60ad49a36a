// The list of projects, each with its levels.

import { button, count, element, toolbar } from "../../board/dom";
import type { Place } from "./core";
import { downloadFiles } from "./downloads";
import { attempt } from "./message";
import { picker } from "./picker";
import { projectsIn } from "./projects";
import { ProjectView, type Surroundings } from "./projectView";
import { takeSprites } from "./sprites";
import { drawWelcome } from "./welcome";

export class Library {
  private readonly list = element("div", { id: "levels" });
  private readonly summary = element("span", { id: "summary", role: "status" });
  readonly node: HTMLElement;
  /** They outlast a drawing, since a search may be running. */
  private views = new Map<string, ProjectView>();

  constructor(private readonly page: Surroundings) {
    const { shelf } = page;
    const bar = toolbar(
      "Levels",
      button("Download all", "Every project, as one zip", () =>
        attempt(() => downloadFiles(shelf, "levels", shelf.paths)),
      ),
      picker(
        "Game sprites",
        "Draw with the sprites in your copy of the game: choose its folder",
        { webkitdirectory: true },
        async (files) => {
          await takeSprites(shelf, files);
          this.draw();
        },
      ),
      this.summary,
    );
    this.node = element(
      "section",
      { id: "library", className: "babalint", hidden: true },
      bar,
      this.list,
    );
  }

  draw(): void {
    const projects = projectsIn(this.page.core, this.page.shelf.paths);
    const old = this.views;
    this.views = new Map();
    for (const project of projects) {
      const view = old.get(project.name) ?? new ProjectView(project, this.page);
      old.delete(project.name);
      view.show(project);
      this.views.set(project.name, view);
    }
    old.forEach((it) => it.dispose());
    const nodes = [...this.views.values()].map((it) => it.node);
    this.list.replaceChildren(...(nodes.length > 0 ? nodes : [drawWelcome()]));
    this.summary.textContent = count(projects.flatMap((it) => it.levels).length, "level");
  }

  /** Gives the keyboard to a level's card. With `fromTop`, its project's heading is in view too. */
  reveal({ path, level }: Place, fromTop: boolean): void {
    for (const view of this.views.values()) {
      const card = view.cards.find(({ place }) => place.path === path && place.level === level);
      if (card && fromTop) {
        view.node.scrollIntoView({ block: "start" });
      }
      card?.button.focus();
    }
  }
}
