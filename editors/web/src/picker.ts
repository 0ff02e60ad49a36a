// A button that asks for files, or for a folder.

import { button, element } from "../../board/dom";
import { attempt } from "./message";

export function picker(
  label: string,
  title: string,
  kind: Partial<HTMLInputElement>,
  take: (files: [path: string, File][]) => Promise<void>,
): HTMLElement {
  const input = element("input", { type: "file", hidden: true, ariaLabel: label, ...kind });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])].map((it): [string, File] => [
      it.webkitRelativePath || it.name,
      it,
    ]);
    input.value = "";
    attempt(() => take(files));
  });
  return element(
    "span",
    { className: "bar" },
    button(label, title, () => input.click()),
    input,
  );
}
