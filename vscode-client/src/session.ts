// Starts, stops and restarts the language client.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";
import { plain } from "./plain";
import { installedServer, offerInstall } from "./setup";
import type { Status } from "./status";

const DOCUMENTS = [
  { scheme: "file" },
  { scheme: "untitled" },
  { scheme: "vscode-notebook-cell" },
  { language: "scminput" },
];

function serverSettings() {
  const settings = vscode.workspace.getConfiguration("se-lint");
  return {
    hover: settings.get("hover"),
    completion: settings.get("completion"),
    maxSeverity: settings.get("maxSeverity"),
    // VS Code pulls only for open tabs, which leaves out the commit box and Check Workspace.
    pushDiagnostics: true,
  };
}

export class Session {
  private client: LanguageClient | undefined;
  /** Starts and stops run one after another, or two servers could end up running. */
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly status: Status,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  async running(): Promise<LanguageClient> {
    await this.queue;
    if (!this.client?.isRunning()) {
      throw new Error('the server is not running. Run "se-lint: Restart Server".');
    }
    return this.client;
  }

  restart(): Promise<void> {
    this.stop();
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.isRunning()) {
        await client.dispose();
      }
    });
  }

  async sendSettings(): Promise<void> {
    await this.queue;
    if (this.client?.isRunning()) {
      const settings = { "se-lint": serverSettings() };
      await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
    }
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: Error) => {
      this.status.set("stopped");
      showError(error);
    });
    return this.queue;
  }

  private async start(): Promise<void> {
    if (!vscode.workspace.getConfiguration("se-lint").get("enable")) {
      this.status.set("off");
      return;
    }
    this.status.set("starting");
    const command = await installedServer(this.context);
    if (!command) {
      this.status.set("stopped");
      // Not awaited: a notification may go unanswered for good.
      this.install().catch(showError);
      return;
    }
    this.log.info(`Starting ${command}`);
    // Version managers' shims and Python itself take orders from the working directory.
    const cwd = vscode.workspace.isTrusted ? undefined : homedir();
    this.client = new LanguageClient(
      "se-lint",
      { command, options: { cwd } },
      { documentSelector: DOCUMENTS, initializationOptions: serverSettings, outputChannel: this.log },
    );
    this.client.onDidChangeState(({ newState }) => {
      this.status.set(
        newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped",
      );
    });
    await this.client.start();
  }

  private async install(): Promise<void> {
    if (await offerInstall(this.context, this.log)) {
      await this.restart();
    }
  }
}

export function showError(error: Error): void {
  vscode.window.showErrorMessage(`se-lint: ${plain(error.message)}`);
}
