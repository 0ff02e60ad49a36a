// Release 0.1.0 let VS Code name its backups: the hash of the level's path, and then a count.

import * as fs from "node:fs/promises";
import * as path from "node:path";

/** VS Code's hash of a string. */
function hash(text: string): number {
  let sum = 149417;
  for (let at = 0; at < text.length; at++) {
    sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  }
  return sum;
}

/** VS Code may hand back the name of a backup that it has since replaced with a later one. */
export async function latestBackup(level: string, handedBack: string): Promise<string> {
  const folder = path.dirname(handedBack);
  const names = await fs.readdir(folder).catch((): string[] => []);
  if (names.includes(path.basename(handedBack))) {
    return handedBack;
  }
  const pattern = new RegExp(`^${hash(level)}\\d+$`);
  let latest = { file: handedBack, time: 0 };
  for (const name of names.filter((it) => pattern.test(it))) {
    const file = path.join(folder, name);
    const time = (await fs.stat(file)).mtimeMs;
    if (time > latest.time) {
      latest = { file, time };
    }
  }
  return latest.file;
}
