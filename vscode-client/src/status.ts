// The status bar item: whether the server runs, and how many findings the active file has.

import * as vscode from "vscode";

export type ServerState = "off" | "starting" | "running" | "stopped";

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("se-lint", vscode.StatusBarAlignment.Right);
  private readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor(() => this.draw()),
    vscode.languages.onDidChangeDiagnostics(() => this.draw()),
  ];
  private state: ServerState = "off";

  constructor() {
    this.item.name = "se-lint";
  }

  set(state: ServerState): void {
    this.state = state;
    this.draw();
  }

  private draw(): void {
    switch (this.state) {
      case "off":
        this.item.hide();
        break;
      case "starting":
        this.show("$(loading~spin) se-lint", "The server is starting", "se-lint.showLog");
        break;
      case "stopped":
        this.show("$(warning) se-lint", "The server is not running. Click to start it.", "se-lint.restart");
        break;
      case "running": {
        const uri = vscode.window.activeTextEditor?.document.uri;
        const all = uri ? vscode.languages.getDiagnostics(uri) : [];
        const count = all.filter((diagnostic) => diagnostic.source === "se-lint").length;
        const text = count ? `se-lint: ${count}` : "$(check) se-lint";
        this.show(text, `Findings in this file: ${count}`, "workbench.actions.view.problems");
      }
    }
  }

  private show(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { text, tooltip, command }).show();
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }
}
