// The list of levels, with thumbnails and findings, and the findings of their packs.

import { button, count, element, reason, span, toolbar } from "../../board/dom";
import { type Core, isReadable, type Place } from "./core";
import { projectOf } from "./files";
import type { Finding, Listed } from "./generated";
import { type ProjectActions, projectBar } from "./projects";
import type { Searcher } from "./searcher";
import type { Shelf } from "./shelf";

const PACK = /(^|\/)world_data\.txt$/;
/** Files that go with a level, and are none. */
const COMPANION = /\.(ld|babalint|toml)$/i;
/** A longer list is for the command line. */
const MOST_LEVELS = 2000;

export interface Actions extends ProjectActions {
  open(place: Place): void;
  remove(path: string): void;
  downloadAll(): void;
}

function tally(findings: Finding[]): HTMLElement {
  const kinds = (["error", "warning", "info"] as const).filter((kind) =>
    findings.some((it) => it.severity === kind),
  );
  const text = kinds.map((kind) =>
    count(findings.filter((it) => it.severity === kind).length, kind === "info" ? "note" : kind),
  );
  return Object.assign(span(kinds[0] ?? "quiet", text.join(", ") || "no findings"), {
    title: findings
      .slice(0, 10)
      .map((it) => it.message)
      .join("\n"),
  });
}

export class Library {
  private readonly cards = element("div", { id: "levels" });
  private readonly packs = element("ul", { id: "pack-findings" });
  private readonly solveAll = button("Solve all", "Search each level for a second", () =>
    this.solve(),
  );
  private readonly cancel = Object.assign(
    button("Cancel", "Stop the search", () => this.searcher.stop()),
    { hidden: true },
  );
  private readonly summary = element("span", { id: "summary", role: "status" });
  readonly node: HTMLElement;
  private playable: [Place, HTMLElement][] = [];
  private readonly pictures = new WeakMap<Element, () => void>();
  /** A thumbnail is drawn when it comes into view. */
  private readonly watcher = new IntersectionObserver((seen) =>
    seen
      .filter((it) => it.isIntersecting)
      .forEach(({ target }) => {
        this.watcher.unobserve(target);
        this.pictures.get(target)?.();
      }),
  );

  constructor(
    private readonly core: Core,
    private readonly shelf: Shelf,
    private readonly searcher: Searcher,
    private readonly actions: Actions,
  ) {
    const bar = toolbar(
      "Levels",
      this.solveAll,
      this.cancel,
      button("Download all", "Every project, as one zip", () => actions.downloadAll()),
      this.summary,
    );
    const note = "Your work is kept only in this browser. Download it to keep it safe.";
    this.node = element(
      "section",
      { id: "library", className: "babalint", hidden: true },
      bar,
      element("p", { className: "quiet" }, note),
      this.packs,
      this.cards,
    );
  }

  /** The levels in these files. Within a folder, what is no level is passed over. */
  levelsIn(paths: string[]): [Place, Listed][] {
    const files = paths
      .filter((it) => isReadable(it) && !PACK.test(it) && !COMPANION.test(it))
      .sort(new Intl.Collator("en", { numeric: true }).compare);
    const levels = files.flatMap((path) =>
      this.list(path).map((it, level): [Place, Listed] => [{ path, level }, it]),
    );
    return levels.filter(([{ path }, it]) => it.isLevel || !path.includes("/"));
  }

  /** A broken configuration is a finding of each level in its reach. */
  private list(path: string): Listed[] {
    try {
      return this.core.list(path);
    } catch (error) {
      return [
        {
          path,
          mark: "",
          id: null,
          title: null,
          isLevel: true,
          isPlayable: false,
          findings: [{ code: "configuration", severity: "error", message: reason(error) }],
        },
      ];
    }
  }

  draw(): void {
    const paths = [...this.shelf.files.keys()];
    const levels = this.levelsIn(paths);
    const inPacks = paths.filter((it) => PACK.test(it)).flatMap((it) => this.list(it));
    this.playable = [];
    this.watcher.disconnect();
    const shown = levels.slice(0, MOST_LEVELS);
    const sections = [...new Set(paths.map(projectOf))].sort().map((name) => {
      const own = shown.filter(([place]) => projectOf(place.path) === name);
      const cards = element("ul", {}, ...own.map(([place, it]) => this.card(place, it)));
      return element("section", {}, projectBar(name, this.shelf, this.actions), cards);
    });
    this.cards.replaceChildren(...sections);
    this.packs.replaceChildren(
      ...inPacks.flatMap(({ path, findings }) =>
        findings.map((it) =>
          element("li", {}, span(it.severity, it.code), ` ${path}: ${it.message}`),
        ),
      ),
    );
    this.summary.textContent =
      count(levels.length, "level") +
      (levels.length > MOST_LEVELS ? `, of which the first ${MOST_LEVELS} are shown` : "");
  }

  private card(place: Place, { title, id, findings, isPlayable }: Listed): HTMLElement {
    const [picture, result] = [element("img", { alt: "" }), span("result", "")];
    const name = place.path + (id === null ? "" : `, level ${id}`);
    this.pictures.set(picture, () => {
      const svg = this.core.ask("svg", place, {});
      picture.src = svg ? `data:image/svg+xml,${encodeURIComponent(svg)}` : "";
    });
    this.watcher.observe(picture);
    this.playable.push(...(isPlayable ? [[place, result] as [Place, HTMLElement]] : []));
    const open = element(
      "button",
      { onclick: () => this.actions.open(place) },
      picture,
      element("strong", {}, title ?? "Untitled"),
      span("quiet", name),
      tally(findings),
      result,
    );
    return element(
      "li",
      {},
      open,
      Object.assign(
        button("×", `Remove ${place.path} from this page`, () => this.actions.remove(place.path)),
        { className: "remove", ariaLabel: `Remove ${place.path}` },
      ),
    );
  }

  private async solve(): Promise<void> {
    const results = new Map(
      this.playable.map(([place, result]) => [JSON.stringify(place), result]),
    );
    const outcomes: string[] = [];
    [this.solveAll.disabled, this.cancel.hidden] = [true, false];
    await this.searcher
      .run(
        "solve",
        {},
        this.playable.map(([place]) => place),
        1,
        (place, { outcome, solution }) => {
          outcomes.push(outcome);
          results
            .get(JSON.stringify(place))
            ?.replaceChildren(
              span(solution ? "won" : outcome === "unwinnable" ? "warning" : "quiet", outcome),
            );
          this.summary.textContent = `Searched ${outcomes.length} of ${results.size}: ${outcomes.filter((it) => it === "solved").length} solved`;
        },
      )
      .catch((error: unknown) => (this.summary.textContent = reason(error)));
    [this.solveAll.disabled, this.cancel.hidden] = [false, true];
  }
}
