import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/** The preview's page. It holds no text of the level: all of that arrives in messages. */
export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <link rel="stylesheet" href="${asset("preview.css")}">
  <title>Level preview</title>
</head>
<body data-mode="select">
  <header>
    <h1 id="title"></h1>
    <span id="about"></span>
    <div id="modes" role="toolbar" aria-label="Tools">
      <button data-mode="select" aria-pressed="true" title="Click a tile to select it in the text">Select</button>
      <button data-mode="paint" class="edits" aria-pressed="false" title="Click or drag to paint; hold Shift to stack">Paint</button>
      <button data-mode="erase" class="edits" aria-pressed="false" title="Click or drag to erase">Erase</button>
      <button data-mode="play" aria-pressed="false" title="Arrow keys move, and Space waits">Play</button>
    </div>
  </header>
  <div id="board" tabindex="0" role="application"
    aria-label="Board. Arrow keys move, Enter uses the tool, Delete erases."></div>
  <p id="notice" role="alert"></p>
  <div id="playing">
    <p id="status" role="status"></p>
    <div role="toolbar" aria-label="Play">
      <button id="restart" title="R">Restart</button>
      <button id="back" title="Z">Undo</button>
      <button id="step" title="N: play the next move of the list">Step</button>
      <button id="solution" title="Step through the stored solution">Load solution</button>
      <button id="save" class="edits" title="Store these moves in the level">Save as solution</button>
      <span class="quiet">Arrows move, Space waits</span>
    </div>
    <p id="tape" aria-label="Moves"></p>
  </div>
  <div id="brushes" class="edits">
    <div id="palette" role="toolbar" aria-label="Palette"></div>
    <input id="brush" value="wall" aria-label="Tile to paint" title="Any cell, such as keke:left or FLAG" spellcheck="false">
  </div>
  <main>
    <section id="review" hidden></section>
    <section><h2>Rules</h2><ul id="rules"></ul></section>
    <section aria-live="polite"><h2 id="address">Tile</h2><div id="facts"></div></section>
    <section id="found"><h2>Findings</h2><ul id="findings"></ul></section>
  </main>
  <script nonce="${nonce}" src="${asset("preview.js")}"></script>
</body>
</html>`;
}
