//! Where forks are known to read or run the same script differently.

use std::ops::RangeInclusive;

use crate::code::{Code, contains};
use crate::commands::words_taken;
use crate::index::Index;

/// How much of a typed word and an argument list is compared: the length of one or of the other.
const BY_LIST: &str = "strlen ( GET_TRIG_ARG";
const BY_WORD: &str = "strlen ( cmd )";
/// How many words the stock `dg_affect` takes off its line before the last.
const STOCK_AFFECT_WORDS: usize = 4;
/// A constant for a wilderness is taken for a vnum only above the stock engine's highest.
const LOWEST_WILDERNESS: i64 = 65_536;

pub(crate) fn read(index: &Index<'_>) -> Vec<(&'static str, Option<bool>)> {
    let ask = |function: &str, test: &dyn Fn(Code<'_>) -> bool| index.function(function).map(test);
    let abbreviates = |code: Code<'_>| code.has_any(&["strncmp", "strn_cmp", "is_abbrev"]);
    let is_typed = index.array("cmd_info").map(|table| table.has("\"mecho\""));
    let has_star = |code: Code<'_>| code.has_any(&["'*'", "\"*\""]);
    let interpreter = index.interpreter();
    let copies_nothing = ask("str_dup", &|it| it.has_any(&["if", "?"])) == Some(true);
    vec![
        (
            "tilde-ends-mid-line",
            ask("fread_string", &|it| it.has(", '~' )") && it.has("strchr") && !it.has("strrchr")),
        ),
        (
            "double-tilde",
            ask("fread_string", &|it| it.words().filter(|it| *it == b"'~'").count() > 1),
        ),
        ("colour-codes", Some(index.function("parse_at").is_some())),
        (
            "blank-bodies",
            ask("parse_trigger", &|it| {
                tests_for_blank_body(it) || (copies_nothing && it.has("str_dup"))
            }),
        ),
        ("command-word-lists", ask("command_mtrigger", &|it| !it.has_any(&[BY_LIST, BY_WORD]))),
        (
            "command-abbreviations",
            ask("command_mtrigger", &|it| it.has(BY_WORD) && !it.has(BY_LIST)),
        ),
        (
            "star-with-zero",
            ask("speech_mtrigger", &|it| {
                has_star(it)
                    || !it.has("is_substring")
                    || index.function("is_substring").is_some_and(has_star)
            }),
        ),
        ("typed-mob-commands", is_typed),
        (
            "short-mob-commands",
            is_typed.map(|it| {
                it || index.function("script_command_interpreter").is_some_and(abbreviates)
            }),
        ),
        ("short-commands", ask("wld_command_interpreter", &abbreviates)),
        (
            "mobs-use-staff-commands",
            ask("command_interpreter", &|it| {
                let guards = |it: Code<'_>| {
                    it.has("minimum_level") && it.has_any(&["IS_NPC", "IS_MOB", "is_npc"])
                };
                it.has("minimum_level") && !it.branches().any(|it| guards(it.condition))
            }),
        ),
        ("stray-end-halts", interpreter.map(stray_end_halts)),
        ("endless-loops", interpreter.map(never_ends_loops)),
        ("numbers-end-at-space", ask("is_num", &|it| it.has("isspace") || it.has("a_isspace"))),
        ("load-refuses-rooms", ask("do_mload", &refuses_rooms)),
        ("loops-counted-per-run", interpreter.map(|it| !it.has("-> loops"))),
        ("own-arithmetic", operators(index).map(|list| has_own_arithmetic(index, list))),
        ("bracket-arguments", ask("var_subst", &|it| it.has("'['") && !it.has("'('"))),
        ("separate-arguments", ask("var_subst", &empties_arguments)),
        ("entities-as-ids", Some(ask("process_detach", &|it| it.has("get_char")) == Some(true))),
        (
            "entities-as-rooms",
            Some(ask("find_target_room", &|it| it.has("UID_CHAR")) == Some(true)),
        ),
        ("repeat-counts", ask("command_interpreter", &|it| it.has("isdigit ( * argument )"))),
    ]
}

/// The list of operators, in the order in which an expression is cut at them.
pub(crate) fn operators<'a>(index: &Index<'a>) -> Option<Code<'a>> {
    Some(index.function("eval_lhs_op_rhs")?.arrays().next()?.1)
}

/// The stock engine cuts at the first `-`, and failing that at the first `+`, `/` and `*`.
fn has_own_arithmetic(index: &Index<'_>, operators: Code<'_>) -> bool {
    let is_backwards = |it: Code<'_>| it.has_any(&["j - -", "- - j"]);
    !operators.has(r#""-" , "+" , "/" , "*""#)
        || index.function("eval_lhs_op_rhs").is_some_and(is_backwards)
}

/// The stock engine goes to the start of its buffer for arguments just once in a line.
fn empties_arguments(code: Code<'_>) -> bool {
    const REWIND: &str = "subfield_p = subfield ;";
    match code.find(REWIND) {
        Some(first) => code.slice(first + 1, code.len()).has(REWIND),
        None => code.has_any(&["'('", "'['"]),
    }
}

pub(crate) fn has_own_affect(index: &Index<'_>) -> bool {
    index.function("do_dg_affect").is_some_and(|code| {
        words_taken(code) > STOCK_AFFECT_WORDS
            || !code.has("duration <= 0")
            || code.has_any(&["find_skill_num", "spells", "spell_info"])
    })
}

/// The stock engine hands the text to `strtok` without a look.
fn tests_for_blank_body(code: Code<'_>) -> bool {
    !code.has("( strtok (") || code.branches().any(|it| it.condition.has_any(&["cmds", "s"]))
}

/// Whether `end` lowers the depth without a test, in a loop that stops at depth 0.
fn stray_end_halts(code: Code<'_>) -> bool {
    let end = code.branches().find(|it| it.condition.has("\"end\""));
    end.is_some_and(|it| it.body.has("GET_TRIG_DEPTH") && !it.body.has("if"))
}

fn never_ends_loops(code: Code<'_>) -> bool {
    let mut limits = code.branches().filter(|it| it.condition.has("GET_TRIG_LOOPS"));
    !limits.any(|it| it.condition.has("100") && it.body.head().has_any(&["break", "return"]))
}

/// Whether it looks for a digit before it has passed the space in front of the room.
fn refuses_rooms(code: Code<'_>) -> bool {
    code.find("isdigit ( * target").is_some_and(|at| !code.slice(0, at).has("skip_spaces"))
}

/// Unless the source shows that they have 16 bits.
pub(crate) fn has_wide_vnums(index: &Index<'_>) -> bool {
    let name: &[u8] = if index.define("trig_vnum").is_some() { b"trig_vnum" } else { b"room_vnum" };
    let word = index.resolve(name);
    let written = index.defines.get(word).map_or(vec![word], |it| it.words().collect());
    let is_narrow = |word: &&[u8]| contains(word, "sh") || contains(word, "16");
    !written.iter().any(is_narrow)
}

/// From pairs of constants such as `WILD_ROOM_VNUM_START` and `WILD_ROOM_VNUM_END`, or else from
/// one such as `WILD_ORIGIN` on.
pub(crate) fn generated_rooms(index: &Index<'_>) -> Vec<RangeInclusive<i64>> {
    let mut ranges = Vec::new();
    for &(first, _) in &index.defines.rows {
        if let Some(stem) = first.strip_suffix(b"_VNUM_START")
            && (contains(stem, "ROOM") || contains(stem, "WILD"))
            && let Some(last) = index.defines.get(&[stem, b"_VNUM_END"].concat())
            && let (Some(first), Some(last)) = (index.number(first), index.number(last.at(0)))
        {
            ranges.push(first..=last);
        }
    }
    if ranges.is_empty() {
        let named = index.defines.rows.iter().filter(|it| contains(it.0, "WILD"));
        let numbers = named.filter_map(|it| index.number(it.0));
        let first = numbers.filter(|&number| number >= LOWEST_WILDERNESS).min();
        ranges.extend(first.map(|first| first..=i32::MAX.into()));
    }
    ranges
}
