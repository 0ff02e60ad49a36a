// The README, and all that it leads to, as pages to serve beside the editor.

import * as fs from "node:fs";
import * as path from "node:path";

import MarkdownIt from "markdown-it";

const STYLE = `
body { max-width: 52em; margin: auto; padding: 0 1em 3em; font: 16px/1.5 system-ui, sans-serif }
img { max-width: 100% }
pre { padding: 0.7em; background: #8882 }
pre, table { display: block; overflow-x: auto }
table { border-collapse: collapse }
th, td { padding: 0.3em 0.6em; border: 1px solid #8886; text-align: left; vertical-align: top }`;

const markdown = new MarkdownIt();

/** As GitHub names a heading, since the links are written for that. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** What a file is served as. Other text gets `.txt`, so that a browser shows it. */
function servedAs(file: string): string {
  if (fs.statSync(file).isDirectory()) {
    return path.join(file, "index.html");
  }
  if (file.endsWith(".md")) {
    return file.replace(/\.md$/, ".html");
  }
  return file.endsWith(".png") ? file : `${file}.txt`;
}

/** A folder's page lists its files. */
function sourceOf(page: string): string {
  if (!fs.statSync(page).isDirectory()) {
    return fs.readFileSync(page, "utf8");
  }
  const files = fs.readdirSync(page, { withFileTypes: true }).filter((it) => it.isFile());
  const items = files.map(({ name }) => `- [${name}](${encodeURI(name)})`);
  return [`# ${path.basename(page)}`, ...items].join("\n");
}

/** Adds each file that it links to. */
function render(page: string, files: Set<string>): string {
  const folder = path.dirname(servedAs(page));
  const tokens = markdown.parse(sourceOf(page), {});
  tokens.forEach((token, at) => {
    if (token.type === "heading_open") {
      token.attrSet("id", anchorOf(tokens[at + 1]?.content ?? ""));
    }
    for (const child of token.children ?? []) {
      const attribute = child.type === "image" ? "src" : "href";
      const [target, anchor] = child.attrGet(attribute)?.split("#") ?? [];
      if (target && !target.includes("://")) {
        const file = path.resolve(folder, decodeURI(target));
        files.add(file);
        const link = encodeURI(path.relative(folder, servedAs(file)).replaceAll(path.sep, "/"));
        child.attrSet(attribute, anchor ? `${link}#${anchor}` : link);
      }
    }
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${markdown.utils.escapeHtml(tokens[1]?.content ?? "")}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
${markdown.renderer.render(tokens, markdown.options, {})}`;
}

export function writeManual(root: string, out: string): void {
  const files = new Set([path.join(root, "README.md")]);
  for (const file of files) {
    const served = path.join(out, path.relative(root, servedAs(file)));
    fs.mkdirSync(path.dirname(served), { recursive: true });
    fs.writeFileSync(
      served,
      served.endsWith(".html") ? render(file, files) : fs.readFileSync(file),
    );
  }
}
