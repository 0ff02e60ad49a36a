// How files come in and go out: dropped, zipped, in a link, or as a download.

import { deflateSync, unzipSync, zipSync } from "fflate";

import { element } from "../../board/dom";
import { type Content, FILE_BYTES } from "./core";
import { fromBase64, whole } from "./files";

/** What a folder's levels and lints can need. Of a picture, only the name counts. */
const WANTED = /\.(baba|babalint|l|ld|json|txt|toml|png)$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;
const TOTAL_BYTES = 4 * FILE_BYTES;

function isWanted(path: string): boolean {
  return WANTED.test(path) && !HIDDEN.test(path);
}

function unzip(name: string, zip: Uint8Array): [string, Content][] {
  const unread: [string, Content][] = [];
  let total = 0;
  const filter = ({
    name: path,
    originalSize: size,
  }: {
    name: string;
    originalSize: number;
  }): boolean => {
    const isPicture = path.toLowerCase().endsWith(".png");
    if (isWanted(path) && (isPicture || size > FILE_BYTES)) {
      unread.push([path, { bytes: new Uint8Array(), size: isPicture ? 0 : size }]);
    } else if (isWanted(path) && (total += size) > TOTAL_BYTES) {
      throw new Error("it holds more than 256 MiB of levels");
    }
    return isWanted(path) && !isPicture && size <= FILE_BYTES;
  };
  try {
    const files = Object.entries(unzipSync(zip, { filter })).map(
      ([path, bytes]): [string, Content] => [path, whole(bytes)],
    );
    return [...files, ...unread].map(([path, content]) => [
      path.includes("/") ? path : `${name.slice(0, -4)}/${path}`,
      content,
    ]);
  } catch (error) {
    throw new Error(
      `${name} cannot be read as a zip file: ${error instanceof Error ? error.message : ""}`,
    );
  }
}

/** A file that is given by itself is read whatever its name, so that it is refused with a reason. */
export async function read(files: [path: string, File][]): Promise<Map<string, Content>> {
  const contents = files
    .filter(([path]) => !path.includes("/") || isWanted(path))
    .map(async ([path, file]): Promise<[string, Content][]> => {
      const isZip = path.toLowerCase().endsWith(".zip");
      const start =
        path.toLowerCase().endsWith(".png") && path.includes("/")
          ? new Blob()
          : file.size > FILE_BYTES && !isZip
            ? file.slice(0, 4096)
            : file;
      const bytes = new Uint8Array(await start.arrayBuffer());
      return isZip
        ? unzip(path, bytes)
        : [[path, { bytes, size: start.size === 0 ? 0 : file.size }]];
    });
  return new Map((await Promise.all(contents)).flat());
}

async function walk(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    return [
      [
        entry.fullPath.slice(1),
        await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)),
      ],
    ];
  }
  const [reader, found] = [
    (entry as FileSystemDirectoryEntry).createReader(),
    [] as FileSystemEntry[],
  ];
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((done, fail) => reader.readEntries(done, fail));
  for (let some = await next(); some.length > 0; some = await next()) {
    found.push(...some.filter((it) => !it.name.startsWith(".")));
  }
  return (await Promise.all(found.map(walk))).flat();
}

export async function dropped(transfer: DataTransfer): Promise<[string, File][]> {
  const items = [...transfer.items]
    .filter((it) => it.kind === "file")
    .map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry
        ? walk(entry)
        : Promise.resolve(file ? [[file.name, file] as [string, File]] : []);
    });
  return (await Promise.all(items)).flat();
}

/** Several files go as one zip. */
export function download(stem: string, files: [name: string, Uint8Array][]): void {
  const [only] = files;
  const [name, bytes] =
    only && files.length === 1 ? only : [`${stem}.zip`, zipSync(Object.fromEntries(files))];
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const LINK = "#level=";

/** The level is in the fragment, which a browser sends to no server. */
export function linkTo(text: Uint8Array): string {
  const packed = btoa(
    Array.from(deflateSync(text, { level: 9 }), (it) => String.fromCharCode(it)).join(""),
  );
  return new URL(
    LINK + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    location.href,
  ).href;
}

/** Nothing if the page's address carries no level. */
export async function linked(): Promise<Content | undefined> {
  if (!location.hash.startsWith(LINK)) {
    return undefined;
  }
  try {
    const packed = fromBase64(
      location.hash.slice(LINK.length).replaceAll("-", "+").replaceAll("_", "/"),
    );
    const reader = new Blob([packed])
      .stream()
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .getReader();
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (
      let part = await reader.read();
      !part.done && size <= FILE_BYTES;
      part = await reader.read()
    ) {
      parts.push(part.value);
      size += part.value.length;
    }
    return {
      bytes: new Uint8Array(
        await new Blob(parts).slice(0, size > FILE_BYTES ? 4096 : size).arrayBuffer(),
      ),
      size,
    };
  } catch {
    throw new Error("This link's level is damaged: the link may have been cut short.");
  }
}
