//! What can be read of the unit that a game runs.

use std::ffi::c_char;

use trigc_runtime::{Symbol, TriggerId};

use crate::game::GameHandle;
use crate::linker::typed;
use crate::pointers::{required, slice, string};
use crate::status::{Status, guard, guard_value};
use crate::value::{Bytes, RawValue, lend};

/// Takes one row of a table. `cells` follows its signature and lasts until you return.
pub type RowFunction = Option<unsafe extern "C" fn(game: *mut GameHandle, cells: *const RawValue)>;

/// The number of a name, or 0 if the scripts do not use it. It differs from one build to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_symbol(game: Option<&GameHandle>, name: Bytes) -> i64 {
    guard_value(|| {
        // SAFETY: the header's rule for pointers.
        let name = unsafe { slice(name.data.cast::<u8>(), name.size) }?;
        required(game)?.with(|cx| cx.unit().symbol(name).unwrap_or_default().0.into())
    })
}

/// The name with this number, or empty. It lasts as long as the game.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_symbol_name(game: Option<&GameHandle>, symbol: i64) -> Bytes {
    let symbol = Symbol(symbol.try_into().unwrap_or(0));
    guard_value(|| required(game)?.with(|cx| cx.unit().symbol_name(symbol).into()))
}

/// The key of the trigger with this number, or empty. It lasts until the next call of this function
/// on this game.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_trigger_key(game: Option<&GameHandle>, trigger: i64) -> Bytes {
    guard_value(|| {
        let (game, trigger) = (required(game)?, TriggerId(trigger.try_into().unwrap_or(0)));
        let key = game.with(|cx| cx.unit().trigger(trigger).map(|it| it.key.into_owned()))?;
        let lent = &mut game.lent.borrow_mut().key;
        *lent = key.unwrap_or_default();
        Ok(lent.as_bytes().into())
    })
}

/// Gives each row of one of the unit's tables to `function`, which may call the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_rows(
    game: Option<&GameHandle>,
    table: *const c_char,
    signature: *const c_char,
    function: RowFunction,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (name, signature) = unsafe { (string(table)?, string(signature)?) };
        let (game, function) = (required(game)?, required(function)?);
        let table = typed(game.interface.table(&name), "table", &name, &signature)?;
        game.with(|cx| {
            for row in cx.unit().rows_untyped(table) {
                GameHandle::lend_context(cx, |game| {
                    // SAFETY: C gave this function for these types.
                    lend(&row, |it| unsafe { function(game, it.as_ptr()) })
                });
            }
        })
    })
}
