//! Writes a fork's vocabulary file from its source: how it differs from the nearest target.

mod differences;
mod file;

use trigc_dg_engine::{Audience, Engine, Holder};
use trigc_diagnostics::text;

use crate::target::Target;
use crate::vocabulary::Table;

/// What an engine's source showed.
pub struct Survey {
    pub target: &'static str,
    /// What the engine calls its DG Scripts.
    pub version: Option<String>,
    /// How many were found of each kind of word, which is named in the singular.
    pub learnt: Vec<(usize, &'static str)>,
    /// What was not found, each with what the checks do instead.
    pub missed: Vec<String>,
    rows: Vec<file::Cells>,
}

impl Survey {
    /// Reads source files and a socials file. `None` if they hold no DG Scripts interpreter.
    pub fn of(files: &[&[u8]], socials: &[u8]) -> Option<Self> {
        let engine = Engine::read(files, socials)?;
        let target = nearest_target(&engine);
        let (rows, missed) = differences::between(&engine, target);
        let typed =
            |audience| engine.player_commands.iter().filter(|it| it.audience == audience).count();
        let members = engine.sets.iter().map(|(_, members)| members.len());
        let learnt = [
            (typed(Audience::Player), "player command"),
            (typed(Audience::Staff), "staff command"),
            (typed(Audience::Social), "social"),
            (engine.script_commands.len(), "script command"),
            (engine.statements.len(), "statement"),
            (engine.fields.len(), "field"),
            (engine.variables.len(), "built-in variable"),
            (engine.events.len(), "trigger type"),
            (engine.kinds.len(), "further owner kind"),
            (members.sum(), "closed-set name"),
        ];
        Some(Self {
            target: target.name(),
            version: engine.version.as_deref().map(spelling),
            learnt: learnt.into_iter().filter(|it| it.0 > 0).collect(),
            missed,
            rows,
        })
    }

    /// The text of the vocabulary file, with the builder's own rows from its `earlier` text, and
    /// how many those are.
    pub fn vocabulary(&self, earlier: &str) -> (String, usize) {
        file::write(&self.rows, &self.missed, earlier)
    }
}

fn nearest_target(engine: &Engine) -> Target {
    let has_event = |name: &[u8]| engine.events.iter().any(|it| it.name == name);
    let has_field =
        |name: &[u8]| engine.fields.iter().any(|it| it.holder == Holder::Char && it.name == name);
    let is_later = |name: &[u8]| {
        let mut rows = [Table::Statement, Table::Variable].into_iter().flat_map(Table::rows);
        rows.any(|it| {
            it.get("name").as_bytes() == name && !Target::PatchLevel5.is_in(it.get("targets"))
        })
    };
    // A fork that has taken in later words is nearer to the target that has them.
    let has_early_words = engine.statements.iter().any(|it| it.name == b"set")
        && !engine.statements.iter().any(|it| is_later(&it.name))
        && !engine.variables.iter().any(|it| it.is_alias || is_later(&it.name));
    match engine.patch_level() {
        None | Some(..=6) if has_early_words && !has_event(b"LEAVE") => Target::PatchLevel5,
        Some(..=8) => Target::PatchLevel7,
        Some(..=13) => Target::PatchLevel11,
        _ if has_field(b"subrace1") => Target::Luminari,
        _ if has_event(b"TIME") || engine.events.is_empty() => Target::Tbamud,
        _ if has_event(b"LEAVE") => Target::PatchLevel11,
        _ => Target::PatchLevel7,
    }
}

/// A source that is not UTF-8 is in the scripts' encoding.
fn spelling(name: &[u8]) -> String {
    str::from_utf8(name).map_or_else(|_| text(name).into_owned(), String::from)
}
