// Colours for the editor. They only help the eye; all that a script means comes from the compiler.

import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";

type Token = "comment" | "string" | "number" | "variableName" | "heading" | "keyword";

interface Colouring {
  /** Tried at a line's first word. */
  first: Partial<Record<Token, RegExp>>;
  anywhere: Partial<Record<Token, RegExp>>;
}

const STRING = /^"(?:[^"\\]|\\.)*"?/;
const NUMBER = /^-?\d+(?:\.\d+)?\b/;

const COLOURINGS: Record<string, Colouring> = {
  rts: { first: { keyword: /^#?\w+/ }, anywhere: { comment: /^(?:\/\/|;).*/, string: STRING } },
  dg: {
    first: { comment: /^\*.*/, heading: /^#\d+.*/, keyword: /^[a-z]+\b(?!.*~$)/ },
    anywhere: { variableName: /^%[^%\s]+%/ },
  },
  ini: { first: { heading: /^\[.*?\]/, keyword: /^[^=;]+(?==)/ }, anywhere: { comment: /^;.*/ } },
  armagetron: {
    first: {},
    anywhere: { comment: /^<!--.*?(?:-->|$)/, keyword: /^<[/?!]?\w+/, string: STRING },
  },
  airstrike: { first: { keyword: /^\w+/ }, anywhere: { comment: /^#.*/, string: STRING } },
};
const SCENARIO: Colouring = {
  first: { keyword: /^\w+/ },
  anywhere: { comment: /^#.*/, string: STRING, keyword: /^expect\b/ },
};

const classes = tagHighlighter(
  (["comment", "string", "number", "variableName", "heading", "keyword"] as const).map((token) => ({
    tag: tags[token],
    class: `token-${token}`,
  })),
);

/** What is of no dialect is coloured as a scenario, which suits a configuration too. */
export function colours(dialect: string | null) {
  const { first, anywhere } = COLOURINGS[dialect ?? ""] ?? SCENARIO;
  const elsewhere = Object.entries({ ...anywhere, number: NUMBER });
  const atStart = [...Object.entries(first), ...elsewhere];
  const language = StreamLanguage.define<{ isFirst: boolean }>({
    startState: () => ({ isFirst: true }),
    token(stream, state) {
      state.isFirst ||= stream.sol();
      if (stream.eatSpace()) return null;
      const found = (state.isFirst ? atStart : elsewhere).find(([, pattern]) =>
        stream.match(pattern),
      );
      state.isFirst = false;
      if (!found && !stream.eatWhile(/\w/)) stream.next();
      return found?.[0] ?? null;
    },
  });
  return [language, syntaxHighlighting(classes)];
}
