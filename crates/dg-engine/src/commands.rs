//! The tables of commands: the players', and one for each kind of owner.

use crate::code::{Code, contains, is_identifier, name};
use crate::index::Index;
use crate::{Engine, Name};

const STOCK_KEYWORDS: [&[u8]; 3] = [b"all", b"mob", b"obj"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Player,
    Social,
    Staff,
}

#[derive(Debug)]
pub struct PlayerCommand {
    pub name: Name,
    pub audience: Audience,
}

#[derive(Debug)]
pub struct ScriptCommand {
    /// The letter of the kind of owner that has it.
    pub owner: u8,
    /// As it is typed.
    pub name: Name,
    /// How many words its code takes off the line.
    pub words: usize,
    /// Whether its code looks for a word that no stock command knows, such as `instance`.
    pub has_own_keywords: bool,
    /// Whether its code finds a zone by one of the zone's rooms.
    pub finds_zone_by_room: bool,
}

/// A row of a table of commands.
struct CommandRow<'a> {
    name: Name,
    handler: &'a [u8],
    level: &'a [u8],
}

pub(crate) fn read<'a>(index: &Index<'a>, socials: &[u8], engine: &mut Engine) {
    let file_of = |handler: &[u8]| index.functions.get(handler).map(|function| function.file);
    let typed = index.array("cmd_info").map(|table| entries(index, table)).unwrap_or_default();
    // Older engines list a mob's script commands among the players', and keep their code apart.
    let mob_file = file_of(b"do_mecho").filter(|&file| Some(file) != file_of(b"do_say"));
    for entry in typed {
        let is_for_mobs = match mob_file {
            Some(file) => file_of(entry.handler) == Some(file),
            None => index
                .functions
                .get(entry.handler)
                .is_some_and(|it| it.body.head().has("MOB_OR_IMPL")),
        };
        if is_for_mobs && entry.name.starts_with(b"m") {
            engine.script_commands.push(script_command(index, b'm', entry));
        } else {
            let audience = audience(index, &entry);
            engine.player_commands.push(PlayerCommand { name: entry.name, audience });
        }
    }
    let letters: Vec<u8> =
        b"mow".iter().copied().chain(engine.kinds.iter().map(|it| it.letter)).collect();
    for &(table_name, table) in &index.arrays.rows {
        let is_commands =
            contains(table_name, "_cmd_info") || contains(table_name, "script_commands");
        let entries = if is_commands { entries(index, table) } else { Vec::new() };
        let is_owner = |letter: &&u8| {
            entries.iter().filter(|it| it.name.starts_with(&[**letter])).count() * 2 > entries.len()
        };
        if let Some(&owner) = letters.iter().find(is_owner) {
            let commands = entries.into_iter().map(|entry| script_command(index, owner, entry));
            engine.script_commands.extend(commands);
        }
    }
    if !engine.player_commands.is_empty() {
        let social = |name| PlayerCommand { name, audience: Audience::Social };
        engine.player_commands.extend(social_names(socials).into_iter().map(social));
    }
}

fn entries<'a>(index: &Index<'a>, table: Code<'a>) -> Vec<CommandRow<'a>> {
    let entry = |row: Code<'a>| {
        let cells = row.inside(row.find("{").or(row.find("("))?).items();
        let name = name(cells.first()?.strings().next()?).filter(|name| name != b"RESERVED")?;
        let last = |cell: &Code<'a>| cell.words().next_back().unwrap_or_default();
        let is_handler =
            |word: &[u8]| word.starts_with(b"do_") || index.functions.get(word).is_some();
        let mut rest = cells.iter().map(last).skip_while(|word| !is_handler(word));
        Some(CommandRow {
            name,
            handler: rest.next().unwrap_or_default(),
            level: rest.next().unwrap_or_default(),
        })
    };
    table.items().into_iter().filter_map(entry).collect()
}

fn audience<'a>(index: &Index<'a>, entry: &CommandRow<'a>) -> Audience {
    let is_staff = match (index.number(entry.level), index.number(b"LVL_IMMORT")) {
        (Some(level), Some(lowest)) => level >= lowest,
        _ => {
            let ranks = ["IMM", "GOD", "IMPL", "BUILDER", "STAFF"];
            is_identifier(entry.level) && ranks.iter().any(|rank| contains(entry.level, rank))
        }
    };
    match entry.handler {
        _ if is_staff => Audience::Staff,
        b"do_action" => Audience::Social,
        _ => Audience::Player,
    }
}

fn script_command(index: &Index<'_>, owner: u8, entry: CommandRow<'_>) -> ScriptCommand {
    let body = index.functions.get(entry.handler).map(|it| it.body.head()).unwrap_or_default();
    ScriptCommand {
        owner,
        name: entry.name,
        words: words_taken(body),
        has_own_keywords: body.comparisons().any(|it| !STOCK_KEYWORDS.contains(&it.text)),
        finds_zone_by_room: body.has("real_zone_by_thing"),
    }
}

pub(crate) fn words_taken(handler: Code<'_>) -> usize {
    let taken = |(function, _): (&[u8], Code<'_>)| -> usize {
        match function {
            b"one_argument" | b"any_one_arg" | b"half_chop" | b"one_word" => 1,
            b"two_arguments" => 2,
            b"three_arguments" => 3,
            _ => 0,
        }
    };
    let reads_rest = handler.comparisons().any(|it| it.variable == b"argument")
        || (handler.has("argument =") && handler.has("* argument"));
    handler.calls().map(taken).sum::<usize>() + usize::from(reads_rest)
}

/// A social starts at a line `~name`, or has its names on the line before a line of numbers. In the
/// oldest form of the file the socials are also in the table of commands, and are not looked for.
fn social_names(file: &[u8]) -> Vec<Name> {
    let (mut names, mut previous) = (Vec::new(), &b""[..]);
    let lines = file.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    for line in lines.filter(|line| !line.is_empty()) {
        if let Some(rest) = line.strip_prefix(b"~") {
            names.extend(rest.split(u8::is_ascii_whitespace).next().and_then(name));
        } else if line.contains(&b' ') && line.iter().all(|it| it.is_ascii_digit() || *it == b' ') {
            names.extend(previous.split(u8::is_ascii_whitespace).filter_map(name));
        }
        previous = line;
    }
    names
}
