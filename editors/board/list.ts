// A list that keeps the elements of the items that stay, and with them their layout and the focus.

export class List<Item> {
  private drawn = new Map<string, Element[]>();

  /** An item's element must depend on nothing but the item. */
  constructor(
    readonly node: HTMLElement,
    private readonly draw: (item: Item) => Element,
  ) {}

  /** Answers whether any item came or went. */
  show(items: Item[]): boolean {
    const [old, keys] = [this.drawn, items.map((it) => JSON.stringify(it))];
    const kept = keys.map((key) => old.get(key)?.shift());
    const gone = [...old.values()].flat();
    gone.forEach((it) => it.remove());
    this.drawn = new Map();
    let next = this.node.firstElementChild;
    items.forEach((item, at) => {
      const [key, child] = [keys[at] ?? "", kept[at] ?? this.draw(item)];
      this.drawn.set(key, [...(this.drawn.get(key) ?? []), child]);
      if (child === next) {
        next = child.nextElementSibling;
      } else {
        this.node.insertBefore(child, next);
      }
    });
    return gone.length > 0 || kept.includes(undefined);
  }
}
