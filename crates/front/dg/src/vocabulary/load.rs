//! Reads the built-in tables and a fork's vocabulary file, whose rows have the same columns.

use trigc_diagnostics::table::{self, Mistake, Read, Row, Spelt};
use trigc_diagnostics::{Findings, Spanned, quote, spelt};
use trigc_ir::Job;

use super::Vocabulary;
use super::entries::*;
use crate::rules;
use crate::syntax::Kind;
use crate::target::Target;

spelt! {
    Table {
        Statement = "statement",
        Command = "command",
        Field = "field",
        Variable = "variable",
        Type = "type",
        PlayerCommand = "player-command",
        Kind = "kind",
        Operator = "operator",
        HighestVnum = "highest-vnum",
    }
}

const BUILT_IN: [(Table, &str); 6] = [
    (Table::Statement, include_str!("../../tables/statements.tsv")),
    (Table::Command, include_str!("../../tables/commands.tsv")),
    (Table::Field, include_str!("../../tables/fields.tsv")),
    (Table::Variable, include_str!("../../tables/variables.tsv")),
    (Table::Type, include_str!("../../tables/types.tsv")),
    (Table::PlayerCommand, include_str!("../../tables/player-commands.tsv")),
];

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

    /// With the job's vocabulary files, whose column `table` says what each row declares.
    pub(crate) fn of(job: &Job<'_>, target: Target, findings: &mut Findings) -> Self {
        let mut vocabulary = Self::new(target);
        job.read_vocabulary(rules::BAD_VOCABULARY, findings, |row| {
            vocabulary.add(row.word("table")?, row)
        });
        vocabulary
    }

    fn add(&mut self, table: Table, row: &Row<'_>) -> Read<()> {
        let name = row.cell("name");
        if name.value.is_empty() {
            return Err(Mistake::new(name.span, "this row has nothing in the column `name`"));
        }
        let (name, summary) = (name.value.to_owned(), row.get("summary").to_owned());
        match table {
            Table::Statement => self.statements.add(name, self.command(row, Vec::new())?),
            Table::Command => {
                let mut owners =
                    row.words("of").map(|word| self.kind(word)).collect::<Read<Vec<_>>>()?;
                if owners.is_empty() {
                    owners.extend(
                        Kind::STOCK.into_iter().chain(self.kinds.iter().map(|fork| fork.kind)),
                    );
                }
                self.commands.add(name, self.command(row, owners)?);
            }
            Table::Field => {
                let (holder, gives) = (row.word("of")?, value(row.cell("gives"), Value::Any)?);
                let (parameter, effect) = (parameters(row)?.pop(), row.word("effect")?);
                self.fields
                    .add(name.clone(), Field { holder, name, gives, parameter, effect, summary });
            }
            Table::Variable => {
                let (gives, parameters) = (value(row.cell("gives"), Value::Any)?, parameters(row)?);
                self.variables.add(name.clone(), Variable { name, gives, parameters, summary });
            }
            Table::Type => {
                let (kind, letter) = (self.kind(row.cell("of"))?, letter(row.cell("letter"))?);
                let binds = row.words("gives").map(binding).collect::<Read<_>>()?;
                let (filter, result) = (row.word("takes")?, row.get("effect").to_owned());
                self.types.retain(|known| (known.kind, known.letter) != (kind, letter));
                self.types.push(TriggerType { kind, letter, name, filter, binds, result, summary });
            }
            Table::PlayerCommand => {
                let cell = row.cell("of");
                let audience =
                    if cell.value.is_empty() { Audience::Player } else { Spelt::read(cell)? };
                let spelling = trigc_diagnostics::bytes_of(&name).into_owned();
                self.player_commands.add(name.clone(), PlayerCommand { name, spelling, audience });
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
        let traits = row.words("effect").map(Trait::read).collect::<Read<Vec<_>>>()?;
        Ok(Command {
            name: row.get("name").to_owned(),
            owners,
            parameters: parameters(row)?,
            has_alias: traits.contains(&Trait::Alias),
            opens_loop: traits.contains(&Trait::Loop),
            is_verbatim: traits.contains(&Trait::Verbatim),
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
            .ok_or_else(|| Mistake::unknown(word, &all().map(|(name, _)| name).collect::<Vec<_>>()))
    }
}

fn parameters(row: &Row<'_>) -> Read<Vec<Parameter>> {
    let parameter = |word: Spanned<&str>| {
        let argument = Spelt::read(word.map(|word| word.trim_end_matches('?')))?;
        Ok(Parameter { argument, is_optional: word.value.ends_with('?') })
    };
    row.words("takes").map(parameter).collect()
}

/// `name:value`, or a name alone.
fn binding(word: Spanned<&str>) -> Read<(String, Value)> {
    let (name, holds) = word.value.split_once(':').unwrap_or((word.value, ""));
    Ok((name.to_owned(), value(Spanned::new(holds, word.span), Value::Any)?))
}

fn value(cell: Spanned<&str>, default: Value) -> Read<Value> {
    if cell.value.is_empty() { Ok(default) } else { Spelt::read(cell) }
}

fn letter(cell: Spanned<&str>) -> Read<u8> {
    match cell.value.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Ok(letter),
        other => Err(Mistake::new(cell.span, format!("{} is not one letter", quote(other)))),
    }
}

fn number(cell: Spanned<&str>) -> Read<i32> {
    cell.value.parse().map_err(|_| {
        Mistake::new(cell.span, format!("{} is not a whole number", quote(cell.value)))
    })
}
