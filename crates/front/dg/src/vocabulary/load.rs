//! Reads the built-in tables and a fork's vocabulary file, whose rows have the same columns.

use std::sync::{Arc, OnceLock};

use trigc_dg_text::ScriptCommand;
use trigc_diagnostics::table::{self, Mistake, Read, Row, Spelt};
use trigc_diagnostics::{Findings, Spanned, bytes_of, quote, spelt};
use trigc_ir::level::{Param, Term};
use trigc_ir::{Job, Role, TermKind};

use super::entries::*;
use super::{Selection, Set, Vocabulary};
use crate::rules;
use crate::syntax::{Keyword, Kind};
use crate::target::Target;

spelt! {
    /// In the order in which a file lists them.
    Table {
        Engine = "engine",
        Behaviour = "behaviour",
        HighestVnum = "highest-vnum",
        Vnums = "vnums",
        With = "with",
        Without = "without",
        Kind = "kind",
        Type = "type",
        Binding = "binding",
        Statement = "statement",
        Operator = "operator",
        Command = "command",
        /// Only what a `without` row names.
        Alias = "alias",
        Variable = "variable",
        Global = "global",
        Field = "field",
        Value = "value",
        PlayerCommand = "player-command",
    }
}

spelt! {
    Switch {
        On = "" | "on",
        Off = "off",
    }
}

impl Table {
    /// Its built-in rows, for all targets.
    pub(crate) fn rows(self) -> impl Iterator<Item = Row<'static>> {
        table::built_in(match self {
            Self::Statement => include_str!("../../tables/statements.tsv"),
            Self::Command => include_str!("../../tables/commands.tsv"),
            Self::Field => include_str!("../../tables/fields.tsv"),
            Self::Variable => include_str!("../../tables/variables.tsv"),
            Self::Global => include_str!("../../tables/globals.tsv"),
            Self::Type => include_str!("../../tables/events.tsv"),
            Self::Value => include_str!("../../tables/values.tsv"),
            Self::PlayerCommand => include_str!("../../tables/player-commands.tsv"),
            _ => "",
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Checks,
    /// Compiled code and the game agree on the built-in words, so those stay as they are.
    Play,
}

impl Vocabulary {
    pub(crate) fn stock(target: Target) -> &'static Arc<Self> {
        static STOCK: [OnceLock<Arc<Vocabulary>>; Target::ALL.len()] =
            [const { OnceLock::new() }; _];
        STOCK[target as usize]
            .get_or_init(|| Self::selected(target, &Selection::default(), Purpose::Checks).into())
    }

    fn selected(target: Target, selection: &Selection, purpose: Purpose) -> Self {
        let (highest_vnum, quirks) = (target.highest_vnum(), target.quirks());
        let mut vocabulary =
            Self { highest_vnum, quirks, is_learnt: selection.target.is_some(), ..Self::default() };
        for &(_, table) in Table::WORDS {
            let applies = purpose == Purpose::Checks || table == Table::PlayerCommand;
            for row in table.rows() {
                let (of, name) = (row.get("of"), row.get("name"));
                let drops = |table, of| applies && selection.drops(table, of, name);
                let is_in = target.is_in(row.get("targets")) || selection.adds(table, of, name);
                if !is_in || (table != Table::Command && drops(table, of)) {
                    continue;
                }
                let added = vocabulary.add(table, &row);
                debug_assert_eq!(added, Ok(()));
                // One row serves several kinds of owner, and its alias.
                if let (Table::Command, Some(command)) =
                    (table, vocabulary.commands.rows.last_mut())
                {
                    command.owners.retain(|kind| !drops(table, kind.noun()));
                    command.has_alias &= target.has_aliases() && !drops(Table::Alias, "");
                }
            }
        }
        vocabulary
    }

    /// With the job's vocabulary files, whose column `table` says what each row declares.
    pub(crate) fn of(
        job: &Job<'_>,
        target: Target,
        selection: &Selection,
        purpose: Purpose,
        findings: &mut Findings,
    ) -> Arc<Self> {
        if job.files(Role::Vocabulary).next().is_none() {
            return Self::stock(target).clone();
        }
        let mut vocabulary = Self::selected(target, selection, purpose);
        job.read_vocabulary(rules::BAD_VOCABULARY, findings, |row| {
            let (table, name) = (row.word("table")?, row.get("name").as_bytes());
            let changes_built_in = match table {
                Table::Field => vocabulary.field(row.word("of")?, name).is_some(),
                Table::Command => ScriptCommand::ALL.iter().any(|it| it.1.as_bytes() == name),
                Table::Statement => vocabulary.statements.get(name).is_some(),
                table => table == Table::Binding,
            };
            if purpose == Purpose::Play && changes_built_in {
                return Ok(());
            }
            vocabulary.sets.extended.extend(match table {
                Table::Value => Some(row.word("of")?),
                Table::PlayerCommand => Some(Set::GameCommand),
                _ => None,
            });
            vocabulary.add(table, row)
        });
        vocabulary.into()
    }

    fn add(&mut self, table: Table, row: &Row<'_>) -> Read<()> {
        let name = row.cell("name");
        if name.value.is_empty() {
            return Err(Mistake::new(name.span, "this row has nothing in the column `name`"));
        }
        let name = name.value.to_owned();
        match table {
            Table::Statement => self.statements.add(name, command(row, Vec::new())?),
            Table::Command => {
                let mut owners =
                    row.words("of").map(|word| self.kind(word)).collect::<Read<Vec<_>>>()?;
                if owners.is_empty() {
                    owners.extend(
                        Kind::STOCK.into_iter().chain(self.kinds.iter().map(|fork| fork.kind)),
                    );
                }
                self.commands.add(name, command(row, owners)?);
            }
            Table::Field => {
                let (holder, gives) = (row.word("of")?, value(row.cell("gives"), Value::Any)?);
                let (term, mut parameters) = term(row, TermKind::Field)?;
                let (quiet, effects): (Vec<_>, Vec<_>) =
                    row.words("effect").partition(|it| it.value == "quiet");
                let effect =
                    effects.first().map_or(Ok(Effect::Read), |&word| Effect::read(word))?;
                let (parameter, is_quiet) =
                    (parameters.pop(), !quiet.is_empty() || gives == Value::Nothing);
                let set = Set::from_word(row.get("gives"));
                self.fields.hide(&name, |it| it.holder == holder);
                self.fields
                    .add(name, Field { holder, term, gives, set, parameter, effect, is_quiet });
            }
            Table::Variable => {
                let (term, parameters) = term(row, TermKind::Variable)?;
                let gives = value(row.cell("gives"), Value::Any)?;
                self.variables.add(name, Variable { term, gives, parameters });
            }
            Table::Type => {
                let new = trigger_type(row, self.kind(row.cell("of"))?)?;
                self.types.retain(|known| (known.kind, known.letter) != (new.kind, new.letter));
                self.types.push(new);
            }
            Table::PlayerCommand => {
                let cell = row.cell("of");
                let audience =
                    if cell.value.is_empty() { Audience::Player } else { Spelt::read(cell)? };
                let spelling = bytes_of(&name).into_owned();
                let initial = spelling.first().map_or(0, u8::to_ascii_lowercase);
                self.by_initial.entry(initial).or_default().push(self.player_commands.rows.len());
                self.player_commands.add(name.clone(), PlayerCommand { name, spelling, audience });
            }
            Table::Kind => {
                let kind = Kind::numbered(number(row.cell("takes"))?);
                let cell = row.cell("letter");
                let letter = (!cell.value.is_empty()).then(|| letter(cell)).transpose()?;
                self.kinds.push(ForkKind { kind, name, letter });
            }
            Table::Value => self.sets.add(row.word("of")?, name),
            Table::Binding => {
                let (kind, cell) = (self.kind(row.cell("of"))?, row.cell("letter"));
                let wanted = (kind, letter(cell)?);
                let known = self.types.iter_mut().find(|it| (it.kind, it.letter) == wanted);
                let known =
                    known.ok_or_else(|| Mistake::new(cell.span, "no type has this letter"))?;
                known.binds.push(binding(&name, row.cell("gives"))?);
            }
            Table::Behaviour => {
                self.quirks.set(row.word("name")?, row.word::<Switch>("effect")? == Switch::On)
            }
            Table::Vnums => {
                let cell = row.cell("name");
                let (first, last) = name.split_once('-').unwrap_or((&name, &name));
                let [first, last] =
                    [first, last].map(|it| number(Spanned::new(it.trim(), cell.span)));
                self.generated.push((self.kind(row.cell("of"))?, first?..=last?));
            }
            Table::Engine | Table::With | Table::Without => Selection::default().add(table, row)?,
            Table::Alias => {
                let mistake =
                    Mistake::new(row.cell("table").span, "an alias has no row of its own");
                return Err(mistake.help("write a `command` row whose `effect` is `alias`"));
            }
            Table::Global => self.globals.push(bytes_of(&name).into_owned()),
            Table::Operator => self.operators.push(bytes_of(&name).into_owned()),
            Table::HighestVnum => self.highest_vnum = number(row.cell("name"))?,
        }
        Ok(())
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

/// The column `name`, or if that is empty the one that released vocabulary files have for it.
fn column<'a>(row: &Row<'_>, name: &'a str, released: &'a str) -> &'a str {
    if row.get(name).is_empty() { released } else { name }
}

/// The columns that every dialect's vocabulary has. A parameter is `name:argument` or `argument`.
fn term(row: &Row<'_>, kind: TermKind) -> Read<(Term, Vec<Parameter>)> {
    let parameter = |word: Spanned<&str>| {
        let written = word.value.trim_end_matches('?');
        let (name, ty) = written.split_once(':').unwrap_or((written, written));
        let (set, is_optional) = (Set::from_word(ty), written != word.value);
        let argument = Argument::read(word.map(|_| ty));
        let argument = if set.is_some() { argument.unwrap_or(Argument::Word) } else { argument? };
        let param = Param { name: name.to_owned(), sort: argument.sort(), is_optional };
        Ok((param, Parameter { argument, is_optional, set }))
    };
    let (params, parameters) =
        row.words(column(row, "params", "takes")).map(parameter).collect::<Read<_>>()?;
    Ok((term_with(row, kind, params)?, parameters))
}

fn term_with(row: &Row<'_>, kind: TermKind, params: Vec<Param>) -> Read<Term> {
    let doc = row.get(column(row, "doc", "summary")).to_owned();
    Ok(Term { doc, ..Term::with_params(row, kind, params)? })
}

fn command(row: &Row<'_>, owners: Vec<Kind>) -> Read<Command> {
    let traits = row.words("effect").map(Trait::read).collect::<Read<Vec<_>>>()?;
    let kind = if owners.is_empty() { TermKind::Keyword } else { TermKind::Command };
    let (term, parameters) = term(row, kind)?;
    Ok(Command {
        term,
        owners,
        parameters,
        has_alias: traits.contains(&Trait::Alias),
        opens: traits.iter().find_map(|it| match it {
            Trait::Loop => Some(Keyword::While),
            Trait::Block => Some(Keyword::If),
            _ => None,
        }),
        is_bare: traits.contains(&Trait::Bare),
        is_verbatim: traits.contains(&Trait::Verbatim),
    })
}

fn trigger_type(row: &Row<'_>, kind: Kind) -> Read<TriggerType> {
    // Each is `name:value`, or a name alone.
    let param = |word: Spanned<&str>| {
        let (name, holds) = word.value.split_once(':').unwrap_or((word.value, ""));
        binding(name, Spanned::new(holds, word.span))
    };
    let params: Vec<_> =
        row.words(column(row, "params", "gives")).map(param).collect::<Read<_>>()?;
    let binds = params.iter().filter(|it| !it.name.starts_with(b"@")).cloned().collect();
    let term_kind = TermKind::from_word(row.get("kind")).unwrap_or(TermKind::Event);
    let (name, doc) = (row.get("export").to_owned(), row.get("host").to_owned());
    let export = Export { name, runs: row.word("runs")?, params, doc };
    Ok(TriggerType {
        kind,
        letter: letter(row.cell("letter"))?,
        term: term_with(row, term_kind, Vec::new())?.into(),
        filter: row.word(column(row, "filter", "takes"))?,
        raised: row.word("raised")?,
        binds,
        result: row.get("effect").to_owned(),
        export: Some(export).filter(|export| !export.name.is_empty()),
    })
}

fn binding(name: &str, holds: Spanned<&str>) -> Read<Binding> {
    let set = Set::from_word(holds.value);
    Ok(Binding { name: bytes_of(name).into_owned(), holds: value(holds, Value::Any)?, set })
}

fn value(cell: Spanned<&str>, default: Value) -> Read<Value> {
    match cell.value {
        "" => Ok(default),
        word if Set::from_word(word).is_some() => Ok(Value::Text),
        _ => Spelt::read(cell),
    }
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
