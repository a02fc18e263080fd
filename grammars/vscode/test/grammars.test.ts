import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import manifest from "../package.json";
import { highlight } from "./engine";

const CORPUS = join(__dirname, "../../../corpus");

/** For each language: a sample with unfinished lines in it, and the scope of some of its tokens. */
const SAMPLES: Record<string, [string, Record<string, string>]> = {
  rts: [
    String.raw`#define DOOR 7
Radius_Trigger 0 -1.5 64 // here
  NAME vault
  TIP "a ; b\n" 35T
  TIP "unclosed
  SPAWN_THING IMP \
    SHADE ANGLE=90; why
  WAIT 2`,
    {
      DOOR: "entity.name.constant",
      Radius_Trigger: "storage.type",
      "-1.5": "constant.numeric",
      "// here": "comment.line",
      vault: "entity.name.function",
      "a ; b": "string.quoted.double",
      "\\n": "constant.character.escape",
      "35T": "constant.numeric",
      SPAWN_THING: "support.function",
      SHADE: "variable.other",
      ANGLE: "variable.parameter",
      "; why": "comment.line",
      WAIT: "keyword.control",
    },
  ],
  dg: [
    `#100
if only~
0 gq 100
set phrase~
* a remark
if %actor.has_item(%key%)% >= 3
  %echo% 50%% off, end of @Rsale %unclosed
  eval total 1 + 2
done~
#101
Second title~
2 c 100
~
wait 1 s
~
$~`,
    {
      "#100": "entity.name.function",
      "if only": "string.unquoted.title",
      gq: "storage.type",
      "set phrase": "string.unquoted.arguments",
      "* a remark": "comment.line",
      if: "keyword.control",
      actor: "variable.other",
      has_item: "variable.other.property",
      key: "variable.other",
      ">=": "keyword.operator",
      "%echo%": "support.function",
      "%%": "constant.character.escape",
      end: "string.unquoted",
      "@R": "constant.character.escape",
      total: "variable.other.assignment",
      done: "keyword.control",
      "Second title": "string.unquoted.title",
      wait: "keyword.control",
      "$~": "punctuation.terminator",
    },
  ],
  airstrike: [
    `level_name "unclosed
generator singleshot puff 0 -2.5 0 gentag=smoke # why
trigger a#b,level-done timer 3 "msg=No # remark"`,
    {
      level_name: "support.function",
      singleshot: "storage.modifier",
      "-2.5": "constant.numeric",
      smoke: "entity.name.function",
      "# why": "comment.line",
      "a#b": "variable.other",
      "level-done": "constant.language",
      timer: "keyword.control",
      msg: "variable.parameter",
    },
  ],
  armagetron: [
    `<?xml version="1.0"?>
<!-- <Wall>
--><Point note="unclosed
<Spawn x="-5" teamId="north" label='a &amp; b'/>`,
    {
      "<?xml": "keyword.other",
      "<Wall>": "comment.block",
      Spawn: "entity.name.tag",
      x: "entity.other.attribute-name",
      '"-5"': "constant.numeric",
      '"north"': "entity.name.function",
      "&amp;": "constant.character.entity",
    },
  ],
  ini: [
    `[Triggers]
01000001=GDI,<none>,3 waves,-1,01000002 ; why
[IsoMapPack5]
1=12345678
[Basic]
Official=no`,
    {
      "[Triggers]": "entity.name.section",
      "01000001": "entity.name.function",
      "<none>": "constant.language",
      "3 waves": "string.unquoted",
      "-1": "constant.numeric",
      "01000002": "variable.other.id",
      "; why": "comment.line",
      "12345678": "string.unquoted.packed",
      Official: "variable.other.key",
    },
  ],
  scenario: [
    `ticks 700 # why
at 2s+1 expect no tip "Hi" players=1,2`,
    {
      ticks: "storage.type",
      "# why": "comment.line",
      at: "keyword.control",
      "2s+1": "constant.numeric",
      "expect no": "keyword.control",
      Hi: "string.quoted.double",
      players: "variable.parameter",
    },
  ],
};

/** Lines that every file of a language has many of, and the scope of their first token. */
const LANDMARKS: Record<string, [RegExp, string]> = {
  rts: [/^\s*(END_)?RADIUS_TRIGGER\b/, "storage.type"],
  dg: [/^\s*(if %|end$|wait \d)/, "keyword.control"],
  airstrike: [/^trigger /, "storage.type"],
  armagetron: [/^\s*<\/?(Zone|Spawn)\b/, "punctuation.definition.tag"],
  ini: [/^\[/, "entity.name.section"],
  scenario: [/^at /, "keyword.control"],
};

for (const { id, extensions } of manifest.contributes.languages) {
  const language = id.replace("trigc-", "");

  test(`${language}: each kind of token has its scope`, async () => {
    const [text, expected] = SAMPLES[language] ?? assert.fail("no sample");
    const tokens = await highlight(language, text);
    const scopeOf = (word: string): string | undefined =>
      tokens.find((it) => it.text === word)?.scope;
    assert.deepEqual(
      Object.fromEntries(Object.keys(expected).map((it) => [it, scopeOf(it)])),
      expected,
    );
  });

  test(`${language}: the corpus is highlighted throughout, and no scope runs on`, async () => {
    const [landmark, landmarkScope] = LANDMARKS[language] ?? assert.fail("no landmark");
    const names = readdirSync(CORPUS, { recursive: true, encoding: "utf8" });
    let landmarks = 0;
    for (const name of names.filter((it) => extensions.some((ending) => it.endsWith(ending)))) {
      const text = readFileSync(join(CORPUS, name), "utf8");
      const lines = text.split(/\r?\n/);
      let previousLine = 0;
      for (const token of await highlight(language, text)) {
        const place = `${name}:${token.line}: ${token.text}`;
        // The cases that test the checks are wrong on purpose.
        if (!/-check\b/.test(name)) {
          assert.notEqual(token.scope, "", place);
          if (token.line !== previousLine && landmark.test(lines[token.line - 1] ?? "")) {
            assert.equal(token.scope, landmarkScope, place);
            landmarks += 1;
          }
        }
        previousLine = token.line;
      }
    }
    assert.ok(landmarks > 20, `only ${landmarks} landmarks`);
  });
}
