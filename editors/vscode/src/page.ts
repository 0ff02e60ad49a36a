import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/** The preview's page. It holds no text of the level: all of that arrives in messages. */
export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <link rel="stylesheet" href="${asset("preview.css")}">
  <title>Level preview</title>
</head>
<body>
<script nonce="${nonce}" src="${asset("preview.js")}"></script>
</body>
</html>`;
}
