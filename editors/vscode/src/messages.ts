/** VS Code makes a link of `[label](target)` in a notification, and a file's name may hold one. */
export function plainText(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
