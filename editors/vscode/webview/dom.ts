// A level's text only ever enters the page as a text node, or inside the server's escaped SVG.

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`The page has no #${id}`);
  }
  return found;
}

export function element(
  tag: string,
  className: string,
  ...children: (Node | string)[]
): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function parseSvg(source: string): SVGSVGElement {
  const root: Element = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement)) {
    throw new Error("The server's picture is no SVG");
  }
  return document.importNode(root, true);
}

/** Makes a row of buttons one stop for Tab, with the arrow keys moving inside it. */
export function roveFocus(container: HTMLElement): void {
  container.addEventListener("keydown", (event) => {
    const buttons = [...container.querySelectorAll("button")];
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const at = buttons.findIndex((button) => button === document.activeElement);
    const next = step && buttons.at((at + step) % buttons.length);
    if (next) {
      event.preventDefault();
      buttons.forEach((button) => (button.tabIndex = button === next ? 0 : -1));
      next.focus();
    }
  });
}
