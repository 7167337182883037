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
    hoverNames: settings.get("hoverNames"),
    completion: settings.get("completion"),
    maxSeverity: settings.get("maxSeverity"),
    // VS Code pulls only for open tabs, which leaves out the commit box and Check Workspace.
    pushDiagnostics: true,
  };
}

export function isEnabled(): boolean {
  return vscode.workspace.getConfiguration("se-lint").get("enable", true);
}

export function offerToEnable(): void {
  const settings = vscode.workspace.getConfiguration("se-lint");
  const isOffForUser = settings.inspect("enable")?.workspaceValue === undefined;
  offer("se-lint is turned off by the setting se-lint.enable.", "Turn It On", () =>
    settings.update("enable", true, isOffForUser),
  );
}

/** Not to be awaited: a notification may go unanswered for good. */
function offer(message: string, button: string, remedy: () => Thenable<void>): void {
  vscode.window
    .showInformationMessage(message, button)
    .then((choice) => (choice ? remedy() : undefined))
    .then(undefined, showError);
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

  /** For a command. If there is no server, it says why and offers the remedy. */
  async running(): Promise<LanguageClient | undefined> {
    await this.queue;
    if (this.client?.state === State.Starting) {
      // The client is starting a crashed server again.
      await this.client.start();
    }
    if (this.client?.isRunning()) {
      return this.client;
    }
    if (isEnabled()) {
      offer("The se-lint server is not running.", "Start It", () => this.restart());
    } else {
      offerToEnable();
    }
    return undefined;
  }

  restart(): Promise<void> {
    this.stop();
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.state === State.Starting) {
        // A crashed server is being started again, and would go on running beside the next.
        await client.start().catch(() => undefined);
      }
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
    if (!isEnabled()) {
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
