// Gets a server to run: one that is there already, or one that the user agrees to install.

import * as vscode from "vscode";
import { findPython, OwnEnvironment } from "./install";
import { findServer, programFolders, type Surroundings } from "./locate";
import { plain } from "./plain";

/** The part of the Python extension's interface that we use. */
interface PythonApi {
  environments: {
    getActiveEnvironmentPath(): { path: string };
    resolveEnvironment(environment: {
      path: string;
    }): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
    onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
  };
}

export async function pythonApi(): Promise<PythonApi | undefined> {
  try {
    return await vscode.extensions.getExtension<PythonApi>("ms-python.python")?.activate();
  } catch {
    // Another extension's failure must not stop the search.
    return undefined;
  }
}

async function surroundings(): Promise<Surroundings> {
  const trusted = vscode.workspace.isTrusted;
  const environments = trusted ? (await pythonApi())?.environments : undefined;
  const selected = await environments?.resolveEnvironment(environments.getActiveEnvironmentPath());
  return {
    setting: vscode.workspace.getConfiguration("se-lint").get("path", "").trim(),
    trusted,
    workspaceFolders: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    interpreter: selected?.executable.uri?.fsPath,
    searchPath: process.env.PATH ?? "",
  };
}

function ownEnvironment(context: vscode.ExtensionContext): OwnEnvironment {
  return new OwnEnvironment(context.globalStorageUri.fsPath, context.asAbsolutePath("dist"));
}

export async function installedServer(context: vscode.ExtensionContext): Promise<string | undefined> {
  return findServer(await surroundings()) ?? ownEnvironment(context).server;
}

/** Resolves to whether there is now a server to start. */
export async function offerInstall(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<boolean> {
  const python = await findPython(programFolders(await surroundings()));
  if (!python) {
    const choice = await vscode.window.showErrorMessage(
      "se-lint needs Python 3.11 or newer, and found none. Install it from python.org or with your " +
        "package manager (python3-venv on Debian and Ubuntu), then try again. If se-lsp is installed " +
        "already, give its path in the setting se-lint.path.",
      "Try Again",
    );
    return choice !== undefined;
  }
  const choice = await vscode.window.showInformationMessage(
    "se-lint found no server. Install the one that comes with this extension? " +
      "It gets a Python environment of its own, and pip downloads its dependencies.",
    "Install",
    "Not Now",
  );
  if (choice !== "Install") {
    return false;
  }
  try {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Installing the se-lint server" },
      () => ownEnvironment(context).install(python),
    );
    return true;
  } catch (error) {
    // venv explains itself on standard output, which the error's message leaves out.
    const { message, stdout = "" } = error as Error & { stdout?: string };
    log.error(`${message}\n${stdout}`);
    const show = await vscode.window.showErrorMessage(
      `se-lint could not install its server: ${plain(message.trim().split("\n").at(-1) ?? "")}`,
      "Show Log",
    );
    if (show) {
      log.show();
    }
    return false;
  }
}
