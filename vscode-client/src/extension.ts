import * as vscode from "vscode";
import * as commands from "./commands";
import { isEnabled, offerToEnable, Session, showError } from "./session";
import { pythonApi } from "./setup";
import { Status } from "./status";

let current: Session | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("se-lint", { log: true });
  const status = new Status();
  const session = new Session(context, status, log);
  current = session;
  const restart = () => session.restart();

  context.subscriptions.push(
    log,
    status,
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`se-lint.${name}`, () =>
        session
          .running()
          .then((client) => client && command(client))
          .catch(showError),
      ),
    ),
    vscode.commands.registerCommand("se-lint.restart", () => (isEnabled() ? restart() : offerToEnable())),
    vscode.commands.registerCommand("se-lint.showLog", () => log.show()),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("se-lint.path") || change.affectsConfiguration("se-lint.enable")) {
        restart();
      } else if (change.affectsConfiguration("se-lint")) {
        session.sendSettings();
      }
    }),
  );
  pythonApi().then((python) =>
    python?.environments.onDidChangeActiveEnvironmentPath(restart, undefined, context.subscriptions),
  );
  restart();
}

export function deactivate(): Promise<void> | undefined {
  return current?.stop();
}
