//! What can be read of the unit that a game runs.

use alloc::vec::Vec;
use core::ffi::c_char;

use trigc_runtime::{Symbol, TriggerId};

use crate::game::GameHandle;
use crate::linker::typed;
use crate::pointers::{required, slice, string};
use crate::status::{Failure, Status, guard, guard_value};
use crate::value::{Bytes, RawValue, text_bytes};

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

/// How many names the scripts use. They are numbered from 0, which is the empty name.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_symbol_count(game: Option<&GameHandle>) -> usize {
    guard_value(|| required(game)?.with(|cx| cx.unit().symbols().len()))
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
        let function = required(function)?;
        // SAFETY: the header's rule for pointers; and C gave this function for these types.
        unsafe {
            each_row(required(game)?, table, signature, |game, row| function(game, row.as_ptr()))
        }
    })
}

/// # Safety
/// `table` and `signature` are NULL or C strings.
pub(crate) unsafe fn each_row(
    game: &GameHandle,
    table: *const c_char,
    signature: *const c_char,
    visit: impl Fn(*mut GameHandle, &[RawValue]),
) -> Result<(), Failure> {
    // SAFETY: passed on to the caller.
    let (name, signature) = unsafe { (string(table)?, string(signature)?) };
    let table = typed(game.interface.table(&name), "table", &name, &signature)?;
    game.with(|cx| {
        for row in cx.unit().rows_untyped(table) {
            let texts = Vec::from_iter(row.iter().map(text_bytes));
            let cells = row.iter().zip(&texts).map(|(it, text)| RawValue::new(it, text.as_deref()));
            GameHandle::lend_context(cx, |game| visit(game, &Vec::from_iter(cells)));
        }
    })
}
