// The public levels, given to the page's core.

import * as fs from "node:fs";
import * as path from "node:path";

import type { Core } from "../src/core";

const shared = process.env.BABALINT_CORPUS;
export const corpus = shared ? path.resolve(shared, "corpus") : "";
export const skip = !shared && "needs BABALINT_CORPUS";

/** Gives core every file of these folders, and returns their paths within the corpus. */
export function load(core: Core, folders: string[]): string[] {
  const paths = folders
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(corpus, folder), { recursive: true, encoding: "utf8" })
        .map((it) => `${folder}/${it}`),
    )
    .filter((it) => fs.statSync(path.join(corpus, it)).isFile());
  for (const file of paths) {
    const bytes = fs.readFileSync(path.join(corpus, file));
    core.put(file, { bytes, size: bytes.length });
  }
  return paths.sort();
}
