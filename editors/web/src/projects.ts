// Each folder that was opened is a project. The files that lie in none make one more.

import { button, element, toolbar } from "../../board/dom";
import type { Content } from "./core";
import { projectOf } from "./files";
import type { Shelf } from "./shelf";
import { download } from "./transfer";

/** Hands over these files byte for byte. One that the page has only the start of is left out, with an error. */
export function downloadFiles(stem: string, files: [string, Content][]): void {
  const [large] = files.find(([, it]) => it.size > it.bytes.length) ?? [];
  // Earlier releases kept only the names of pictures, and an empty sidecar is none.
  const kept = files.filter(
    ([path, it]) =>
      it.size === it.bytes.length && (it.size > 0 || !/\.(png|babalint)$/i.test(path)),
  );
  download(
    stem,
    kept.map(([path, it]) => [path, it.bytes]),
  );
  if (large) {
    throw new Error(`${large} is too large for this page, so the download lacks it.`);
  }
}

export interface ProjectActions {
  /** Runs some work, and tells what goes wrong in it. */
  attempt(work: () => unknown): void;
  /** These paths are gone, or hold other files now. */
  forget(paths: string[]): void;
  share(project: string): unknown;
}

/** A project's heading, with what can be done to all its files. */
export function projectBar(name: string, shelf: Shelf, actions: ProjectActions): HTMLElement {
  const files = (): [string, Content][] =>
    [...shelf.files].filter(([path]) => projectOf(path) === name);
  const replace = (others: [string, Content][]): void => {
    const paths = files().map(([path]) => path);
    const gone = paths.map((path): [string, undefined] => [path, undefined]);
    void shelf.write(new Map<string, Content | undefined>([...gone, ...others]));
    actions.forget(paths);
  };
  const rename = (): void => {
    const next = prompt(`A new name for ${name}`, name)?.trim() ?? name;
    if (next === name) {
      return;
    }
    if (!/^[^./\\][^/\\]*$/.test(next)) {
      throw new Error("A project's name is a folder's: it has no slash, and no dot at its start.");
    }
    if ([...shelf.files.keys()].some((path) => projectOf(path) === next)) {
      throw new Error(`There is a project called ${next} already.`);
    }
    replace(files().map(([path, it]) => [next + path.slice(name.length), it]));
  };
  const remove = (): void => {
    if (confirm(`Remove ${name} from this page? What you have not downloaded is lost.`)) {
      replace([]);
    }
  };
  const action = (label: string, title: string, work: () => unknown): HTMLElement =>
    button(label, title, () => actions.attempt(work));
  const own = [
    action("Download project", "All its files, as one zip", () => downloadFiles(name, files())),
    action("Rename project", "Give its folder another name", rename),
    action("Remove project", "Remove all its files from this page", remove),
  ];
  return toolbar(
    name || "Single files",
    element("h2", {}, name || "Single files"),
    action("Playtest link", "Its puzzles in order, as a game", () => actions.share(name)),
    ...(name ? own : []),
  );
}
