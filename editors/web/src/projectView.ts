// One project in the list: what can be done to it, its findings, its search and its levels.

import { button, count, element, reason, span, toolbar } from "../../board/dom";
import { Card, svgAddress } from "./card";
import type { Core, Place } from "./core";
import { downloadFiles } from "./downloads";
import type { Folders } from "./folders";
import { attempt, tell } from "./message";
import {
  packFindings,
  type Project,
  removeLevel,
  removeProject,
  renameProject,
  storeSolution,
} from "./projects";
import { coverageOf, keepResult, resultOf } from "./results";
import type { Searcher } from "./searcher";
import { shareToPlay } from "./sharing";
import type { Shelf } from "./shelf";

/** A longer list is for the command line. */
const MOST_CARDS = 2000;
const SECONDS_EACH = 1;

export interface Surroundings {
  core: Core;
  shelf: Shelf;
  folders: Folders;
  newSearcher(): Searcher;
  open(place: Place): void;
  /** These paths are gone, or hold other levels now. */
  forget(paths: string[]): void;
  redraw(): void;
}

function action(label: string, title: string, work: () => unknown): HTMLButtonElement {
  return button(label, title, () => attempt(work));
}

export class ProjectView {
  readonly node = element("section");
  cards: Card[] = [];
  private readonly searcher: Searcher;
  private readonly solveAll = action(
    "Solve all",
    "Search each puzzle that is not known to be won, for a second",
    () => this.solve(),
  );
  private readonly cancel = action("Cancel", "Stop the search", () => this.searcher.stop());
  private readonly storeAll = action(
    "Store solutions",
    "Store the wins found, in the levels that have no solution",
    () => this.store(),
  );
  private readonly coverage = span("coverage", "");
  private readonly searched = element("span", { className: "quiet", role: "status" });
  private readonly verdict = element("p");
  private readonly graph = element("div");
  private readonly progress = element(
    "details",
    { className: "progress" },
    element("summary", {}, "Can the pack be finished?"),
    this.verdict,
    this.graph,
  );

  constructor(
    private project: Project,
    private readonly page: Surroundings,
  ) {
    this.searcher = page.newSearcher();
    this.cancel.hidden = true;
    this.progress.addEventListener("toggle", () => this.drawProgress());
  }

  dispose(): void {
    this.searcher.stop();
    this.cards.forEach((it) => it.dispose());
  }

  show(project: Project): void {
    const { core, shelf, folders } = this.page;
    this.project = project;
    this.cards.forEach((it) => it.dispose());
    this.cards = project.levels.slice(0, MOST_CARDS).map(([place, level]) => {
      const name = place.path + (level.id === null ? "" : `, level ${level.id},`);
      const remove = (): void => attempt(() => this.removeLevel(place, name));
      return new Card(core, place, level, shelf.isEdited(place), {
        open: () => this.page.open(place),
        // The page deletes no level on disk, and one that it only forgot would come back.
        remove: folders.isTied(project.name) ? undefined : remove,
      });
    });
    const findings = packFindings(core, project).flatMap(({ path, findings }) =>
      findings.map((it) =>
        element("li", {}, span(it.severity, it.code), ` ${path}: ${it.message}`),
      ),
    );
    this.progress.hidden = project.kind !== "folder";
    this.node.replaceChildren(
      this.drawBar(),
      element("p", { className: "standing" }, this.coverage, this.searched, this.drawKeeping()),
      element("ul", { className: "pack-findings" }, ...findings),
      this.progress,
      element("ul", { className: "cards" }, ...this.cards.map((it) => it.node)),
    );
    this.showResults();
    this.drawProgress();
  }

  private get puzzles(): Card[] {
    return this.cards.filter((it) => it.level.isPlayable);
  }

  private drawBar(): HTMLElement {
    const { core, shelf, folders } = this.page;
    const { kind, name, paths } = this.project;
    const heading = name || "Single files";
    const places = this.puzzles.map((it) => it.place);
    const bar = toolbar(
      heading,
      element("h2", {}, heading),
      this.solveAll,
      this.cancel,
      this.storeAll,
      action("Playtest link", "Its puzzles in order, as a game", () => shareToPlay(core, places)),
    );
    if (folders.isTied(name)) {
      const save = async (): Promise<void> => {
        await folders.save(name);
        this.page.redraw();
      };
      bar.append(action("Save to folder", "Write the edited files", save));
      if (!folders.isFollowed(name)) {
        bar.append(
          action("Reconnect", "Let the page read the folder again", () => folders.connect(name)),
        );
      }
    }
    if (kind !== "single files") {
      bar.append(
        action("Download project", "All its files", () => downloadFiles(shelf, name, paths)),
        action("Rename project", "Give it another name in this page", () => this.rename()),
        action("Remove project", "Remove all its files from this page", () => this.remove()),
      );
    }
    return bar;
  }

  private drawKeeping(): HTMLElement {
    const { shelf, folders } = this.page;
    const { name, paths } = this.project;
    if (!folders.isTied(name)) {
      return span("quiet", "Your edits are only in this browser, until you download them.");
    }
    if (paths.some((it) => shelf.files.get(it)?.edit)) {
      return span("warning", "Some edits are only in this browser, until you save them.");
    }
    return folders.isFollowed(name)
      ? span("quiet", "All is saved in its folder.")
      : span("warning", "The page is not following its folder.");
  }

  private drawProgress(): void {
    this.verdict.replaceChildren();
    this.graph.replaceChildren();
    if (!this.progress.open) {
      return;
    }
    try {
      const { outcome, reason: why, svg } = this.page.core.progress(this.project.name);
      this.verdict.textContent =
        outcome === "completable" ? "completable, if its puzzles can be won" : `${outcome}: ${why}`;
      this.graph.append(
        element("img", { src: svgAddress(svg), alt: "The order in which its levels open" }),
      );
    } catch (error) {
      this.verdict.textContent = reason(error);
    }
  }

  private showResults(): void {
    const { levels } = this.project;
    const puzzles = levels.map(([, it]) => it).filter((it) => it.isPlayable);
    const shown = levels.length > MOST_CARDS ? `, of which the first ${MOST_CARDS} are shown` : "";
    this.coverage.textContent = `${count(levels.length, "level")}${shown}: ${coverageOf(puzzles)}.`;
    this.storeAll.hidden = this.storable().length === 0;
  }

  /** A win that skips a `must-…` line is never stored. */
  private storable(): [Place, moves: string][] {
    return this.puzzles.flatMap(({ place, level }) => {
      const result = resultOf(level);
      return result?.solution && result.skips.length === 0 && !level.hasSolution
        ? [[place, result.solution]]
        : [];
    });
  }

  private async solve(): Promise<void> {
    const open = this.puzzles.filter(({ level }) => !level.isWon && !resultOf(level)?.solution);
    let done = 0;
    this.solveAll.hidden = true;
    this.cancel.hidden = false;
    this.cancel.focus();
    try {
      await this.searcher.run(
        "solve",
        {},
        open.map((it) => it.place),
        SECONDS_EACH,
        ({ path, level }, search) => {
          const searched = open.find(
            ({ place }) => place.path === path && place.level === level,
          )?.level;
          if (searched) {
            keepResult(searched, search);
            this.cards
              .filter((it) => it.level.digest === searched.digest)
              .forEach((it) => it.showResult());
          }
          this.searched.textContent = `Searched ${++done} of ${open.length}.`;
          this.showResults();
        },
      );
    } finally {
      const hadFocus = document.activeElement === this.cancel;
      this.solveAll.hidden = false;
      this.cancel.hidden = true;
      if (hadFocus) {
        this.solveAll.focus();
      }
    }
  }

  private store(): void {
    const { core, shelf } = this.page;
    const wins = this.storable();
    const stored = wins.filter(([place, moves]) => storeSolution(core, shelf, place, moves)).length;
    const rest = stored < wins.length ? " The other files have no place for one." : "";
    tell(`Stored ${count(stored, "solution")}.${rest}`);
    this.page.redraw();
  }

  private rename(): void {
    const { name, paths } = this.project;
    const typed = prompt(`A new name for ${name}`, name)?.trim() ?? name;
    if (typed !== name) {
      renameProject(this.page.shelf, this.project, typed);
      this.page.forget(paths);
    }
  }

  private remove(): void {
    const { name, paths } = this.project;
    const lost = this.page.folders.isTied(name)
      ? "Its folder stays, and what you have not saved is lost."
      : "What you have not downloaded is lost.";
    if (confirm(`Remove ${name} from this page? ${lost}`)) {
      removeProject(this.page.shelf, this.project);
      this.page.forget(paths);
    }
  }

  private removeLevel(place: Place, name: string): void {
    if (confirm(`Remove ${name} from this page? What you have not downloaded is lost.`)) {
      removeLevel(this.page.core, this.page.shelf, place);
      this.page.forget([place.path]);
    }
  }
}
