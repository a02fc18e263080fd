use core::ffi::c_void;

use crate::game::GameHandle;
use crate::linker::LinkerHandle;
use crate::pointers::{not_null, output, required, slice};
use crate::program::ProgramHandle;
use crate::status::{Status, guard, guard_value};
use crate::value::Bytes;

/// The keys of triggers that are new, and start as they would with the level.
pub const TRIGC_ADDED: u32 = 0;
/// The keys of triggers that were edited, and start again.
pub const TRIGC_RESTARTED: u32 = 1;
/// The keys of triggers that are gone.
pub const TRIGC_DROPPED: u32 = 2;
/// Other state that held something, and has no place in the new build.
pub const TRIGC_LOST: u32 = 3;

/// The whole state of the scripts. The bytes last until the next call of this function on this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_save(
    game: Option<&GameHandle>,
    saved: *mut *const c_void,
    size: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (game, (data, size)) = (required(game)?, unsafe { (output(saved)?, output(size)?) });
        let bytes = game.idle()?.save();
        let lent = &mut game.lent.borrow_mut().saved;
        *lent = bytes;
        data.write(lent.as_ptr().cast());
        size.write(lent.len());
        Ok(())
    })
}

/// Goes on with a saved game, in the build that saved it or in another.
///
/// In another, unchanged triggers keep their state, trigc_game_change lists the rest, your functions
/// may be called, and you must look your symbols up again. `user` is yours, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_restore(
    linker: Option<&LinkerHandle>,
    program: Option<&ProgramHandle>,
    saved: *const c_void,
    size: usize,
    user: *mut c_void,
    game: *mut *mut GameHandle,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let saved = unsafe { slice(saved.cast(), size) }?;
        let program = &required(program)?.program;
        not_null(game)?;
        let handle = GameHandle::create(required(linker)?, user, |linker, host| {
            Ok(linker.restore(program, host, saved)?)
        })?;
        // SAFETY: the header's rule for pointers.
        unsafe { output(game) }?.write(handle);
        Ok(())
    })
}

/// Item `index`, from 0, of one list of what a restore changed, or unset past the last. `list` is
/// TRIGC_ADDED, TRIGC_RESTARTED, TRIGC_DROPPED or TRIGC_LOST. It lasts as long as the game.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_change(game: Option<&GameHandle>, list: u32, index: usize) -> Bytes {
    guard_value(|| {
        let changes = &required(game)?.lent.borrow().changes;
        let list = match list {
            TRIGC_ADDED => &changes.added[..],
            TRIGC_RESTARTED => &changes.restarted,
            TRIGC_DROPPED => &changes.dropped,
            TRIGC_LOST => &changes.lost,
            _ => &[],
        };
        Ok(list.get(index).map(|item| item.as_bytes().into()).unwrap_or_default())
    })
}
