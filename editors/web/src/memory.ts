// Small things that the page remembers. Where storage is blocked, it only forgets them.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`babalint.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`babalint.${key}`, JSON.stringify(value));
  } catch {
    // None of it is the author's work.
  }
}
