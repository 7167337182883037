import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { findPython } from "../src/install";
import { findServer, programIn, type Surroundings } from "../src/locate";

const root = mkdtempSync(path.join(tmpdir(), "se-lint-"));
after(() => rmSync(root, { recursive: true }));

function program(folder: string, name = "se-lsp", status = 0): string {
  const file = programIn(path.join(root, folder), name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\nexit ${status}\n`, { mode: 0o755 });
  return file;
}

const onPath = program("path");
const selected = program("selected/bin");
const inVenv = program("workspace/.venv/bin");
const inWorkspace = program("workspace/tools");
const around: Surroundings = {
  setting: "",
  trusted: true,
  workspaceFolders: [path.join(root, "workspace")],
  interpreter: path.join(root, "selected/bin/python"),
  searchPath: path.dirname(onPath),
};

test("the setting comes first, then the Python environment, then PATH", () => {
  assert.equal(findServer({ ...around, setting: onPath }), onPath);
  assert.equal(findServer({ ...around, setting: "tools/se-lsp" }), inWorkspace);
  assert.equal(findServer({ ...around, setting: `\${workspaceFolder}/tools/se-lsp` }), inWorkspace);
  assert.equal(findServer(around), selected);
  assert.equal(findServer({ ...around, interpreter: undefined }), inVenv);
  assert.equal(findServer({ ...around, interpreter: undefined, workspaceFolders: [] }), onPath);
});

test("a setting that leads nowhere is an error", () => {
  assert.throws(() => findServer({ ...around, setting: "/no/se-lsp" }), /se-lint.path.*\/no\/se-lsp/);
});

test("an untrusted workspace cannot supply the server", () => {
  const untrusted = { ...around, trusted: false };
  assert.equal(findServer(untrusted), onPath);
  assert.throws(() => findServer({ ...untrusted, setting: "tools/se-lsp" }));
  const relative = path.relative(process.cwd(), path.dirname(inWorkspace));
  assert.equal(findServer({ ...untrusted, searchPath: relative }), undefined);
});

test("a Python that is too old is passed over", async () => {
  const old = path.dirname(program("old", "python3", 1));
  const recent = program("recent", "python3.12");
  assert.equal(await findPython([old]), undefined);
  assert.equal(await findPython([old, path.dirname(recent)]), recent);
});
