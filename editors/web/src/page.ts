// The author's page: a bar, and below it either the list of levels or one level.

import { button, element, setText, span, toolbar } from "../../board/dom";
import { splitter } from "../../board/splitter";
import type { Content, Core, Place } from "./core";
import { OpenDocument } from "./document";
import { downloadLevel } from "./downloads";
import { ofText, pathsOf, projectOf } from "./files";
import { Folders } from "./folders";
import type { Format } from "./generated";
import { Library } from "./library";
import { type Attempt, hasLink, isAttempt, linked, linkedList } from "./links";
import { recall, remember } from "./memory";
import { attempt, message, tell } from "./message";
import { picker } from "./picker";
import { levelsIn } from "./projects";
import { Searcher } from "./searcher";
import { drawAttempt, shareToEdit, shareToPlay } from "./sharing";
import type { Shelf } from "./shelf";
import { dropped, read } from "./transfer";
import { drawWelcome, FIRST_LEVEL, linkToManual } from "./welcome";

/** The course's levels by their names, which the build puts in. */
declare const EXAMPLES: Record<string, string>;

const FORMATS: [Format, string][] = [
  ["baba", "Text (.baba)"],
  ["game", "The game's editor (.l and .ld)"],
  ["keke", "Keke level set"],
  ["auto", "baba-is-auto"],
  ["csv", "Spreadsheet"],
  ["json", "JSON"],
];
const LAST_OPEN = "open";

function menu<T extends string>(
  label: string,
  choices: [T, string][],
  choose: (it: T) => unknown,
): HTMLSelectElement {
  const select = element(
    "select",
    { ariaLabel: label },
    new Option(label, ""),
    ...choices.map(([value, text]) => new Option(text, value)),
  );
  select.addEventListener("change", () => {
    const chosen = select.value as T;
    select.value = "";
    attempt(() => choose(chosen));
  });
  return select;
}

export class Page {
  private readonly document: OpenDocument;
  private readonly library: Library;
  private readonly folders: Folders;
  private readonly workspace = element("main", { id: "document" });
  private readonly welcome = drawWelcome();
  private readonly name = element("span", { id: "file" });
  private readonly keeping = element("span", { id: "keeping", className: "quiet" });
  private readonly progress = element("span", { id: "progress", className: "quiet" });
  private readonly saveButton = button(
    "Save",
    "Ctrl+S: write the edits into the project's folder",
    () => attempt(() => this.save()),
  );
  /** They act on the level that is shown. */
  private readonly levelControls: (HTMLButtonElement | HTMLSelectElement)[];

  constructor(
    module: WebAssembly.Module,
    private readonly core: Core,
    private readonly shelf: Shelf,
  ) {
    this.folders = new Folders(core, shelf, tell);
    const searcher = new Searcher(module, core.files, (text) => setText(this.progress, text));
    this.document = new OpenDocument(core, shelf, searcher, {
      changed: () => {
        tell();
        this.showKeeping();
      },
      goTo: (place) => this.open(place),
      save: () => this.save(),
    });
    this.library = new Library({
      core,
      shelf,
      folders: this.folders,
      newSearcher: () => new Searcher(module, core.files, () => undefined),
      open: (place) => {
        // So that Back leads from the level to its list.
        history.pushState("level", "");
        this.open(place);
        scrollTo(0, 0);
        this.document.board.focus();
      },
      forget: (paths) => {
        paths.forEach((path) => this.document.forget(path));
        this.library.draw();
      },
      redraw: () => this.library.draw(),
    });
    this.levelControls = [
      menu("Download", FORMATS, (to) => this.download(to)),
      button("Share", "A link for a playtester: the level as a game, with no solution", () =>
        attempt(() => shareToPlay(core, [this.document.place])),
      ),
      button("Share to edit", "A link to a copy of the whole level, solution and all", () =>
        attempt(() => shareToEdit(core, this.document.place)),
      ),
      this.addPanes(),
    ];
    const nav = element("nav", { className: "babalint" }, this.drawBar(), this.welcome, message);
    document.body.replaceChildren(nav, this.library.node, this.workspace);
    this.listen();
  }

  /** Gives the button that folds the text. */
  private addPanes(): HTMLButtonElement {
    const text = element("div", { id: "text" }, this.document.text.node);
    const divider = splitter("Width of the text", text, "left", (width) =>
      this.workspace.style.setProperty("--text", `${width}px`),
    );
    this.workspace.append(text, divider, this.document.board.node);
    const fold = button("Text", "Show or fold the level's text", () => {
      text.hidden = divider.hidden = !text.hidden;
      this.workspace.classList.toggle("text-folded", text.hidden);
      fold.ariaPressed = String(!text.hidden);
    });
    fold.ariaPressed = "true";
    return fold;
  }

  private drawBar(): HTMLElement {
    const takeChosen = async (files: [string, File][]): Promise<void> =>
      this.takeOwn(await read(files));
    const examples = Object.keys(EXAMPLES).map((name): [string, string] => [
      name,
      name.replace(".baba", ""),
    ]);
    const inPlace = button(
      "Work in folder",
      "Open a pack's folder, save into it, and see what the game saves",
      () =>
        attempt(async () => {
          const paths = await this.folders.open();
          if (paths) {
            this.showNew(paths);
          }
        }),
    );
    inPlace.hidden = !Folders.isSupported;
    return toolbar(
      "Files",
      element("strong", {}, "babalint"),
      button("Levels", "All the levels in this page", () => this.leaveLevel()),
      button("New", "An empty level", () => this.create()),
      picker(
        "Open files",
        "Levels, Keke sets or a zip; or drop them anywhere",
        { multiple: true },
        takeChosen,
      ),
      picker("Open folder", "A copy of a pack", { webkitdirectory: true }, takeChosen),
      inPlace,
      menu("Examples", examples, (name) =>
        this.take(new Map([[name, ofText(EXAMPLES[name] ?? "")]])),
      ),
      ...this.levelControls,
      this.saveButton,
      this.name,
      this.keeping,
      this.progress,
      element("span", { id: "manual" }, linkToManual("Manual", "README")),
    );
  }

  private listen(): void {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener(
      "drop",
      (event) => {
        if (event.dataTransfer?.types.includes("Files")) {
          // Ahead of CodeMirror, which would paste the file into the text.
          event.preventDefault();
          event.stopPropagation();
          const files = dropped(event.dataTransfer);
          attempt(async () => this.takeOwn(await read(await files)));
        }
      },
      true,
    );
    addEventListener("keydown", (event) => {
      const isTyping =
        event.target instanceof HTMLElement && event.target.matches("input, .cm-content");
      if (this.workspace.hidden) {
        return;
      }
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
        event.preventDefault();
        attempt(() => this.save());
      } else if (event.key === "?" && !isTyping) {
        this.document.board.showKeys();
      }
    });
    addEventListener("hashchange", () =>
      hasLink("play") ? location.reload() : attempt(() => this.followLink()),
    );
    addEventListener("popstate", (event) => {
      if (event.state === "level" && this.shelf.files.has(this.document.place.path)) {
        this.open(this.document.place);
      } else if (!location.hash) {
        this.leaveLevel();
      }
    });
    this.shelf.onChange = (paths) => this.showChanges(paths);
    this.folders.onAccess = () => this.showChanges([]);
  }

  /** Another tab, or a folder on disk, has changed these files. */
  private showChanges(paths: string[]): void {
    const { path } = this.document.place;
    if (this.workspace.hidden || !this.shelf.files.has(path)) {
      return this.showLibrary();
    }
    if (pathsOf(path).some((it) => paths.includes(it))) {
      this.document.reload();
    }
    this.showKeeping();
  }

  async start(): Promise<void> {
    const last = recall(LAST_OPEN) as Place | null;
    const [name, text] = FIRST_LEVEL;
    if (last && this.shelf.files.has(last.path)) {
      this.open(last);
    } else if (this.shelf.paths.length > 0) {
      this.showLibrary();
    } else {
      this.take(new Map([[name, ofText(text)]]));
    }
    await this.followLink();
  }

  private open(place: Place): void {
    this.library.node.hidden = true;
    this.workspace.hidden = false;
    this.welcome.hidden = place.path !== FIRST_LEVEL[0];
    // A level of the game's editor has only its few header lines as text.
    this.workspace.classList.toggle("sidecar", pathsOf(place.path).length > 1);
    this.name.textContent = place.path;
    this.document.open(place);
    this.levelControls.forEach((it) => (it.disabled = false));
    this.showKeeping();
    remember(LAST_OPEN, place);
  }

  /** Says where the edits of the level that is shown are kept. */
  private showKeeping(): void {
    const { place } = this.document;
    const isShown = !this.workspace.hidden;
    const isTied = this.folders.isTied(projectOf(place.path));
    const edited = isTied ? "not saved" : "edited, only in this browser";
    setText(this.keeping, isShown && this.shelf.isEdited(place) ? edited : "");
    this.saveButton.hidden = !isShown || !isTied;
  }

  private showLibrary(): void {
    this.library.node.hidden = false;
    this.workspace.hidden = this.welcome.hidden = true;
    this.name.textContent = "";
    this.levelControls.forEach((it) => (it.disabled = true));
    this.showKeeping();
    this.library.draw();
  }

  private leaveLevel(): void {
    this.showLibrary();
    this.library.reveal(this.document.place, false);
  }

  /** Any other project is kept in the browser as each change is made. */
  private async save(): Promise<void> {
    const project = projectOf(this.document.place.path);
    if (this.folders.isTied(project)) {
      await this.folders.save(project);
      this.showKeeping();
    }
  }

  private takeOwn(files: Map<string, Content>): void {
    // The author's own files are worth asking the browser never to clear. Only a secure page can ask.
    (navigator as Partial<Navigator>).storage?.persist().catch(() => false);
    this.take(files);
  }

  private take(files: Map<string, Content>): void {
    this.showNew(this.shelf.add(files));
  }

  /** One level is opened, and several are listed. */
  private showNew(paths: string[]): void {
    const [first, second] = levelsIn(this.core, paths);
    if (!first) {
      throw new Error(
        "No level was found there. A level of the game's editor is its .l file together with its .ld.",
      );
    }
    if (second) {
      this.showLibrary();
      this.library.reveal(first[0], true);
    } else {
      this.open(first[0]);
    }
  }

  private create(): void {
    let number = 1;
    while (this.shelf.files.has(`level-${number}.baba`)) {
      number++;
    }
    this.takeOwn(new Map([[`level-${number}.baba`, ofText("dialect: game\n")]]));
  }

  private download(to: Format): void {
    const notes = downloadLevel(this.core, this.shelf, this.document.place, to);
    tell(...notes.map((note) => span("note", `Note: ${note.replaceAll("`", "")}.`)));
  }

  private async followLink(): Promise<void> {
    const dropLink = (): void =>
      history.replaceState(null, "", location.pathname + location.search);
    if (hasLink("level")) {
      const content = await linked();
      dropLink();
      this.take(new Map([["shared.baba", content]]));
    } else if (hasLink("moves")) {
      const attempts = await linkedList(isAttempt);
      dropLink();
      this.showAttempts(attempts);
    }
  }

  private showAttempts(attempts: Attempt[]): void {
    const levels = levelsIn(this.core, this.shelf.paths);
    const lastOpen = levels.filter(([place]) => place.path === this.document.place.path);
    const watch = (place: Place, moves: string): void => {
      this.open(place);
      this.document.board.watch(moves);
    };
    const lines = attempts.map((it) => drawAttempt(this.core, [...lastOpen, ...levels], it, watch));
    this.showLibrary();
    tell(element("div", { id: "attempts" }, ...lines));
  }
}
