//! The arguments of `NET_MODE`.

use trigc_diagnostics::{Diagnostic, Findings, Fix, Safety, Span, quote, suggest};

use super::lexer::Token;
use super::number;
use super::tree::{MOST_PLAYERS, Statement};
use crate::name;
use crate::rules::{BAD_NET_MODE, REPEATED_PLAYER};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NetMode {
    /// A copy for each player in the set, in which bit 0 is player 1.
    Separate(u16),
    Absolute(Quorum),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quorum {
    AtLeast(i32),
    Everyone,
}

impl NetMode {
    pub(crate) const DEFAULT: Self = Self::Separate(u16::MAX);

    /// A bad list or count leaves the mode with its default one.
    pub(super) fn read(statement: &Statement, findings: &mut Findings) -> Option<Self> {
        let mode = statement.name(0)?;
        let who = statement.name(1).map(|who| (who, statement.span_of(1)));
        let is_all = who.is_some_and(|(who, _)| name::same(who, "ALL"));
        if name::same(mode, "SEPARATE") {
            let listed =
                who.filter(|_| !is_all).and_then(|(who, span)| players(who, span, findings));
            return Some(listed.map_or(Self::DEFAULT, Self::Separate));
        }
        if !name::same(mode, "ABSOLUTE") {
            let finding = mistake(statement.span_of(0), format!("{} is not a mode", quote(mode)));
            let near = suggest::nearest(mode, ["SEPARATE", "ABSOLUTE"]);
            findings.push(finding.help("write `SEPARATE` or `ABSOLUTE`").did_you_mean(near));
            return None;
        }
        let Some((who, span)) = who.filter(|_| !is_all) else {
            return Some(Self::Absolute(if is_all {
                Quorum::Everyone
            } else {
                Quorum::AtLeast(1)
            }));
        };
        let count = player(who);
        if count.is_none() {
            let finding = mistake(span, format!("{} is not a number of players", quote(who)));
            findings.push(finding.help(
                "write how many it takes, from 1 to 16, or `ALL`; only `SEPARATE` lists players",
            ));
        }
        Some(Self::Absolute(Quorum::AtLeast(count.unwrap_or(1))))
    }
}

/// `SEPARATE 1 3` or `SEPARATE 1: 3`. Gives `None` if what follows the players may be a remark.
pub(super) fn spaced_players(tokens: &[Token]) -> Option<Diagnostic> {
    let [mode, players @ ..] = tokens else { return None };
    let is_of_a_list = |byte: &u8| matches!(byte, b'0'..=b'9' | b':' | b',');
    if !players.get(1)?.text.iter().all(is_of_a_list) {
        return None;
    }
    let span = players.first()?.span.to(players.last()?.span);
    let finding = mistake(span, "there is a space among these players".to_owned());
    let parts = players.iter().flat_map(|token| token.text.split(|byte| b":,".contains(byte)));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let is_list = name::same(&mode.text, "SEPARATE") && parts.iter().all(|it| player(it).is_some());
    Some(match is_list && !parts.is_empty() {
        true => finding.did_you_mean(Some(parts.join(&b':'))),
        false => finding.help("write one word: a list such as `1:3`, a count, or `ALL`"),
    })
}

fn player(text: &[u8]) -> Option<i32> {
    number::int(text).map(|int| int.value).filter(|player| (1..=MOST_PLAYERS).contains(player))
}

fn players(list: &[u8], span: Span, findings: &mut Findings) -> Option<u16> {
    let read =
        |list: &[u8]| list.split(|&byte| byte == b':').map(player).collect::<Option<Vec<_>>>();
    let Some(players) = read(list) else {
        let corrected: Vec<u8> =
            list.iter().map(|&byte| if byte == b',' { b':' } else { byte }).collect();
        let finding = mistake(span, format!("{} is not a list of players", quote(list)))
            .help("write numbers from 1 to 16 between colons, as in `1:3`, or `ALL`");
        findings.push(match read(&corrected) {
            Some(_) => finding.fix(Fix::replace(Safety::Unsafe, span, corrected)),
            None => finding,
        });
        return None;
    };
    let set = players.iter().fold(0_u16, |set, player| set | 1 << (player - 1));
    if (set.count_ones() as usize) < players.len() {
        findings.push(
            Diagnostic::new(REPEATED_PLAYER, span, format!("{} lists a player twice", quote(list)))
                .label("that player still gets one copy")
                .help("remove one, or write the player that was meant"),
        );
    }
    Some(set)
}

fn mistake(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(BAD_NET_MODE, span, message)
        .label("so the script would run for the wrong players")
}
