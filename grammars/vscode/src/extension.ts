// Starts `trigc lsp`. Everything else is the server's work or the grammars'.

import { existsSync } from "node:fs";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const DIALECTS = ["rts", "dg", "airstrike", "armagetron", "ini"];

/** Files that count in a project, but whose language belongs to another extension or to none. */
const OTHER_FILES = ["**/trigc.toml", "**/index", "**/*.{ini,scr,ddf,ldf,mob,obj,wld,zon}"];

/** A package for one system has the server inside. Any other looks on the PATH. */
let usualCommand = "trigc";
let client: LanguageClient | undefined;
let lastRestart: Promise<void> = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const name = process.platform === "win32" ? "trigc.exe" : "trigc";
  const bundled = context.asAbsolutePath(`dist/server/${name}`);
  if (existsSync(bundled)) {
    usualCommand = bundled;
  }
  context.subscriptions.push(
    commands.registerCommand("trigc.restart", restart),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("trigc") && restart(),
    ),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

/** Waits its turn, so that two quick changes of a setting do not leave two servers. */
function restart(): Promise<void> {
  lastRestart = lastRestart.then(deactivate).then(start, start);
  return lastRestart;
}

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("trigc");
  const command = settings.get<string>("path") || usualCommand;
  const args = settings.get<boolean>("notes") ? ["lsp", "--notes"] : ["lsp"];
  const documentSelector = [
    ...DIALECTS.flatMap((dialect) =>
      ["file", "untitled"].map((scheme) => ({ scheme, language: `trigc-${dialect}` })),
    ),
    ...OTHER_FILES.map((pattern) => ({ scheme: "file", pattern })),
  ];
  client = new LanguageClient("trigc", "trigc", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Cannot run ${command}. Install trigc, or set trigc.path.`);
  }
}
