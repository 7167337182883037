// The extension's own Python environment, made from the wheel that it carries.

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import { isExecutable, programIn, scriptsFolder } from "./locate";

/** Version managers' shims take orders from the working directory, which may be an untrusted one. */
function run(program: string, args: string[]): Promise<unknown> {
  return promisify(execFile)(program, args, { cwd: homedir() });
}

const PYTHON_NAMES = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];

/** The first Python in these folders that is new enough, and that can make an environment with pip. */
export async function findPython(folders: string[]): Promise<string | undefined> {
  const candidates = PYTHON_NAMES.flatMap((name) => folders.map((folder) => programIn(folder, name)));
  for (const python of candidates.filter(isExecutable)) {
    try {
      await run(python, ["-I", "-c", "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))"]);
      return python;
    } catch {
      // Too old, Debian's without python3-venv, or a stub that only advertises an app store.
    }
  }
  return undefined;
}

export class OwnEnvironment {
  private readonly folder: string;
  private readonly wheel: string;
  /** Written last and named after the wheel, so that a broken or outdated install counts as none. */
  private readonly stamp: string;

  constructor(storageFolder: string, wheelFolder: string) {
    const wheel = readdirSync(wheelFolder).find((name) => name.endsWith(".whl"));
    if (!wheel) {
      throw new Error(`there is no wheel in ${wheelFolder}`);
    }
    this.folder = path.join(storageFolder, "server");
    this.wheel = path.join(wheelFolder, wheel);
    this.stamp = path.join(this.folder, `${wheel}.${statSync(this.wheel).size}.installed`);
  }

  get server(): string | undefined {
    const server = this.program("se-lsp");
    // The link to Python breaks when the Python that made the environment is removed.
    return existsSync(this.stamp) && isExecutable(this.program("python")) ? server : undefined;
  }

  async install(python: string): Promise<void> {
    mkdirSync(this.folder, { recursive: true });
    await run(python, ["-I", "-m", "venv", "--clear", this.folder]);
    await run(this.program("python"), ["-I", "-m", "pip", "install", "--no-input", "--quiet", this.wheel]);
    writeFileSync(this.stamp, "");
  }

  private program(name: string): string {
    return programIn(scriptsFolder(this.folder), name);
  }
}
