// What a text file has besides its lines: an encoding, and an ending for each line. CodeMirror
// knows neither, so they are kept here and put back whenever the text is written.

import type { ChangeSet, Text } from "@codemirror/state";

const LINE_ENDINGS = /\r\n|\r|\n/g;

function utf16(text: string, isLittleEndian: boolean): Uint8Array {
  const bytes = new Uint8Array(2 * text.length);
  const view = new DataView(bytes.buffer);
  for (let at = 0; at < text.length; at++) {
    view.setUint16(2 * at, text.charCodeAt(at), isLittleEndian);
  }
  return bytes;
}

export class TextEncoding {
  private readonly start: Uint8Array;
  /** One for each line but the last. */
  private endings: string[];

  /** `text` is what core read from `bytes`. */
  constructor(bytes: Uint8Array, text: string) {
    this.start = bytes.slice(0, 3);
    this.endings = text.match(LINE_ENDINGS) ?? [];
  }

  /** Lines that stay or are rewritten keep their endings, and a new one ends as its neighbour does. */
  follow(old: Text, changes: ChangeSet): void {
    const parts: string[][] = [];
    let next = 0;
    changes.iterChanges((from, to, _from, _to, inserted) => {
      const first = old.lineAt(from).number - 1;
      const last = old.lineAt(to).number - 1;
      const ending = (at: number): string =>
        this.endings[Math.min(first + at, last)] ?? this.endings.at(-1) ?? "\n";
      parts.push(this.endings.slice(next, first));
      parts.push(Array.from({ length: inserted.lines - 1 }, (_, at) => ending(at)));
      next = last;
    });
    parts.push(this.endings.slice(next));
    this.endings = parts.flat();
  }

  encode(lines: Text): Uint8Array {
    const text = this.join(lines);
    if (this.startsWith(0xff, 0xfe)) {
      return utf16(`\uFEFF${text}`, true);
    }
    if (this.startsWith(0xfe, 0xff)) {
      return utf16(`\uFEFF${text}`, false);
    }
    return new TextEncoder().encode(this.startsWith(0xef, 0xbb, 0xbf) ? `\uFEFF${text}` : text);
  }

  private startsWith(...mark: number[]): boolean {
    return mark.every((byte, at) => byte === this.start[at]);
  }

  private join(lines: Text): string {
    let text = "";
    let previous = "";
    let at = 0;
    for (const line of lines.iterLines()) {
      let ending = this.endings[at++] ?? "";
      if (previous === "\r" && line === "" && ending === "\n") {
        // The two would be read as one ending.
        ending = "\r";
      }
      text += line + ending;
      previous = ending;
    }
    return text;
  }
}
