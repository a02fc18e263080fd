//! Saving the scripts' state and going on from it, in the same build or in a new one.

use trigc_runtime::{Changes, Linker, Program, Symbol, TriggerId, Unit};

use crate::trace::{Action, Named, Value};
use crate::{Outcome, Refusal, Stage, World};

/// The action that tells of each change that a reload makes, and its arguments.
pub(crate) const RELOAD: (&str, [&str; 2]) = ("reload", ["change", "name"]);

/// When a run saves the scripts' state and goes on from the bytes, which must change nothing.
#[derive(Clone, Debug, Default)]
pub enum Saving {
    #[default]
    Never,
    AfterEveryTick,
    /// Keeps the save in [`Run::saved`](crate::Run::saved).
    After(u64),
    /// Goes on from these bytes, which an earlier run saved after that tick.
    Restoring(u64, Vec<u8>),
}

/// From the numbers of the build that was running to those of the one that takes over.
#[derive(Clone, Copy, Debug)]
pub struct Renumbering<'a> {
    old: &'a Unit,
    pub new: &'a Unit,
}

impl Renumbering<'_> {
    /// The empty name, if the new build lacks it.
    pub fn symbol(&self, symbol: Symbol) -> Symbol {
        self.new.symbol(self.old.symbol_name(symbol)).unwrap_or_default()
    }

    /// No trigger, if the new build lacks it.
    pub fn trigger(&self, id: TriggerId) -> TriggerId {
        let Some(old) = self.old.trigger(id) else { return TriggerId::default() };
        self.new.triggers().find(|new| new.key == old.key).map(|new| new.id).unwrap_or_default()
    }
}

pub(crate) fn save<W: World>(world: &mut W) -> Outcome<Vec<u8>> {
    Ok(world.running().ok_or("the level has not begun")?.0.save())
}

pub(crate) fn restore<W: World>(
    world: &mut W,
    stage: &Stage,
    program: &Program,
    saved: &[u8],
) -> Outcome<Changes> {
    let linker = stage.linker.borrow().clone().and_then(|it| it.downcast::<Linker<W::Host>>().ok());
    let (linker, (game, host)) = linker.zip(world.running()).ok_or("the level has not begun")?;
    let (restored, changes) =
        linker.restore(program, host, saved).map_err(|it| Refusal(it.to_string()))?;
    *game = restored;
    Ok(changes)
}

pub(crate) fn reload<W: World>(
    world: &mut W,
    stage: &Stage,
    program: &Program,
) -> Outcome<Changes> {
    let saved = save(world)?;
    let old = world.running().ok_or("the level has not begun")?.0.unit().clone();
    let is_namesake = |unit: &Unit| unit.dialect() == old.dialect() && unit.name() == old.name();
    if let Some(new) = program.units().find(is_namesake) {
        world.renumber(Renumbering { old: &old, new: &new });
    }
    restore(world, stage, program, &saved)
}

pub(crate) fn actions(tick: u64, changes: Changes) -> impl Iterator<Item = Action> {
    let Changes { added, restarted, dropped, lost, .. } = changes;
    let lists = [("added", added), ("restarted", restarted), ("dropped", dropped), ("lost", lost)];
    let changes = lists
        .into_iter()
        .flat_map(|(change, names)| names.into_iter().map(move |name| [change.to_owned(), name]));
    changes.map(move |values| {
        let named = |(name, value): (&str, String)| Named {
            name: name.into(),
            value: Value::Text(value.into()),
            aliases: Vec::new(),
        };
        Action {
            tick,
            trigger: None,
            name: RELOAD.0.into(),
            arguments: RELOAD.1.into_iter().zip(values).map(named).collect(),
            context: Vec::new(),
            players: Vec::new(),
            place: None,
        }
    })
}
