// The built page, served from a subfolder on loopback, in Chromium; and its core in Node.js.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as http from "node:http";
import type { AddressInfo } from "node:net";
import * as path from "node:path";
import { after, afterEach, before } from "node:test";

import { zipSync } from "fflate";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Page,
} from "playwright-core";

import { onPath, root } from "../../vscode/test/workbench";
import { Core } from "../src/core";
import { ofText } from "../src/files";

export const dist = path.join(root, "editors/web/dist");
export const binary = onPath("babalint");

const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

export async function startCore(): Promise<Core> {
  return Core.start(await WebAssembly.compile(fs.readFileSync(path.join(dist, "babalint.wasm"))));
}

export class Site {
  /** Errors in a page, and requests for anything but the page's own files. */
  readonly faults: string[] = [];

  private constructor(
    readonly url: string,
    private readonly browser: Browser,
    private readonly server: http.Server,
  ) {}

  static async start(
    launch = () => chromium.launch({ executablePath: onPath("chromium") }),
  ): Promise<Site> {
    const server = http.createServer(({ url = "" }, response) => {
      const file = path.join(dist, url.slice(FOLDER.length) || "index.html");
      const isThere = url.startsWith(FOLDER) && fs.existsSync(file);
      response.writeHead(isThere ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "" });
      response.end(isThere ? fs.readFileSync(file) : "");
    });
    await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
    return new Site(url, await launch(), server);
  }

  /** A browser that has never been here. Its tabs share their storage. */
  browserContext(options: BrowserContextOptions = {}): Promise<BrowserContext> {
    return this.browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  }

  /** In a new tab; by default, of a new browser. */
  async visit(url = this.url, context?: BrowserContext): Promise<Page> {
    const page = await (context ?? (await this.browserContext())).newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on(
      "request",
      (it) =>
        /^(data|blob):/.test(it.url()) ||
        it.url().startsWith(this.url) ||
        this.faults.push(it.url()),
    );
    await page.goto(url);
    await page.locator("#board:visible, #library:visible").waitFor();
    return page;
  }

  async closePages(): Promise<void> {
    await Promise.all(this.browser.contexts().map((it) => it.close()));
  }

  async stop(): Promise<void> {
    await this.browser.close();
    this.server.close();
  }
}

/** Starts the site for a file's tests. After each, its pages are closed, and must have had no fault. */
export function serveForTests(started: (site: Site) => void): void {
  let site: Site;
  before(async () => {
    site = await Site.start();
    started(site);
  });
  afterEach(async () => {
    await site.closePages();
    assert.deepEqual(site.faults.splice(0), []);
  });
  after(() => site.stop());
}

export function shows(page: Page, selector: string, hasText: string | RegExp): Promise<void> {
  return page.locator(selector, { hasText }).first().waitFor();
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** The text's lines that are not blank, with one space between cells. */
export async function rows(page: Page): Promise<string[]> {
  const lines = await page.locator(".cm-line").allInnerTexts();
  return lines.map((it) => it.trim().replace(/\s+/g, " ")).filter(Boolean);
}

export async function upload(page: Page, name: string, content: string | Buffer): Promise<void> {
  const file = { name, mimeType: "", buffer: Buffer.from(content) };
  await page.locator('input[aria-label="Open files"]').setInputFiles(file);
}

/** The middle of a cell of the board. */
export async function cell(
  page: Page,
  column: number,
  row: number,
  columns: number,
): Promise<[number, number]> {
  const box = await page.locator("#board .ground").boundingBox();
  if (!box) throw new Error("the board is not shown");
  const side = box.width / columns;
  return [box.x + (column + 0.5) * side, box.y + (row + 0.5) * side];
}

/** Presses a button of a project's bar. */
export function project(page: Page, name: string, action: string): Promise<void> {
  const bar = page.getByRole("toolbar", { name, exact: true });
  return bar.getByRole("button", { name: action }).click();
}

/** The file that an action downloads. */
export async function downloaded(page: Page, action: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return fs.readFileSync(await download.path());
}

export function uploadZip(
  page: Page,
  name: string,
  files: Record<string, string | Uint8Array>,
): Promise<void> {
  const entries = Object.entries(files).map(([path, it]) => [path, Buffer.from(it)] as const);
  return upload(page, name, Buffer.from(zipSync(Object.fromEntries(entries))));
}

/** The `.l` and the `.ld` of a level. */
export async function gameFiles(stem: string, text: string): Promise<Record<string, Buffer>> {
  const core = await startCore();
  core.put("a.baba", ofText(`dialect: game\n${text}`));
  const files = core.ask("convert", { path: "a.baba", level: 0 }, { to: "game" })?.files ?? [];
  return Object.fromEntries(
    files.map((it) => [`${stem}.${it.extension}`, Buffer.from(it.base64, "base64")]),
  );
}
