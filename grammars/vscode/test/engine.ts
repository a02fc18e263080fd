// Highlights text with the engine that VS Code uses, from the grammars that the manifest names.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import manifest from "../package.json";

export interface Token {
  line: number;
  text: string;
  /** The innermost scope without its language, or "" if it has none. */
  scope: string;
}

const wasm = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new Registry({
  onigLib: loadWASM(wasm).then(() => ({
    createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
    createOnigString: (text: string) => new OnigString(text),
  })),
  loadGrammar: async (scopeName: string) => {
    const entry = manifest.contributes.grammars.find((it) => it.scopeName === scopeName);
    const path = entry && join(__dirname, "..", entry.path);
    return path ? parseRawGrammar(readFileSync(path, "utf8"), path) : null;
  },
});

/** The tokens that are not blank. */
export async function highlight(language: string, text: string): Promise<Token[]> {
  const grammar = await registry.loadGrammar(`source.trigc.${language}`);
  if (!grammar) {
    throw new Error(`no grammar for ${language}`);
  }
  let state = INITIAL;
  return text.split(/\r?\n/).flatMap((source, index) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(source, state);
    state = ruleStack;
    const described = tokens.map(({ startIndex, endIndex, scopes }) => ({
      line: index + 1,
      text: source.slice(startIndex, endIndex).trim(),
      scope: scopes.slice(1).at(-1)?.replace(`.${language}`, "") ?? "",
    }));
    return described.filter((token) => token.text !== "");
  });
}
