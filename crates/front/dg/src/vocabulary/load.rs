//! Reads the built-in tables and a fork's vocabulary file, whose rows have the same columns.

use trigc_diagnostics::table::{self, Row};
use trigc_diagnostics::{Diagnostic, FileId, Findings, Spanned, quote, suggest};

use super::Vocabulary;
use super::entries::*;
use crate::rules;
use crate::syntax::Kind;
use crate::target::Target;

type Read<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Statement,
    Command,
    Field,
    Variable,
    Type,
    PlayerCommand,
    Kind,
    Operator,
    HighestVnum,
}

impl Spelt for Table {
    const WORDS: &[(&str, Self)] = &[
        ("statement", Self::Statement),
        ("command", Self::Command),
        ("field", Self::Field),
        ("variable", Self::Variable),
        ("type", Self::Type),
        ("player-command", Self::PlayerCommand),
        ("kind", Self::Kind),
        ("operator", Self::Operator),
        ("highest-vnum", Self::HighestVnum),
    ];
}

const BUILT_IN: [(Table, &str); 6] = [
    (Table::Statement, include_str!("../../tables/statements.tsv")),
    (Table::Command, include_str!("../../tables/commands.tsv")),
    (Table::Field, include_str!("../../tables/fields.tsv")),
    (Table::Variable, include_str!("../../tables/variables.tsv")),
    (Table::Type, include_str!("../../tables/types.tsv")),
    (Table::PlayerCommand, include_str!("../../tables/player-commands.tsv")),
];

/// Far more than any fork has, and few enough to search for every word of a world.
const MOST_FORK_ROWS: usize = 10_000;

impl Vocabulary {
    pub(crate) fn new(target: Target) -> Self {
        let mut vocabulary = Self { highest_vnum: target.highest_vnum(), ..Self::default() };
        for (table, text) in BUILT_IN {
            for row in table::built_in(text).filter(|row| target.is_in(row.get("targets"))) {
                let added = vocabulary.add(table, &row);
                debug_assert_eq!(added, Ok(()));
            }
        }
        vocabulary
    }

    /// Adds a fork's words. The column `table` says what each row declares.
    pub(crate) fn extend(&mut self, file: FileId, text: &str, findings: &mut Findings) {
        for (index, row) in table::rows(file, text).enumerate() {
            if index == MOST_FORK_ROWS {
                let message = format!("a vocabulary file may have {MOST_FORK_ROWS} rows at most");
                return findings.push(Diagnostic::new(rules::BAD_VOCABULARY, row.span, message));
            }
            if let Err(finding) = spelt(row.cell("table")).and_then(|table| self.add(table, &row)) {
                findings.push(*finding);
            }
        }
    }

    fn add(&mut self, table: Table, row: &Row<'_>) -> Read<()> {
        let name = row.cell("name");
        if name.value.is_empty() {
            return Err(fault(name, "this row has nothing in the column `name`".into()));
        }
        let (name, summary) = (name.value.to_owned(), row.get("summary").to_owned());
        match table {
            Table::Statement => self.statements.add(name, self.command(row, Vec::new())?),
            Table::Command => {
                let mut owners =
                    words(row.cell("of")).map(|word| self.kind(word)).collect::<Read<Vec<_>>>()?;
                if owners.is_empty() {
                    owners.extend(
                        Kind::STOCK.into_iter().chain(self.kinds.iter().map(|fork| fork.kind)),
                    );
                }
                self.commands.add(name, self.command(row, owners)?);
            }
            Table::Field => {
                let (holder, gives) =
                    (spelt(row.cell("of"))?, value(row.cell("gives"), Value::Any)?);
                let (parameter, effect) = (parameters(row)?.pop(), spelt(row.cell("effect"))?);
                self.fields
                    .add(name.clone(), Field { holder, name, gives, parameter, effect, summary });
            }
            Table::Variable => {
                let (gives, parameters) = (value(row.cell("gives"), Value::Any)?, parameters(row)?);
                self.variables.add(name.clone(), Variable { name, gives, parameters, summary });
            }
            Table::Type => {
                let (kind, letter) = (self.kind(row.cell("of"))?, letter(row.cell("letter"))?);
                let binds = words(row.cell("gives")).map(binding).collect::<Read<_>>()?;
                let (filter, result) = (spelt(row.cell("takes"))?, row.get("effect").to_owned());
                self.types.retain(|known| (known.kind, known.letter) != (kind, letter));
                self.types.push(TriggerType { kind, letter, name, filter, binds, result, summary });
            }
            Table::PlayerCommand => {
                let cell = row.cell("of");
                let audience = if cell.value.is_empty() { Audience::Player } else { spelt(cell)? };
                self.player_commands.add(name.clone(), PlayerCommand { name, audience });
            }
            Table::Kind => {
                let kind = Kind::numbered(number(row.cell("takes"))?);
                let cell = row.cell("letter");
                let letter = (!cell.value.is_empty()).then(|| letter(cell)).transpose()?;
                self.kinds.push(ForkKind { kind, name, letter });
            }
            Table::Operator => self.operators.push(name),
            Table::HighestVnum => self.highest_vnum = number(row.cell("name"))?,
        }
        Ok(())
    }

    fn command(&self, row: &Row<'_>, owners: Vec<Kind>) -> Read<Command> {
        let effect = row.cell("effect");
        if !matches!(effect.value, "" | "alias" | "loop") {
            return Err(unknown(effect, &["alias", "loop"]));
        }
        Ok(Command {
            name: row.get("name").to_owned(),
            owners,
            parameters: parameters(row)?,
            has_alias: effect.value == "alias",
            opens_loop: effect.value == "loop",
            summary: row.get("summary").to_owned(),
        })
    }

    fn kind(&self, word: Spanned<&str>) -> Read<Kind> {
        let stock = Kind::STOCK.map(|kind| (kind.noun(), kind));
        let all =
            || stock.into_iter().chain(self.kinds.iter().map(|fork| (&*fork.name, fork.kind)));
        let found = all().find(|(name, _)| name.eq_ignore_ascii_case(word.value));
        found
            .map(|(_, kind)| kind)
            .ok_or_else(|| unknown(word, &all().map(|(name, _)| name).collect::<Vec<_>>()))
    }
}

fn words(cell: Spanned<&str>) -> impl Iterator<Item = Spanned<&str>> {
    let mut start = 0;
    let spanned = move |word| {
        let span = cell.span.slice(start..start + str::len(word));
        start += word.len() + 1;
        Spanned::new(word, span)
    };
    cell.value.split(' ').map(spanned).filter(|word| !word.value.is_empty())
}

fn parameters(row: &Row<'_>) -> Read<Vec<Parameter>> {
    let parameter = |word: Spanned<&str>| {
        let argument = spelt(word.map(|word| word.trim_end_matches('?')))?;
        Ok(Parameter { argument, is_optional: word.value.ends_with('?') })
    };
    words(row.cell("takes")).map(parameter).collect()
}

/// `name:value`, or a name alone.
fn binding(word: Spanned<&str>) -> Read<(String, Value)> {
    let (name, holds) = word.value.split_once(':').unwrap_or((word.value, ""));
    Ok((name.to_owned(), value(Spanned::new(holds, word.span), Value::Any)?))
}

fn value(cell: Spanned<&str>, default: Value) -> Read<Value> {
    if cell.value.is_empty() { Ok(default) } else { spelt(cell) }
}

fn letter(cell: Spanned<&str>) -> Read<u8> {
    match cell.value.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Ok(letter),
        other => Err(fault(cell, format!("{} is not one letter", quote(other)))),
    }
}

fn number(cell: Spanned<&str>) -> Read<i32> {
    cell.value
        .parse()
        .map_err(|_| fault(cell, format!("{} is not a whole number", quote(cell.value))))
}

fn spelt<T: Spelt>(cell: Spanned<&str>) -> Read<T> {
    let found = T::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(cell.value));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let known = T::WORDS.iter().map(|(word, _)| *word).filter(|word| !word.is_empty());
        unknown(cell, &known.collect::<Vec<_>>())
    })
}

fn unknown(cell: Spanned<&str>, known: &[&str]) -> Box<Diagnostic> {
    let message = format!("{} means nothing in this column", quote(cell.value));
    let finding = fault(cell, message).help(format!("write one of: {}", known.join(", ")));
    Box::new(finding.did_you_mean(suggest::nearest(cell.value, known)))
}

fn fault(cell: Spanned<&str>, message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(rules::BAD_VOCABULARY, cell.span, message))
}
