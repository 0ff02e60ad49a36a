// Drives Helix in tmux, with the shipped set-up. Needs babalint, hx and tmux on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { test } from "node:test";

import { eventually } from "../vscode/test/workbench";

test("Helix shows a diagnostic and a hover", async (context) => {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "babalint-"));
  fs.cpSync(path.join(__dirname, "languages.toml"), path.join(home, "helix/languages.toml"));
  fs.writeFileSync(path.join(home, "a.baba"), "YOU IS BABA\nkeke . WIN\nKEKE IS YOU\n");
  const env = { ...process.env, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-S", path.join(home, "tmux"), ...args], {
      cwd: home,
      env,
      encoding: "utf8",
    });
  tmux("new-session", "-d", "-x", "160", "-y", "30", "hx a.baba");
  context.after(() => {
    tmux("kill-server");
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  await eventually(() => assert.match(tmux("capture-pane", "-p"), /YOU IS BABA is broken/));
  tmux("send-keys", "j", "Space", "k");
  await eventually(() => assert.match(tmux("capture-pane", "-p"), /YOU: from KEKE IS YOU/));
});
