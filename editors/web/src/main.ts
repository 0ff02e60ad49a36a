// Puts the page together.

import { button, element, reason, toolbar } from "../../board/dom";
import { type Content, Core, type Place } from "./core";
import { OpenDocument } from "./document";
import { fromBase64, ofText, pathsOf, projectOf } from "./files";
import type { Format } from "./generated";
import { Library } from "./library";
import {
  type Attempt,
  hasLink,
  isAttempt,
  linked,
  linkedList,
  linkTo,
  linkToList,
  offer,
} from "./links";
import { recall, remember } from "./memory";
import { Playtest } from "./playtest";
import { downloadFiles } from "./projects";
import { Searcher } from "./searcher";
import { Shelf } from "./shelf";
import { download, dropped, read } from "./transfer";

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

const message = element("p", { id: "message", role: "alert" });
const progress = element("span", { id: "progress", className: "quiet" });
const tell = (...parts: (Node | string)[]): void => message.replaceChildren(...parts);

/** Whatever goes wrong in it is told. */
function attempt(work: () => unknown): void {
  tell();
  Promise.resolve()
    .then(work)
    .catch((error: unknown) => tell(reason(error)));
}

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

class Page {
  private readonly document: OpenDocument;
  private readonly library: Library;
  private readonly workspace: HTMLElement;
  /** They act on the level that is shown. */
  private readonly levelControls: (HTMLButtonElement | HTMLSelectElement)[];
  private readonly name = element("span", { id: "file" });

  constructor(
    private readonly core: Core,
    private readonly shelf: Shelf,
    searcher: Searcher,
  ) {
    this.document = new OpenDocument(
      core,
      shelf,
      searcher,
      () => tell(),
      (place) => this.open(place),
    );
    this.library = new Library(core, shelf, searcher, {
      open: (place) => {
        // So that Back leads from the level to its list.
        history.pushState("level", "");
        this.open(place);
      },
      remove: (path) => this.remove(path),
      downloadAll: () => attempt(() => downloadFiles("levels", [...shelf.files])),
      attempt,
      forget: (paths) => {
        paths.forEach((path) => this.document.forget(path));
        this.library.draw();
      },
      share: (project) => {
        const paths = [...shelf.files.keys()].filter((it) => projectOf(it) === project);
        const puzzles = this.library.levelsIn(paths).filter(([, it]) => it.isPlayable);
        return this.shareToPlay(puzzles.map(([place]) => place));
      },
    });
    const text = element("div", { id: "text" }, this.document.text.node);
    const fold = button("Text", "Show or fold the level's text", () => {
      text.hidden = !text.hidden;
      fold.ariaPressed = String(!text.hidden);
    });
    fold.ariaPressed = "true";
    this.levelControls = [
      menu("Download", FORMATS, (to) => this.download(to)),
      button("Share", "A link for a playtester: the level as a game, with no solution", () =>
        attempt(() => this.shareToPlay([this.document.place])),
      ),
      button("Share to edit", "A link to a copy of the whole level, solution and all", () =>
        attempt(() => this.shareToEdit()),
      ),
      fold,
    ];
    this.workspace = element("main", { id: "document" }, text, this.document.board.node);
    const examples = Object.keys(EXAMPLES).map((name): [string, string] => [
      name,
      name.replace(".baba", ""),
    ]);
    const bar = toolbar(
      "Files",
      element("strong", {}, "babalint"),
      button("Levels", "All the levels in this page", () => this.showLibrary()),
      button("New", "An empty level", () => this.create()),
      this.picker("Open files", "Levels, Keke sets or a zip; or drop them anywhere", {
        multiple: true,
      }),
      this.picker("Open folder", "A pack from the game's editor", { webkitdirectory: true }),
      menu("Examples", examples, (name) =>
        this.take(new Map([[name, ofText(EXAMPLES[name] ?? "")]])),
      ),
      ...this.levelControls,
      this.name,
      progress,
    );
    document.body.replaceChildren(
      element("nav", { className: "babalint" }, bar, message),
      this.library.node,
      this.workspace,
    );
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
    addEventListener("hashchange", () =>
      hasLink("play") ? location.reload() : attempt(() => this.followLink()),
    );
    addEventListener("popstate", (event) => {
      if (event.state === "level" && shelf.files.has(this.document.place.path)) {
        this.open(this.document.place);
      } else if (!location.hash) {
        this.showLibrary();
      }
    });
    shelf.onChange = (paths) => this.showChanges(paths);
  }

  /** Another tab has changed these files. */
  private showChanges(paths: string[]): void {
    const { path } = this.document.place;
    if (this.workspace.hidden || !this.shelf.files.has(path)) {
      this.showLibrary();
    } else if (pathsOf(path).some((it) => paths.includes(it))) {
      this.document.reload();
    }
  }

  async start(): Promise<void> {
    const last = recall(LAST_OPEN) as Place | null;
    const [name = "", text = ""] = Object.entries(EXAMPLES)[0] ?? [];
    if (last && this.shelf.files.has(last.path)) {
      this.open(last);
    } else {
      this.take(new Map([[name, ofText(text)]]));
    }
    await this.followLink();
  }

  private picker(label: string, title: string, kind: Partial<HTMLInputElement>): HTMLElement {
    const input = element("input", { type: "file", hidden: true, ariaLabel: label, ...kind });
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])].map((it): [string, File] => [
        it.webkitRelativePath || it.name,
        it,
      ]);
      input.value = "";
      attempt(async () => this.takeOwn(await read(files)));
    });
    return element(
      "span",
      { className: "bar" },
      button(label, title, () => input.click()),
      input,
    );
  }

  private open(place: Place): void {
    [this.library.node.hidden, this.workspace.hidden, this.name.textContent] = [
      true,
      false,
      place.path,
    ];
    this.document.open(place);
    this.levelControls.forEach((it) => (it.disabled = false));
    remember(LAST_OPEN, place);
  }

  private showLibrary(): void {
    [this.library.node.hidden, this.workspace.hidden, this.name.textContent] = [false, true, ""];
    this.levelControls.forEach((it) => (it.disabled = true));
    this.library.draw();
  }

  /** The author's own files are worth asking the browser never to clear. */
  private takeOwn(files: Map<string, Content>): void {
    // Only a secure page has `navigator.storage`.
    (navigator as Partial<Navigator>).storage?.persist().catch(() => false);
    this.take(files);
  }

  /** One level is opened, and several are listed. */
  private take(files: Map<string, Content>): void {
    const [first, second] = this.library.levelsIn(this.shelf.add(files));
    if (!first) {
      throw new Error(
        "No level was found there. A level of the game's editor is its .l file together with its .ld.",
      );
    }
    return second ? this.showLibrary() : this.open(first[0]);
  }

  private create(): void {
    const names = Array.from(
      { length: this.shelf.files.size + 1 },
      (_, at) => `level-${at + 1}.baba`,
    );
    this.take(
      new Map([[names.find((it) => !this.shelf.files.has(it)) ?? "", ofText("dialect: game\n")]]),
    );
  }

  private remove(path: string): void {
    if (confirm(`Remove ${path} from this page? What you have not downloaded is lost.`)) {
      void this.shelf.write(new Map(pathsOf(path).map((it) => [it, undefined])));
      this.document.forget(path);
      this.library.draw();
    }
  }

  /** A file in the format that it has is handed over as it is, with its comments. */
  private converted(to: Format): [extension: string, Uint8Array][] {
    const { path } = this.document.place;
    const isOwnFormat =
      (to === "baba" && /\.baba$/i.test(path)) || (to === "game" && /\.l$/i.test(path));
    if (!isOwnFormat) {
      const files = this.document.ask("convert", { to }) ?? [];
      return files.map(({ extension, base64 }) => [extension, fromBase64(base64)]);
    }
    const files: [string, Uint8Array][] = [];
    for (const own of pathsOf(path)) {
      const content = this.shelf.files.get(own);
      if (content && content.size > content.bytes.length) {
        throw new Error(`${own} is too large for this page, which has only its start.`);
      }
      if (content && (content.size > 0 || own === path)) {
        files.push([own.slice(own.lastIndexOf(".") + 1), content.bytes]);
      }
    }
    return files;
  }

  private download(to: Format): void {
    const stem = this.document.place.path.replace(/^.*\/|\.[^.]*$/g, "");
    download(
      stem,
      this.converted(to).map(([extension, bytes]) => [`${stem}.${extension}`, bytes]),
    );
    tell(
      to === "keke" || to === "auto"
        ? "That format has no place for most header lines, so they are left out."
        : "",
    );
  }

  private async shareToEdit(): Promise<void> {
    const [text] = this.document.ask("convert", { to: "baba" }) ?? [];
    tell(...(await offer(linkTo("level", fromBase64(text?.base64 ?? "")))));
  }

  private async shareToPlay(places: Place[]): Promise<void> {
    const levels: string[] = [];
    const doubts: string[] = [];
    for (const place of places) {
      const start = this.core.request("play", place, { moves: "" });
      if (!start?.svg || start.outcome === "unknown" || !start.hasYou) {
        doubts.push(`${place.path}: ${start?.reason ?? "nothing is YOU"}`);
      } else {
        levels.push(this.core.ask("playtest", place, {}) ?? "");
      }
    }
    const doubt = `This cannot be played here: ${doubts.slice(0, 5).join("; ")}.`;
    if (levels.length === 0) {
      throw new Error(doubts.length > 0 ? doubt : "There is no puzzle to share.");
    }
    if (doubts.length === 0 || confirm(`${doubt} Share the other ${levels.length}?`)) {
      tell(...(await offer(linkToList("play", levels))));
    }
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

  /** Tells each on the author's own copy of its level, whose findings then show what it skips. */
  private showAttempts(attempts: Attempt[]): void {
    const levels = this.library.levelsIn([...this.shelf.files.keys()]);
    const lines = attempts.map(({ mark, title, moves }) => {
      const same = levels.filter(([, it]) => it.mark === mark);
      const copies = same.length > 0 ? same : levels.filter(([, it]) => it.title === title);
      const [place] =
        copies.find(([it]) => it.path === this.document.place.path) ?? copies[0] ?? [];
      if (!place) {
        return element(
          "p",
          {},
          `${title}: this page has no such level. Open it, and then the link.`,
        );
      }
      const story = (this.core.ask("attempt", place, { moves }) ?? []).join("; ");
      copies.forEach(([copy]) => this.core.remember(copy, [moves]));
      const watch = button("Watch", `Step through it in ${place.path}`, () => {
        this.open(place);
        this.document.board.watch(moves);
      });
      const edited = same.length > 0 ? "" : " (on the board as it is now, which has changed)";
      return element("p", {}, watch, `${title}: ${story}${edited}`);
    });
    this.showLibrary();
    tell(element("div", { id: "attempts" }, ...lines));
  }
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark", dark.matches);
document.documentElement.classList.toggle("dark", dark.matches);
document.body.append(message);

attempt(async () => {
  const module = await WebAssembly.compile(await (await fetch("babalint.wasm")).arrayBuffer());
  const core = await Core.start(module);
  let damage = "";
  if (hasLink("play")) {
    try {
      new Playtest(core, await linkedList((it) => typeof it === "string"));
      addEventListener("hashchange", () => location.reload());
      return;
    } catch (error) {
      damage = reason(error);
    }
  }
  const shelf = new Shelf(core, tell);
  await shelf.restore();
  const searcher = new Searcher(module, core.files, (text) => (progress.textContent = text));
  await new Page(core, shelf, searcher).start();
  if (damage) {
    tell(damage);
  }
});
