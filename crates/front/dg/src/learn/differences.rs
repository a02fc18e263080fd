//! Compares what an engine's source showed with the built-in tables.
//!
//! A built-in word is taken away only where its whole table was found, since that makes findings.

use rustc_hash::FxHashSet;
use trigc_dg_engine::{self as source, Change, Engine, Gives, Role};
use trigc_dg_text::Operator;
use trigc_diagnostics::table::{Row, Spelt};

use super::file::Cells;
use super::spelling;
use crate::syntax::Kind;
use crate::target::Target;
use crate::vocabulary::{Quirk, Table, Vocabulary};

/// Sets that many engines have no use for, so that their absence is not worth a mention.
const OPTIONAL_SETS: [&str; 9] = [
    "load-kind",
    "group-spell",
    "skill",
    "position",
    "stance",
    "slot",
    "exit",
    "door-action",
    "consume-action",
];

/// The rows of the vocabulary file, and what was not found.
pub(super) fn between(engine: &Engine, target: Target) -> (Vec<Cells>, Vec<String>) {
    let mut it = Comparison { engine, target, rows: Vec::new(), missed: Vec::new() };
    it.settings();
    it.types();
    it.statements();
    it.script_commands();
    it.variables();
    it.fields();
    it.sets();
    it.player_commands();
    let mut seen = FxHashSet::default();
    it.rows.retain(|row| seen.insert(row.clone()));
    // `without` rows come first, and each table's rows stay together in their order.
    it.rows.sort_by_cached_key(|row| Table::from_word(&row.key()[0]));
    (it.rows, it.missed)
}

struct Comparison<'a> {
    engine: &'a Engine,
    target: Target,
    rows: Vec<Cells>,
    missed: Vec<String>,
}

impl Comparison<'_> {
    fn built_in(&self, table: Table) -> Vec<Row<'static>> {
        table.rows().filter(|row| self.target.is_in(row.get("targets"))).collect()
    }

    fn without(&mut self, table: Table, of: &str, name: &str) {
        self.rows.push(Cells::new("without", name, &format!("{} {of}", table.word())));
    }

    fn miss(&mut self, what: &str) {
        self.missed.push(format!("{what}, so those of `{}` are assumed", self.target.name()));
    }

    /// Each kind of owner, by the letter of its commands.
    fn kinds(&self) -> Vec<(u8, String)> {
        let stock = Kind::STOCK
            .into_iter()
            .filter_map(|it| Some((it.owner()?.letter(), it.noun().to_owned())));
        stock.chain(self.engine.kinds.iter().map(|it| (it.letter, spelling(&it.name)))).collect()
    }

    fn settings(&mut self) {
        let engine = self.engine;
        let version = engine.version.as_deref().map(spelling).unwrap_or_default();
        let version = version.replace(char::is_control, " ");
        self.rows.push(Cells::new("engine", self.target.name(), "").with("doc", &version));
        let mut unseen = Vec::new();
        for &(name, has) in &engine.behaviours {
            let assumed = Quirk::from_word(name).is_some_and(|it| self.target.quirks().has(it));
            match has {
                None => unseen.push(name),
                Some(has) if has == assumed => {}
                Some(has) => self.rows.push(
                    Cells::new("behaviour", name, "")
                        .with("effect", if has { "on" } else { "off" }),
                ),
            }
        }
        if !unseen.is_empty() {
            self.miss(&format!("the code for the behaviours {}", unseen.join(", ")));
        }
        if engine.has_wide_vnums && self.target.highest_vnum() < i32::MAX {
            self.rows.push(Cells::new("highest-vnum", &i32::MAX.to_string(), ""));
        }
        for range in engine
            .generated_rooms
            .iter()
            .filter(|it| *it.end() <= i32::MAX.into() && !it.is_empty())
        {
            self.rows.push(Cells::new(
                "vnums",
                &format!("{}-{}", range.start(), range.end()),
                "room",
            ));
        }
        for kind in &engine.kinds {
            let row = Cells::new("kind", &spelling(&kind.name), "")
                .with("takes", &kind.number.to_string());
            self.rows.push(row.with("letter", &spelling(&[kind.letter])));
        }
        let stock = self.built_in(Table::Global);
        for name in engine.globals.iter().filter(|it| named(&stock, it).next().is_none()) {
            self.rows.push(Cells::new("global", &spelling(name), ""));
        }
        for symbol in engine.operators.iter().map(|it| spelling(it)) {
            if Operator::ALL.iter().all(|it| it.symbol() != symbol) {
                self.rows.push(Cells::new("operator", &symbol, ""));
            }
        }
    }

    fn types(&mut self) {
        let plain = |name: &str| {
            name.replace(|it: char| !it.is_ascii_alphabetic(), "").to_ascii_lowercase()
        };
        for (owner, kind) in self.kinds() {
            let events: Vec<_> = self.engine.events.iter().filter(|it| it.owner == owner).collect();
            if events.is_empty() {
                self.miss(&format!("the types of {kind} trigger"));
                continue;
            }
            let stock: Vec<_> = Table::Type.rows().filter(|row| row.get("of") == kind).collect();
            let is_same = |row: &Row<'_>, event: &source::Event| {
                row.get("letter").as_bytes() == [event.letter]
                    && plain(row.get("name")).ends_with(&plain(&spelling(&event.name)))
            };
            for row in &stock {
                let is_there = events.iter().any(|event| is_same(row, event));
                if is_there != self.target.is_in(row.get("targets")) {
                    let table = if is_there { "with" } else { "without" };
                    self.rows.push(Cells::new(table, row.get("name"), &format!("type {kind}")));
                }
            }
            for event in events {
                self.event(event, &kind, stock.iter().find(|row| is_same(row, event)));
            }
        }
    }

    fn event(&mut self, event: &source::Event, kind: &str, stock: Option<&Row<'_>>) {
        let letter = spelling(&[event.letter]);
        let names =
            event.bindings.iter().map(|it| spelling(it)).filter(|it| !it.contains([' ', ':', '%']));
        if let Some(row) = stock {
            let is_stock = |name: &String| {
                row.words("params").any(|it| it.value.split(':').next() == Some(name.as_str()))
            };
            let further = names.filter(|name| !is_stock(name));
            return self.rows.extend(
                further.map(|it| Cells::new("binding", &it, kind).with("letter", &letter)),
            );
        }
        let mut name = spelling(&event.name).replace('_', " ");
        name.get_mut(1..).into_iter().for_each(str::make_ascii_lowercase);
        let row = Cells::new("type", if name.trim().is_empty() { &letter } else { &name }, kind)
            .with("letter", &letter)
            .with(
                "params",
                &if event.is_raised { names.collect::<Vec<_>>().join(" ") } else { "*".into() },
            )
            .with("filter", if event.is_by_chance { "chance" } else { "" })
            .with("effect", if event.uses_result { "changes what the game does next" } else { "" });
        self.rows.push(row);
    }

    fn statements(&mut self) {
        let found = &self.engine.statements;
        let has = |name: &str| found.iter().any(|it| it.name.eq_ignore_ascii_case(name.as_bytes()));
        let stock = self.built_in(Table::Statement);
        if has("set") {
            for row in stock.iter().filter(|row| !has(row.get("name"))) {
                self.without(Table::Statement, "", row.get("name"));
            }
        } else {
            self.miss("the statements");
        }
        if found.iter().any(|it| it.role == Role::Runs) {
            self.rows
                .push(Cells::new("behaviour", Quirk::Subroutines.word(), "").with("effect", "on"));
        }
        if has("dg_affect") && self.engine.has_own_affect {
            self.rows.push(Cells::new("statement", "dg_affect", "").with("params", "who rest"));
        }
        let is_new = |it: &&source::Statement| {
            let mut commands = self.engine.script_commands.iter();
            named(&stock, &it.name).next().is_none()
                && commands.all(|command| command.name != it.name)
        };
        for statement in found.iter().filter(is_new).collect::<Vec<_>>() {
            let (params, effect, meaning) = match statement.role {
                Role::Loop => ("name? text?", "loop", ""),
                Role::Block => ("text?", "block", ""),
                Role::Sets => ("name text?", "", ""),
                Role::Stores => ("variable text?", "", "set variable"),
                Role::Runs | Role::Other => ("text?", "", ""),
            };
            let row = Cells::new("statement", &spelling(&statement.name), "");
            self.rows
                .push(row.with("params", params).with("effect", effect).with("meaning", meaning));
        }
    }

    fn has_alias(&self, name: &str) -> bool {
        self.engine
            .variables
            .iter()
            .any(|it| it.is_alias && it.name.eq_ignore_ascii_case(name.as_bytes()))
    }

    fn script_commands(&mut self) {
        let (engine, stock) = (self.engine, self.built_in(Table::Command));
        for (owner, kind) in self.kinds() {
            let found: Vec<_> =
                engine.script_commands.iter().filter(|it| it.owner == owner).collect();
            if found.is_empty() {
                self.miss(&format!("the {kind} commands"));
                continue;
            }
            let is_ours = |row: &&Row<'_>| row.words("of").any(|it| it.value == kind);
            for name in stock.iter().filter(is_ours).map(|row| row.get("name")) {
                if found.iter().all(|it| it.name.strip_prefix(&[owner]) != Some(name.as_bytes())) {
                    self.without(Table::Command, &kind, name);
                }
            }
            for command in found {
                let stem = command.name.strip_prefix(&[owner]).filter(|stem| !stem.is_empty());
                let name = spelling(stem.unwrap_or(&command.name));
                let alias = if self.has_alias(&name) { "alias" } else { "" };
                let row = match stem.and_then(|stem| named(&stock, stem).find(is_ours)) {
                    Some(row) => changed_command(row, command, &kind, alias),
                    None => {
                        let effect =
                            format!("{alias} {}", if stem.is_none() { "bare" } else { "" });
                        Some(
                            Cells::new("command", &name, &kind)
                                .with("params", "rest?")
                                .with("effect", &effect),
                        )
                    }
                };
                self.rows.extend(row);
            }
        }
    }

    fn variables(&mut self) {
        let (engine, commands) = (self.engine, self.built_in(Table::Command));
        if engine.variables.is_empty() {
            return self.miss("the built-in variables");
        }
        let is_absent = |name: &str| !engine.substitution_strings.contains(name.as_bytes());
        let is_alias = |row: &&Row<'_>| row.words("effect").any(|it| it.value == "alias");
        let aliases = commands.iter().filter(is_alias).map(|row| row.get("name"));
        let has_aliases = self.target.has_aliases();
        for name in aliases.filter(|it| has_aliases && is_absent(it)) {
            self.without(Table::Alias, "", name);
        }
        let stock = self.built_in(Table::Variable);
        // The last comes of how chains of fields are worked out, and is in no comparison.
        for name in
            stock.iter().map(|row| row.get("name")).filter(|it| is_absent(it) && *it != "tmpvr")
        {
            self.without(Table::Variable, "", name);
        }
        for variable in &engine.variables {
            let name = spelling(&variable.name);
            let is_command = engine
                .script_commands
                .iter()
                .any(|it| it.name.get(1..) == Some(&variable.name[..]));
            if named(&stock, &variable.name).next().is_some()
                || named(&commands, &variable.name).any(|row| is_alias(&row))
                || (variable.is_alias && is_command)
            {
                continue;
            }
            self.rows.push(match variable.is_alias {
                true => {
                    Cells::new("command", &name, "").with("params", "rest?").with("effect", "alias")
                }
                false => {
                    Cells::new("variable", &name, "").with("params", "word?").with("gives", "any")
                }
            });
        }
    }

    fn fields(&mut self) {
        let (engine, stock) = (self.engine, self.built_in(Table::Field));
        let is_placed = |it: &source::Field| it.holder != source::Holder::Unknown;
        if engine.fields.iter().any(|it| it.name == b"name") {
            for row in &stock {
                let (name, of) = (row.get("name"), row.get("of"));
                let mut namesakes = engine
                    .fields
                    .iter()
                    .filter(|it| it.name.eq_ignore_ascii_case(name.as_bytes()))
                    .peekable();
                let is_absent = match namesakes.peek() {
                    Some(_) => namesakes.all(|it| is_placed(it) && !holders(it).contains(&of)),
                    None => !engine.substitution_strings.contains(name.as_bytes()),
                };
                if is_absent {
                    self.without(Table::Field, of, name);
                }
            }
        } else {
            self.miss("the fields");
        }
        let mut seen = FxHashSet::default();
        for field in &engine.fields {
            for &of in holders(field).iter().filter(|&&of| seen.insert((of, &field.name))) {
                let row = match named(&stock, &field.name).find(|row| row.get("of") == of) {
                    Some(row) => changed_field(row, field).filter(|_| is_placed(field)),
                    None => Some(new_field(field, of)),
                };
                self.rows.extend(row);
            }
        }
    }

    fn sets(&mut self) {
        let (engine, stock) = (self.engine, self.built_in(Table::Value));
        let mut unseen = Vec::new();
        for (set, members) in &engine.sets {
            let known = stock
                .iter()
                .filter(|row| row.get("of") == *set)
                .map(|row| row.get("name").as_bytes());
            let sorted = |mut names: Vec<&[u8]>| {
                names.sort_unstable();
                names.concat()
            };
            if sorted(known.collect()) == sorted(members.iter().map(Vec::as_slice).collect()) {
                continue;
            }
            self.without(Table::Value, set, "*");
            self.rows.extend(members.iter().map(|it| Cells::new("value", &spelling(it), set)));
            if members.is_empty() && *set == "spell" {
                self.without(Table::Value, "ability", "*");
            }
            if members.is_empty() && !OPTIONAL_SETS.contains(set) {
                unseen.push(*set);
            }
        }
        if !unseen.is_empty() {
            self.missed
                .push(format!("the sets {}, so their names are not checked", unseen.join(", ")));
        }
    }

    fn player_commands(&mut self) {
        let word = |audience| match audience {
            source::Audience::Player => "player",
            source::Audience::Staff => "staff",
            source::Audience::Social => "social",
        };
        let found = &self.engine.player_commands;
        let stock = &Vocabulary::stock(self.target).player_commands;
        for (audiences, what) in
            [(&["player", "staff"][..], "the player commands"), (&["social"][..], "the socials")]
        {
            let ours = found.iter().map(|it| (spelling(&it.name), word(it.audience)));
            let ours: Vec<_> = ours.filter(|it| audiences.contains(&it.1)).collect();
            let known = stock.iter().map(|it| (it.name.clone(), it.audience.word()));
            let known: FxHashSet<_> = known.filter(|it| audiences.contains(&it.1)).collect();
            if ours.is_empty() {
                self.miss(what);
            } else if known != ours.iter().cloned().collect() {
                // The order decides what an abbreviation means, so the list is given whole.
                audiences.iter().for_each(|of| self.without(Table::PlayerCommand, of, "*"));
                self.rows
                    .extend(ours.iter().map(|(name, of)| Cells::new("player-command", name, of)));
            }
        }
    }
}

fn named<'a>(rows: &'a [Row<'static>], name: &'a [u8]) -> impl Iterator<Item = &'a Row<'static>> {
    rows.iter().filter(move |row| row.get("name").as_bytes().eq_ignore_ascii_case(name))
}

fn copy(table: &str, row: &Row<'_>, of: &str) -> Cells {
    let columns = ["params", "gives", "effect", "meaning", "words", "doc"];
    columns
        .into_iter()
        .fold(Cells::new(table, row.get("name"), of), |it, column| it.with(column, row.get(column)))
}

fn changed_command(
    row: &Row<'_>,
    command: &source::ScriptCommand,
    kind: &str,
    alias: &str,
) -> Option<Cells> {
    let (entry, params) = (copy("command", row, kind), row.get("params"));
    let takes_rest = ["text", "command", "format"].iter().any(|it| params.contains(it));
    let changed = match row.get("name") {
        "zoneecho" if !command.finds_zone_by_room && command.words > 0 => entry
            .clone()
            .with("params", "zone:int text")
            .with("words", "show {text} in zone {zone}"),
        "load" if command.has_own_keywords => entry
            .clone()
            .with("params", "mob|obj:load-kind vnum:loaded more:rest?")
            .with("words", "load {1} {vnum}[ {more}]"),
        _ if !takes_rest
            && (command.has_own_keywords || command.words > row.words("params").count()) =>
        {
            entry.clone().with("params", &format!("{params} more:rest?"))
        }
        _ => entry.clone(),
    };
    let changed = match row.get("effect") {
        effect if !effect.contains(alias) => changed.with("effect", &format!("{effect} {alias}")),
        effect if alias.is_empty() && changed != entry => {
            changed.with("effect", &effect.replace("alias", ""))
        }
        _ => changed,
    };
    (changed != entry).then_some(changed)
}

fn holders(field: &source::Field) -> &'static [&'static str] {
    match &field.holder {
        source::Holder::Char => &["char"],
        source::Holder::Object => &["object"],
        source::Holder::Room => &["room"],
        source::Holder::Text => &["text"],
        source::Holder::Unknown => &["char", "object", "room"],
        source::Holder::Variable(name) if name == b"random" => &["random"],
        source::Holder::Variable(name) if name == b"time" => &["time"],
        source::Holder::Variable(_) => &[],
    }
}

fn effect(field: &source::Field) -> &'static str {
    match (field.change, field.is_quiet) {
        (Change::None, _) => "",
        (Change::Adds, false) => "add",
        (Change::Adds, true) => "add quiet",
        (Change::Sets, false) => "set",
        (Change::Sets, true) => "set quiet",
    }
}

fn new_field(field: &source::Field, of: &str) -> Cells {
    Cells::new("field", &spelling(&field.name), of)
        .with("params", if field.takes_argument { "text?" } else { "" })
        .with("gives", if field.gives == Gives::Number { "number" } else { "any" })
        .with("effect", effect(field))
}

/// A built-in row says more than the source shows, so it stays unless the source contradicts it.
fn changed_field(row: &Row<'_>, field: &source::Field) -> Option<Cells> {
    let entry = copy("field", row, row.get("of"));
    let is_entity = matches!(row.get("gives"), "char" | "object" | "room");
    let mut changed = match field.gives {
        Gives::Number if is_entity && !field.takes_argument => {
            entry.clone().with("gives", "number").with("doc", "")
        }
        Gives::Entity if !is_entity && row.get("params") != "exit?" => {
            let gives = if field.name == b"room" { "room" } else { "any" };
            entry.clone().with("gives", gives).with("doc", "")
        }
        _ => entry.clone(),
    };
    if row.get("params") == "ability" && !field.finds_ability {
        changed = changed.with("params", "text");
    }
    let mutates = matches!(row.get("effect"), "add" | "set");
    if mutates && !field.takes_argument {
        changed = changed.with("params", "").with("effect", "");
    } else if mutates && field.is_quiet && row.get("gives") != "nothing" {
        changed = changed.with("effect", &format!("{} quiet", row.get("effect")));
    } else if row.get("params").is_empty() && field.takes_argument && field.change != Change::None {
        changed = changed.with("params", "text?").with("effect", effect(field));
    }
    (changed != entry).then_some(changed)
}
