// The real workbench, as code-server serves it, with the built .vsix installed, in Chromium.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { type Browser, chromium, type FrameLocator, type Page } from "playwright-core";

export const root = path.resolve(__dirname, "../../..");

export function onPath(name: string): string {
  const found = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((it) => path.join(it, name))
    .find(fs.existsSync);
  if (!found) {
    throw new Error(`${name} is not on PATH; .ci/install installs it`);
  }
  return found;
}

/** Waits until the check stops throwing. */
export async function eventually(check: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 30_000; ; await sleep(100)) {
    try {
      return void (await check());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Workbench {
  private constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly url: URL,
    private readonly browser: Browser,
    private readonly server: ChildProcess,
  ) {}

  static async start(
    files: Record<string, string | Buffer>,
    settings: object = {},
  ): Promise<Workbench> {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
    const [folder, user] = [path.join(home, "levels"), path.join(home, "user")];
    fs.mkdirSync(folder);
    fs.mkdirSync(path.join(user, "User"), { recursive: true });
    Object.entries(files).forEach(([name, content]) =>
      fs.writeFileSync(path.join(folder, name), content),
    );
    const quiet = {
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "chat.disableAIFeatures": true,
      "files.autoSave": "off",
      "window.dialogStyle": "custom",
    };
    fs.writeFileSync(
      path.join(user, "User/settings.json"),
      JSON.stringify({ ...quiet, ...settings }),
    );

    const program = onPath("code-server");
    // Its wrapper takes node from PATH, and needs its own.
    const PATH = path.dirname(program) + path.delimiter + process.env.PATH;
    const env = {
      ...process.env,
      PATH,
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: home,
      XDG_DATA_HOME: home,
      XDG_CACHE_HOME: home,
    };
    const folders = ["--user-data-dir", user, "--extensions-dir", path.join(home, "extensions")];
    execFileSync(program, [...folders, "--install-extension", path.join(root, "babalint.vsix")], {
      env,
    });
    const flags = [
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-workspace-trust",
      "--disable-proxy",
    ];
    const server = spawn(
      program,
      [...folders, ...flags, "--bind-addr", "127.0.0.1:0", "--auth", "none"],
      { env, detached: true },
    );
    process.on("exit", () => stopGroup(server));
    let output = "";
    server.stdout.on("data", (chunk) => (output += chunk));
    server.stderr.resume();
    const address = () => new URL(/listening on (http:\S+)/.exec(output)?.[1] ?? output);
    await eventually(address);

    const browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: ["--disable-quic"],
    });
    const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
    page.setDefaultTimeout(20_000);
    return new Workbench(page, folder, address(), browser, server);
  }

  /** Loads the workbench with this file open. */
  async load(name: string): Promise<void> {
    const payload = JSON.stringify([
      ["openFile", `vscode-remote://${this.url.host}${path.join(this.folder, name)}`],
    ]);
    await this.page.goto(
      `${this.url.origin}/?${new URLSearchParams({ folder: this.folder, payload })}`,
    );
    await this.page.locator(".monaco-editor .view-line").first().waitFor({ timeout: 90_000 });
  }

  /** Loads the workbench in a subfolder, with no file open. */
  async loadFolder(name: string): Promise<void> {
    const folder = path.join(this.folder, name);
    await this.page.goto(`${this.url.origin}/?${new URLSearchParams({ folder })}`);
    await this.page.locator(".explorer-item").first().waitFor({ timeout: 90_000 });
  }

  /** Picks from the quick input: a file's name, or `>` and a command's title. */
  async pick(text: string, label = text.replace(/^>/, "")): Promise<void> {
    const input = this.page.locator(".quick-input-box input");
    // NAME.ld may be listed before NAME.l.
    const hasText = new RegExp(`${label}\\b`);
    const row = this.page.locator(".quick-input-list .label-name", { hasText }).first();
    // A board that has just loaded takes the focus, which closes the quick input.
    await eventually(async () => {
      if (!(await input.isVisible())) {
        await this.page.locator(".command-center-center").click();
      }
      await input.fill(text, { timeout: 5000 });
      await row.click({ timeout: 10_000 });
    });
  }

  async open(name: string): Promise<void> {
    await this.page.locator(".editor-group-container .tab").first().click();
    await this.pick(name);
    await this.page.locator(".tab.active", { hasText: name }).first().waitFor();
  }

  get preview(): FrameLocator {
    return this.page
      .locator("iframe.webview.ready")
      .filter({ visible: true })
      .first()
      .contentFrame()
      .frameLocator("#active-frame");
  }

  /** The middle of a cell of the preview's board, in the page. */
  async cell(column: number, row: number, columns: number): Promise<[number, number]> {
    const box = await this.preview.locator("#board .ground").boundingBox();
    if (!box) throw new Error("the board is not shown");
    const side = box.width / columns;
    return [box.x + (column + 0.5) * side, box.y + (row + 0.5) * side];
  }

  /** The visible lines of the editor. */
  async text(): Promise<string> {
    const lines = await this.page.locator(".editor-instance .view-line").all();
    const placed = await Promise.all(
      lines.map(async (it) => ({
        y: (await it.boundingBox())?.y ?? 0,
        text: await it.innerText(),
      })),
    );
    return placed
      .sort((a, b) => a.y - b.y)
      .map((it) => it.text.replaceAll("\u00a0", " "))
      .join("\n");
  }

  /** The id of the babalint process that this workbench has started. */
  languageServer(): number {
    const listed = execFileSync("ps", ["-A", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
    const mine = (it: string) =>
      it.includes(path.dirname(this.folder)) && it.endsWith("babalint server");
    const id = parseInt(listed.find(mine) ?? "");
    if (!id) throw new Error("the server is not running");
    return id;
  }

  async stop(): Promise<void> {
    await this.browser.close();
    stopGroup(this.server);
    fs.rmSync(path.dirname(this.folder), { recursive: true, force: true, maxRetries: 5 });
  }
}

const stopped = new WeakSet<ChildProcess>();

function stopGroup(server: ChildProcess): void {
  if (server.pid && server.exitCode === null && !stopped.has(server)) {
    stopped.add(server);
    process.kill(-server.pid, "SIGKILL");
  }
}
