//! What reaches the scripts directly: enabling, disabling and the answers to menus.

use trigc_runtime::Players;
use trigc_runtime::hosts::rts;

use super::Table;
use crate::rts::{RtsWorld, loose};
use trigc_scenario::{Outcome, Verdict};

pub(super) fn add(table: &mut Table) {
    switches(table);
    menus(table);
}

fn switches(table: &mut Table) {
    let doc = "A linedef with a script-switching type is crossed or used. A map must have one.";
    table.event(
        "player <n> crosses|uses a line that <enables|disables> tag <tag>",
        doc,
        |w, (n, verb, tag): (u32, String, u32)| use_line(w, Some(n), &verb, tag),
    );
    table.event(
        "a monster crosses|uses a line that <enables|disables> tag <tag>",
        "The same, with no player.",
        |w, (verb, tag): (String, u32)| use_line(w, None, &verb, tag),
    );
    let doc = "A player's thing does it, as in a weapon's state or with an inventory item.";
    table.event(
        "player <n> <enables|disables> <tag|script> <name>",
        doc,
        |w, (n, verb, by, name): (u32, String, String, String)| {
            switch(w, Some(n), &verb, &by, &name)
        },
    );
    table.event(
        "a thing <enables|disables> <tag|script> <name>",
        "A thing that is not a player does it.",
        |w, (verb, by, name): (String, String, String)| switch(w, None, &verb, &by, &name),
    );
    let doc = "Some copy of the script with that key or name remains and is enabled, or none is.";
    table.check(
        "script <trigger> is <enabled|disabled>",
        doc,
        |w, (name, state): (String, String)| {
            let trigger = w.trigger(&name)?;
            let is_enabled =
                w.call(|cx| cx.call(rts::IsTriggerEnabled { trigger })).unwrap_or_default();
            let found = if is_enabled { "enabled" } else { "disabled, over or left out" };
            Ok(Verdict::new(is_enabled == (state == "enabled"), format!("{name} is {found}")))
        },
    );
    table.check(
        "tag <word> is enabled",
        "A script with that word for a tag remains and is enabled.",
        |w, word: String| {
            let tag = w
                .stage
                .unit
                .symbol(trigc_diagnostics::bytes_of(&word).to_ascii_uppercase())
                .ok_or_else(|| format!("no script has the word {word} for a tag"))?;
            let is_enabled = w.call(|cx| cx.call(rts::IsWordEnabled { tag })).unwrap_or_default();
            Ok(Verdict::new(
                is_enabled,
                format!(
                    "{} script with tag {word} is enabled",
                    if is_enabled { "a" } else { "no" }
                ),
            ))
        },
    );
}

fn use_line(w: &mut RtsWorld, player: Option<u32>, verb: &str, tag: u32) -> Outcome {
    let map = w.level.map.as_ref();
    if map.is_some_and(|map| !map.has_line_that_switches(tag.into(), verb == "enables")) {
        return Err(format!("the map has no line that {verb} tag {tag}").into());
    }
    switch(w, player, verb, "tag", &tag.to_string())
}

fn switch(w: &mut RtsWorld, player: Option<u32>, verb: &str, noun: &str, name: &str) -> Outcome {
    player.map(|number| w.level.player(number)).transpose()?;
    let (enable, by): (_, Players) = (verb == "enables", player.into_iter().collect());
    let symbol = |key: Vec<u8>| {
        w.stage.unit.symbol(key).ok_or_else(|| format!("the scripts have no {noun} {name}"))
    };
    match (noun, name.parse::<u32>()) {
        ("tag", Ok(tag)) => w.call(|cx| cx.call(rts::SwitchNumber { tag: tag.into(), enable, by })),
        ("tag", Err(_)) => {
            let tag = symbol(trigc_diagnostics::bytes_of(name).to_ascii_uppercase())?;
            w.call(|cx| cx.call(rts::SwitchWord { tag, enable, by }))
        }
        _ => {
            let name = symbol(loose(name))?;
            w.call(|cx| cx.call(rts::SwitchName { name, enable, by }))
        }
    };
    Ok(())
}

fn menus(table: &mut Table) {
    fn answer(w: &mut RtsWorld, n: u32, choice: u32) -> Outcome {
        if !w.level.menu_shown_to.iter().any(|it| it == n) {
            return Err(format!("player {n} sees no menu").into());
        }
        if w.call(|cx| cx.call(rts::MenuAnswered { player: n.into(), choice: choice.into() }))
            != Some(true)
        {
            return Err(format!("the menu has no option {choice}").into());
        }
        w.level.menu_shown_to = Players::default();
        Ok(())
    }
    table.event(
        "player <n> picks <option>",
        "Answers the open menu; options count from 1.",
        |w, (n, option): (u32, u32)| answer(w, n, option),
    );
    table.event("player <n> cancels the menu", "Closes it with no answer.", |w, n: u32| {
        answer(w, n, 0)
    });
    table.check("player <n> sees a menu", "A menu is open for the player.", |w, n: u32| {
        w.level.player(n)?;
        let sees = w.level.menu_shown_to.iter().any(|it| it == n);
        Ok(Verdict::new(sees, format!("player {n} sees {} menu", if sees { "a" } else { "no" })))
    });
}
