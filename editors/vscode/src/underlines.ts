import * as vscode from "vscode";

import type { Range } from "../../board/generated";

const COLOURS = ["editorError", "editorWarning", "editorInfo"];

/** A diagnostic has one range, so this underlines the further words of a sentence that reads down. */
export class Underlines {
  private readonly found = new Map<string, readonly vscode.Diagnostic[]>();
  private readonly kinds = COLOURS.map((colour) =>
    vscode.window.createTextEditorDecorationType({
      textDecoration: `underline wavy var(--vscode-${colour}-foreground)`,
    }),
  );
  private readonly listener = vscode.window.onDidChangeVisibleTextEditors(() => this.draw());

  dispose(): void {
    [this.listener, ...this.kinds].forEach((it) => void it.dispose());
  }

  set(uri: vscode.Uri, diagnostics: readonly vscode.Diagnostic[]): void {
    this.found.set(
      uri.toString(),
      diagnostics.filter((it) => further(it).length > 0),
    );
    this.draw();
  }

  private draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const diagnostics = this.found.get(editor.document.uri.toString()) ?? [];
      this.kinds.forEach((kind, severity) =>
        editor.setDecorations(
          kind,
          diagnostics.filter((it) => Number(it.severity) === severity).flatMap(further),
        ),
      );
    }
  }
}

function further(diagnostic: vscode.Diagnostic & { data?: { further?: Range[] } }): vscode.Range[] {
  return (diagnostic.data?.further ?? []).map(
    ({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character),
  );
}
