//! Saving a game, and restoring it into the same build or another.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use trigc_vm::{Restored, Saved};

use crate::{Changes, Game, LinkError, Linker, LoadError, Program};

/// Why a saved game could not be restored. The game that was running, if any, is untouched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes are not a whole saved game.
    #[error("the saved game cannot be read: {0}")]
    Unreadable(LoadError),
    /// The program lacks the unit with this name, which was running.
    #[error("the saved game is of unit {0:?}, which this program does not have")]
    NoSuchUnit(String),
    /// The triggers differ so, and the program has no way to take on a game of another build.
    #[error("the saved game is of a build with other triggers")]
    Incompatible(Changes),
    /// The unit could not be bound to the game's functions.
    #[error(transparent)]
    Link(#[from] LinkError),
}

impl<H> Game<H> {
    /// The whole state of the scripts, sleeping ones and random numbers included.
    ///
    /// The game's own state is not in it. Take [`faults`](Self::faults) first.
    pub fn save(&self) -> Vec<u8> {
        let (unit, module) = (self.unit(), self.unit().module());
        Saved::of(module, module.text(unit.stored().name), &self.vm.state).write()
    }
}

impl<H: 'static> Linker<H> {
    /// Goes on with a [saved](Game::save) game. To reload scripts, save and restore into the new build.
    ///
    /// In another build of the program, each trigger whose commands are the same keeps its state,
    /// and the changes list the rest. Setting those up may call the game's functions, and any
    /// [`Symbol`](crate::Symbol) or [`TriggerId`](crate::TriggerId) that the game holds must be
    /// looked up again. In the same build, nothing is called.
    pub fn restore(
        &self,
        program: &Program,
        host: &mut H,
        saved: &[u8],
    ) -> Result<(Game<H>, Changes), RestoreError> {
        let saved = Saved::read(saved, &program.limits()).map_err(RestoreError::Unreadable)?;
        let unit = program.units().find(|unit| {
            let module = unit.module();
            module.text(module.tables().dialect) == saved.dialect
                && module.text(unit.stored().name) == saved.unit
        });
        let unit = unit
            .ok_or_else(|| RestoreError::NoSuchUnit(String::from_utf8_lossy(saved.unit).into()))?;
        let Restored { state, mut changes, kept, cancelled } =
            trigc_vm::restore(&saved, unit.module(), &unit.limits())
                .map_err(RestoreError::Unreadable)?;
        let mut game = self.link(&unit, state)?;
        let mut can_differ = true;
        match unit.stored().reload {
            _ if saved.build == unit.module().checksum() => {}
            Some(reload) => {
                game.vm.kept = kept;
                game.with(host).set_up(reload);
                game.vm.kept = Vec::new();
                changes.lost.extend(game.vm.lost.drain(..).map(|what| what.to_string()));
            }
            None => can_differ = false,
        }
        let mut losses = Vec::from_iter(cancelled.iter().filter_map(|it| it.loss(&game.vm.state)));
        // One trigger may have been waiting for many owners.
        losses.sort_unstable();
        losses.dedup();
        changes.lost.append(&mut losses);
        if !can_differ && changes != Changes::default() {
            return Err(RestoreError::Incompatible(changes));
        }
        Ok((game, changes))
    }
}
