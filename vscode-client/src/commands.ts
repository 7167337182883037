// The palette's commands: each export is `se-lint.NAME`. The server does the work; these ask and show.

import * as vscode from "vscode";
import {
  type CodeAction,
  CodeActionRequest,
  ExecuteCommandRequest,
  type LanguageClient,
} from "vscode-languageclient/node";
import { plain } from "./plain";

function execute<Result>(client: LanguageClient, command: string, ...args: unknown[]): Promise<Result> {
  return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
}

/** The edits of the server's code action of this kind. */
async function editsOf(
  client: LanguageClient,
  kind: string,
  document: vscode.TextDocument,
  range: vscode.Range,
): Promise<vscode.TextEdit[]> {
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: client.code2ProtocolConverter.asRange(range),
    context: { diagnostics: [], only: [kind] },
  });
  const edit = (actions as CodeAction[] | null)?.[0]?.edit;
  return (await client.protocol2CodeConverter.asWorkspaceEdit(edit))?.get(document.uri) ?? [];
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
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return;
  }
  const { document, selection } = editor;
  const { version } = document;
  const edits = await editsOf(client, "source.fixAll.se-lint", document, selection);
  await apply(document, version, edits);
  vscode.window.setStatusBarMessage(`se-lint: safe fixes made: ${edits.length}`, 5000);
}

export async function normalizeSelection(client: LanguageClient): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return;
  }
  const { document, selection } = editor;
  const { version } = document;
  const range = selection.isEmpty
    ? document.validateRange(new vscode.Range(0, 0, document.lineCount, 0))
    : selection;
  const edits = await editsOf(client, "refactor.rewrite.normalize", document, range);
  if (!edits.length) {
    vscode.window.showInformationMessage("se-lint found nothing to normalize here.");
    return;
  }
  const chosen = await vscode.window.showQuickPick(
    edits.map((edit) => ({
      edit,
      label: plain(`${document.getText(edit.range)} → ${edit.newText}`),
      description: `line ${edit.range.start.line + 1}`,
      detail: plain(document.lineAt(edit.range.start).text.trim()),
      picked: true,
    })),
    { canPickMany: true, title: "Normalize", placeHolder: "Untick what should stay, then press Enter" },
  );
  if (chosen) {
    await apply(
      document,
      version,
      chosen.map((item) => item.edit),
    );
  }
}

interface Entry {
  term: string;
  forms: Record<string, string[]>;
}

export async function lookUp(client: LanguageClient): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const range = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.active)
    : editor?.selection;
  const query = await vscode.window.showInputBox({
    prompt: "A software term, an abbreviation or a misspelling",
    value: range && editor?.document.getText(range),
  });
  if (!query) {
    return;
  }
  const uri = editor && client.code2ProtocolConverter.asUri(editor.document.uri);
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
  vscode.window.showInformationMessage(`se-lint: files checked: ${files}; findings: ${findings}.`);
}
