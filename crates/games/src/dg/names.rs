//! Refuses the mobs, objects, players and globals that exist nowhere.

use bstr::ByteSlice;
use trigc_dg_text::value::canonical_int;
use trigc_scenario::{Naming, Outcome, Refusal};

use super::DgWorld;
use super::model::{Character, Mud};

pub(super) fn check(world: &DgWorld, Naming { action, role, name }: Naming<'_>) -> Outcome {
    let (mud, lexicon, word) = (&world.mud, &world.stage.lexicon, &name.bytes[..]);
    let number = canonical_int(word);
    let (noun, is_known) = match (role, action) {
        _ if lexicon.is_mentioned(word) => return Ok(()),
        // A name with a number in it may be made as the script runs.
        ("variable", None) if !word.iter().any(u8::is_ascii_digit) && lexicon.has_sources() => {
            return lexicon.require("global", name);
        }
        ("vnum", Some("load" | "transform")) => {
            let is_defined = |vnum| {
                mud.mob_prototypes.contains_key(&vnum) || mud.object_prototypes.contains_key(&vnum)
            };
            let has_no_world = mud.mob_prototypes.is_empty() && mud.object_prototypes.is_empty();
            let is_in_doubt = has_no_world && !lexicon.has_sources();
            (
                "mob or object",
                number.is_some_and(|vnum| is_defined(vnum) || is_in_doubt) || lexicon.has(word),
            )
        }
        ("keyword", None) => {
            let keyword =
                word.rsplit(|&byte| byte == b'.').next().unwrap_or(word).to_ascii_lowercase();
            let begins = |known: &[u8]| known.to_ascii_lowercase().starts_with(&keyword);
            ("character or object called", number.is_some() || keywords(mud).any(begins))
        }
        // These are entities, which a trace calls by their short descriptions.
        ("target", Some("send" | "echoaround" | "damage" | "kill" | "follow")) => {
            let is_it = |known: &[u8]| known.eq_ignore_ascii_case(word);
            if !characters(mud).any(|it| is_it(&it.name)) {
                return Err(Refusal::unknown(
                    "character called",
                    &name.text(),
                    characters(mud).map(|it| &it.name),
                ));
            }
            return Ok(());
        }
        _ => return Ok(()),
    };
    if is_known { Ok(()) } else { Err(Refusal::unknown(noun, &name.text(), keywords(mud))) }
}

fn characters(mud: &Mud) -> impl Iterator<Item = &Character> {
    mud.characters.values().chain(mud.mob_prototypes.values().map(|it| &it.thing))
}

/// Of everything that is in the game, or could be loaded.
fn keywords(mud: &Mud) -> impl Iterator<Item = &[u8]> {
    let objects = mud.objects.values().chain(mud.object_prototypes.values().map(|it| &it.thing));
    let lists = characters(mud).map(|it| &it.keywords).chain(objects.map(|it| &it.keywords));
    lists.flat_map(|list| list.fields_with(char::is_whitespace))
}
