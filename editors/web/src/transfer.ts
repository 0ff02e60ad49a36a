// How files come in and go out: dropped, zipped, or as a download.

import { unzipSync, zipSync } from "fflate";

import { element, reason } from "../../board/dom";
import { type Content, FILE_BYTES } from "./core";
import { whole } from "./files";

const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;
const TOTAL_BYTES = 4 * FILE_BYTES;

/** The signatures of a zip's last record, and of an entry of its directory. */
const END = 0x06054b50;
const ENTRY = 0x02014b50;

/** fflate would unpack such a zip into nonsense. */
function hasPassword(zip: Uint8Array): boolean {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  let end = zip.length - 22;
  while (end >= 0 && view.getUint32(end, true) !== END) {
    end--;
  }
  let at = end < 0 ? zip.length : view.getUint32(end + 16, true);
  while (at + 46 <= zip.length && view.getUint32(at, true) === ENTRY) {
    if (view.getUint16(at + 8, true) & 1) {
      return true;
    }
    const lengths = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    at += lengths.reduce((sum, length) => sum + length, 46);
  }
  return false;
}

/** PowerShell writes backslashes, and many programs write UTF-8 without saying so. */
function pathOf(entry: string): string {
  const bytes = Uint8Array.from(entry, (it) => it.charCodeAt(0));
  const text = new TextDecoder().decode(bytes);
  const isUtf8 = String.fromCharCode(...bytes) === entry && !text.includes("\ufffd");
  return (isUtf8 ? text : entry).replaceAll("\\", "/");
}

function unzip(name: string, zip: Uint8Array): [string, Content][] {
  if (hasPassword(zip)) {
    throw new Error(`${name} has a password. Unpack it, and open the folder.`);
  }
  const files: [string, Content][] = [];
  let total = 0;
  const filter = (entry: { name: string; originalSize: number }): boolean => {
    const [path, size] = [pathOf(entry.name), entry.originalSize];
    if (HIDDEN.test(path) || path.endsWith("/")) {
      return false;
    }
    if (size > FILE_BYTES) {
      files.push([path, { bytes: new Uint8Array(), size }]);
      return false;
    }
    total += size;
    if (total > TOTAL_BYTES) {
      throw new Error("it holds more than 256 MiB");
    }
    return true;
  };
  try {
    for (const [entry, bytes] of Object.entries(unzipSync(zip, { filter }))) {
      files.push([pathOf(entry), whole(bytes)]);
    }
  } catch (error) {
    throw new Error(`${name} cannot be read as a zip file: ${reason(error)}`);
  }
  // A pack's contents with no folder around them get one, which their own folders go into too.
  const hasFolder = files.every(([path]) => path.includes("/"));
  return hasFolder ? files : files.map(([path, it]) => [`${name.slice(0, -4)}/${path}`, it]);
}

async function readOne(path: string, file: File): Promise<[string, Content][]> {
  const isZip = path.toLowerCase().endsWith(".zip") && !path.includes("/");
  const start = file.size > FILE_BYTES && !isZip ? file.slice(0, 4096) : file;
  const bytes = new Uint8Array(await start.arrayBuffer());
  return isZip ? unzip(path, bytes) : [[path, { bytes, size: file.size }]];
}

/** Of a folder, every file that is not hidden is kept, so that it can be handed back whole. */
export async function read(files: [path: string, File][]): Promise<Map<string, Content>> {
  const kept = files.filter(([path]) => !path.includes("/") || !HIDDEN.test(path));
  const sizes = kept.filter(([path]) => path.includes("/")).map(([, it]) => it.size);
  if (sizes.reduce((sum, size) => sum + (size > FILE_BYTES ? 0 : size), 0) > TOTAL_BYTES) {
    throw new Error("That folder holds more than 256 MiB, which is too much for this page.");
  }
  return new Map((await Promise.all(kept.map(([path, file]) => readOne(path, file)))).flat());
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
