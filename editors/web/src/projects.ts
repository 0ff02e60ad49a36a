// Each folder and each set of levels is a project. The files that are neither make one more.

import { reason } from "../../board/dom";
import { type Content, type Core, isPicture, isReadable, type Place } from "./core";
import {
  edited,
  type Files,
  fromBase64,
  isPackFile,
  pathsOf,
  projectOf,
  tieOf,
  whole,
} from "./files";
import type { Listed } from "./generated";
import type { Shelf } from "./shelf";

/** Files that go with a level, and are none. */
const COMPANION = /\.(ld|babalint|toml)$/i;

export type Level = [Place, Listed];

export interface Project {
  kind: "folder" | "set" | "single files";
  /** Its folder, or its file. Empty for the single files. */
  name: string;
  paths: string[];
  levels: Level[];
}

/** A broken configuration is a finding of each level in its reach. */
function list(core: Core, path: string): Listed[] {
  try {
    return core.list(path);
  } catch (error) {
    const findings = [
      { code: "configuration", severity: "error" as const, message: reason(error) },
    ];
    const unknown = {
      mark: "",
      digest: "",
      id: null,
      title: null,
      isPlayable: false,
      hasSolution: false,
      isWon: false,
      isPlayed: false,
    };
    return [{ ...unknown, path, isLevel: true, findings }];
  }
}

/** The levels in these files. Within a folder, what is no level is passed over. */
export function levelsIn(core: Core, paths: string[]): Level[] {
  const files = paths
    .filter((it) => isReadable(it) && !isPicture(it) && !isPackFile(it) && !COMPANION.test(it))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const levels = files.flatMap((path) =>
    list(core, path).map((it, level): Level => [{ path, level }, it]),
  );
  return levels.filter(([{ path }, it]) => it.isLevel || !path.includes("/"));
}

/** The files that have findings about a pack as a whole. */
export function packFindings(core: Core, { paths }: Project): Listed[] {
  return paths.filter(isPackFile).flatMap((it) => list(core, it));
}

export function projectsIn(core: Core, paths: string[]): Project[] {
  const levels = levelsIn(core, paths);
  const sets = new Set(levels.filter(([, it]) => it.id !== null).map(([place]) => place.path));
  const nameOf = (path: string): string => projectOf(path) || (sets.has(path) ? path : "");
  return [...new Set(paths.map(nameOf))].sort().map((name) => ({
    kind: name === "" ? "single files" : sets.has(name) ? "set" : "folder",
    name,
    paths: paths.filter((it) => nameOf(it) === name),
    levels: levels.filter(([place]) => nameOf(place.path) === name),
  }));
}

function filesOf(shelf: Shelf, { name, paths }: Project): Files {
  const all = [...paths, tieOf(name)].filter((it) => shelf.files.has(it));
  return new Map(all.map((path) => [path, shelf.files.get(path)]));
}

export function removeProject(shelf: Shelf, project: Project): void {
  void shelf.write(new Map([...filesOf(shelf, project).keys()].map((it) => [it, undefined])));
}

/** A set keeps its extension. */
export function renameProject(shelf: Shelf, project: Project, typed: string): void {
  const extension = project.kind === "set" ? (/\.[^.]*$/.exec(project.name)?.[0] ?? "") : "";
  const name = typed.endsWith(extension) ? typed : typed + extension;
  if (name === project.name) {
    return;
  }
  if (!/^[^./\\][^/\\]*$/.test(name)) {
    throw new Error("A project's name is a file's: it has no slash, and no dot at its start.");
  }
  if (shelf.paths.some((path) => (projectOf(path) || path) === name)) {
    throw new Error(`There is a project or a file called ${name} already.`);
  }
  const changes: Files = new Map();
  for (const [path, content] of filesOf(shelf, project)) {
    changes.set(path, undefined);
    changes.set(name + path.slice(project.name.length), content);
  }
  void shelf.write(changes);
}

/** A level of a set goes alone, and any other with all its files. */
export function removeLevel(core: Core, shelf: Shelf, place: Place): void {
  const { path, level } = place;
  if (core.list(path).length <= 1) {
    void shelf.write(new Map(pathsOf(path).map((it) => [it, undefined])));
    return;
  }
  const rest = core.ask("without", place, {});
  if (!rest) {
    throw new Error(`${path} could not be read whole, so it stays as it is.`);
  }
  const content: Content | undefined = edited(shelf.files.get(path), fromBase64(rest.base64), []);
  if (content?.edit) {
    const others = content.edit.levels.filter((it) => it !== level);
    content.edit.levels = others.map((it) => (it > level ? it - 1 : it));
  }
  void shelf.write(new Map([[path, content]]));
}

/** Says whether the level's file has a place for a solution. */
export function storeSolution(core: Core, shelf: Shelf, place: Place, moves: string): boolean {
  const text = core.ask("withSolution", place, { moves });
  if (text) {
    void shelf.edit(new Map([[text.path, whole(fromBase64(text.base64))]]), place.level);
  }
  return text !== null;
}
