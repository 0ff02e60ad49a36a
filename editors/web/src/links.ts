// Links that hold levels or moves. These are in the fragment, which a browser sends to no server.

import { deflateSync } from "fflate";

import { element } from "../../board/dom";
import { type Content, FILE_BYTES } from "./core";
import { fromBase64, toBase64 } from "./files";

/** A level to edit; levels to playtest; or a playtester's moves. */
export type LinkKind = "level" | "play" | "moves";

/** One try at a level, which is known by the digest of its board. */
export interface Attempt {
  mark: string;
  title: string;
  moves: string;
}

const DAMAGED = "This link is damaged: it may have been cut short.";

export function linkTo(kind: LinkKind, content: Uint8Array): string {
  const packed = toBase64(deflateSync(content, { level: 9 }));
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${kind}=${safe}`, location.href).href;
}

export function linkToList(kind: LinkKind, list: string[] | Attempt[]): string {
  return linkTo(kind, new TextEncoder().encode(JSON.stringify(list)));
}

export function hasLink(kind: LinkKind): boolean {
  return location.hash.startsWith(`#${kind}=`);
}

/** What the page's address carries. */
export async function linked(): Promise<Content> {
  try {
    const safe = location.hash.slice(location.hash.indexOf("=") + 1);
    const packed = fromBase64(safe.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const reader = stream.getReader();
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    let part = await reader.read();
    while (!part.done && size <= FILE_BYTES) {
      parts.push(part.value);
      size += part.value.length;
      part = await reader.read();
    }
    const kept = new Blob(parts).slice(0, size > FILE_BYTES ? 4096 : size);
    return { bytes: new Uint8Array(await kept.arrayBuffer()), size };
  } catch {
    throw new Error(DAMAGED);
  }
}

export function isAttempt(value: unknown): value is Attempt {
  const { mark, title, moves } = (value ?? {}) as Partial<Record<keyof Attempt, unknown>>;
  return [mark, title, moves].every((it) => typeof it === "string");
}

/** The list that the page's address carries. It has at least one item. */
export async function linkedList<T>(isItem: (value: unknown) => value is T): Promise<T[]> {
  const text = new TextDecoder().decode((await linked()).bytes);
  const list = await Promise.resolve(text)
    .then((it): unknown => JSON.parse(it))
    .catch(() => undefined);
  if (!Array.isArray(list) || list.length === 0 || !list.every(isItem)) {
    throw new Error(DAMAGED);
  }
  return list;
}

/** Copies a link if the browser allows, and gives what to show of it. */
export async function offer(link: string): Promise<[string, HTMLInputElement]> {
  const field = element("input", { id: "link", value: link, readOnly: true, ariaLabel: "Link" });
  field.addEventListener("focus", () => field.select());
  try {
    await navigator.clipboard.writeText(link);
    return ["Copied: ", field];
  } catch {
    return ["Send this link: ", field];
  }
}
