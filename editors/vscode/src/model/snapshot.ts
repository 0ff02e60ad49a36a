// The files of a level of the game's editor, taken together.

import * as fs from "node:fs/promises";

import type { Snapshot } from "../../../board/generated";

export const EXTENSIONS = { board: ".l", description: ".ld", sidecar: ".babalint" } as const;

export function isSame(one: Snapshot, other: Snapshot): boolean {
  return (
    one.board === other.board &&
    one.description === other.description &&
    one.sidecar === other.sidecar
  );
}

/** Lex sources end in `.l` too. */
export function isBoard(bytes: Buffer): boolean {
  return bytes.subarray(0, 8).toString() === "ACHTUNG!";
}

/** The path of the level's file with this extension. */
export function sibling(board: string, extension: string): string {
  if (extension === EXTENSIONS.board) {
    return board;
  }
  return board.replace(/\.l$/i, "") + extension;
}

/** A file that is there and cannot be read is an error, and never counts as missing. */
export async function readIfThere(file: string): Promise<Buffer | undefined> {
  try {
    return await fs.readFile(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") {
      return undefined;
    }
    throw error;
  }
}

export async function takeSnapshot(
  read: (extension: string) => Promise<Uint8Array | undefined>,
): Promise<Snapshot> {
  const encoded = async (extension: string): Promise<string> =>
    Buffer.from((await read(extension)) ?? []).toString("base64");
  return {
    board: await encoded(EXTENSIONS.board),
    description: await encoded(EXTENSIONS.description),
    sidecar: await encoded(EXTENSIONS.sidecar),
  };
}

export function readSnapshot(board: string): Promise<Snapshot> {
  return takeSnapshot((extension) => readIfThere(sibling(board, extension)));
}
