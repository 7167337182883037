// The palette's commands: each export is `se-lint.NAME`. The server does the work; these ask and show.

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, type TextEdit } from "vscode-languageclient/node";
import { focusedPlace } from "./focus";
import { plain } from "./plain";

function execute<Result>(client: LanguageClient, command: string, ...args: unknown[]): Promise<Result> {
  return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
}

function uriOf(client: LanguageClient, document: vscode.TextDocument): string {
  return client.code2ProtocolConverter.asUri(document.uri);
}

function counted(count: number, one: string, many = `${one}s`): string {
  return `${count || "no"} ${count === 1 ? one : many}`;
}

async function apply(document: vscode.TextDocument, version: number, edits: vscode.TextEdit[]) {
  if (document.version !== version) {
    throw new Error("the text changed in the meantime, so nothing was replaced.");
  }
  const edit = new vscode.WorkspaceEdit();
  edit.set(document.uri, edits);
  await vscode.workspace.applyEdit(edit);
}

export async function fixAll(client: LanguageClient): Promise<void> {
  const place = await focusedPlace();
  if (place) {
    const count = await execute<number>(client, "se-lint.makeFixes", uriOf(client, place.document));
    vscode.window.setStatusBarMessage(`se-lint made ${counted(count, "fix", "fixes")}`, 5000);
  }
}

export async function normalizeSelection(client: LanguageClient): Promise<void> {
  const place = await focusedPlace();
  if (!place) {
    return;
  }
  const { document, selection } = place;
  const { version } = document;
  const range = selection.isEmpty
    ? document.validateRange(new vscode.Range(0, 0, document.lineCount, 0))
    : selection;
  const changes = await execute<(TextEdit & { isSure: boolean })[]>(
    client,
    "se-lint.findTermChanges",
    uriOf(client, document),
    client.code2ProtocolConverter.asRange(range),
  );
  if (!changes.length) {
    vscode.window.showInformationMessage("se-lint found nothing to normalize here.");
    return;
  }
  const rows = changes.map((change) => {
    const edit = client.protocol2CodeConverter.asTextEdit(change);
    return {
      edit,
      label: plain(`${document.getText(edit.range)} → ${edit.newText}`),
      description: `line ${edit.range.start.line + 1}${change.isSure ? "" : ", may be meant as written"}`,
      detail: plain(preview(document, edit)),
      picked: change.isSure,
    };
  });
  const chosen = await vscode.window.showQuickPick(rows, {
    canPickMany: true,
    title: "Normalize",
    placeHolder: "Tick what should change, then press Enter",
  });
  if (chosen) {
    await apply(
      document,
      version,
      chosen.map((row) => row.edit),
    );
  }
}

const PREVIEW_MARGIN = 30;

/** The words around an edit, as they will read. */
function preview(document: vscode.TextDocument, { range, newText }: vscode.TextEdit): string {
  const before = document.lineAt(range.start).text.slice(0, range.start.character).trimStart();
  const after = document.lineAt(range.end).text.slice(range.end.character);
  const start =
    before.length > PREVIEW_MARGIN ? `…${before.slice(-PREVIEW_MARGIN).replace(/^\S* /, "")}` : before;
  return start + newText + after;
}

export async function readName(client: LanguageClient): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return;
  }
  const reading = await execute<string | null>(
    client,
    "se-lint.describeName",
    uriOf(client, editor.document),
    client.code2ProtocolConverter.asPosition(editor.selection.active),
  );
  vscode.window.showInformationMessage(
    reading
      ? plain(reading.replace("\n", ": "))
      : "Put the cursor on a name with several words or an abbreviation.",
  );
}

interface Entry {
  term: string;
  forms: Record<string, string[]>;
}

export async function lookUp(client: LanguageClient): Promise<void> {
  const place = await focusedPlace();
  const range = place?.selection.isEmpty
    ? place.document.getWordRangeAtPosition(place.selection.start)
    : place?.selection;
  const query = await vscode.window.showInputBox({
    prompt: "A software term, an abbreviation or a misspelling",
    value: range && place?.document.getText(range),
  });
  if (!query) {
    return;
  }
  const uri = place && uriOf(client, place.document);
  const entries = await execute<Entry[]>(client, "se-lint.findTerm", query, uri ?? "");
  if (!entries.length) {
    vscode.window.showInformationMessage(`The thesaurus has no term "${plain(query)}".`);
    return;
  }
  const chosen = await vscode.window.showQuickPick(
    entries.map(({ term, forms }) => ({
      term,
      label: plain(term),
      detail: plain(
        Object.entries(forms)
          .map(([kind, texts]) => `${kind}: ${texts.join(", ")}`)
          .join("  ·  "),
      ),
    })),
    { title: plain(query), placeHolder: "Press Enter to copy the term" },
  );
  if (chosen) {
    await vscode.env.clipboard.writeText(chosen.term);
  }
}

export async function checkWorkspace(client: LanguageClient): Promise<void> {
  const { files, findings } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "se-lint: checking the workspace" },
    () => execute<{ files: number; findings: number }>(client, "se-lint.checkFolders"),
  );
  if (findings) {
    await vscode.commands.executeCommand("workbench.actions.view.problems");
  }
  vscode.window.showInformationMessage(
    `se-lint checked ${counted(files, "file")}: ${counted(findings, "finding")}.`,
  );
}
