// A level's text only ever enters the page as a text node, or inside core's escaped SVG.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function span(className: string, text: string): HTMLElement {
  return element("span", { className }, text);
}

export function button(label: string, title: string, action: () => unknown): HTMLButtonElement {
  return element("button", { type: "button", title, onclick: () => void action() }, label);
}

export function toolbar(label: string, ...children: (Node | string)[]): HTMLElement {
  return element("div", { className: "bar", role: "toolbar", ariaLabel: label }, ...children);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Setting the same text again would still have the page laid out. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/** Waits until the next frame has been painted. */
export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}

export function parseSvg(source: string): SVGSVGElement {
  const root: Element = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement)) {
    throw new Error("The picture is no SVG");
  }
  return document.importNode(root, true);
}

/** Makes a row of buttons one stop for Tab, with the arrow keys moving inside it. */
export function roveFocus(container: HTMLElement): void {
  container.addEventListener("keydown", (event) => {
    const buttons = [...container.querySelectorAll<HTMLElement>("button:not([hidden])")];
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const at = buttons.findIndex((it) => it === document.activeElement);
    const next = step && buttons.at((at + step) % buttons.length);
    if (next) {
      event.preventDefault();
      buttons.forEach((it) => (it.tabIndex = it === next ? 0 : -1));
      next.focus();
    }
  });
}
