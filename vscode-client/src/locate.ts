// Finds the server. Nothing here imports `vscode`, so plain Node can test it.

import { accessSync, constants, lstatSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const WINDOWS = process.platform === "win32";

export interface Surroundings {
  /** The `se-lint.path` setting. In Restricted Mode, VS Code gives only the user's own value. */
  setting: string;
  trusted: boolean;
  workspaceFolders: string[];
  /** The interpreter that the Python extension has selected. */
  interpreter: string | undefined;
  searchPath: string;
}

export function programIn(folder: string, name: string): string {
  return path.join(folder, WINDOWS ? `${name}.exe` : name);
}

export function scriptsFolder(environment: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin");
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    // The Microsoft Store's Python is an alias, which `stat` cannot follow.
    return WINDOWS ? !lstatSync(file).isDirectory() : statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The folders that may hold the server or a Python, the best first. */
export function programFolders(around: Surroundings): string[] {
  const folders: string[] = [];
  if (around.trusted) {
    if (around.interpreter) {
      const home = path.dirname(around.interpreter);
      // On Windows, a conda or system Python keeps its scripts one folder down.
      folders.push(home, scriptsFolder(home));
    }
    for (const folder of around.workspaceFolders) {
      folders.push(scriptsFolder(path.join(folder, ".venv")), scriptsFolder(path.join(folder, "venv")));
    }
  }
  // A relative entry of PATH could name a folder of the workspace.
  return [...folders, ...around.searchPath.split(path.delimiter)].filter((folder) => path.isAbsolute(folder));
}

/** The server's path. A setting that leads nowhere is an error, and no reason to run another server. */
export function findServer(around: Surroundings): string | undefined {
  const setting = around.setting.replace(/^~(?=[/\\])/, homedir).replace(/^\$\{workspaceFolder\}/, ".");
  const candidates = path.isAbsolute(setting)
    ? [setting]
    : programFolders(around).map((folder) => programIn(folder, setting || "se-lsp"));
  const [firstFolder] = around.workspaceFolders;
  if (setting && around.trusted && firstFolder) {
    candidates.unshift(path.resolve(firstFolder, setting));
  }
  const found = candidates.find(isExecutable);
  if (setting && !found) {
    throw new Error(`the setting se-lint.path names no program: ${around.setting}`);
  }
  return found;
}
