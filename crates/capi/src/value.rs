use alloc::format;
use alloc::vec::Vec;
use core::ffi::c_char;
use core::mem::MaybeUninit;

use trigc_runtime::{Entity, Lent, Players, Port, Symbol, Text, Ticks, TriggerId, Type, Value};

use crate::status::{Failure, Status, fail};

/// A trigger's number, or 0 for none; see trigc_game_trigger_key.
pub type RawTrigger = u32;

/// A truth value, which needs no stdbool.h.
///
/// cbindgen:ignore
pub(crate) type Truth = bool;

/// Bytes in the script's own encoding, with no NUL after them. `data` is NULL for unset text.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Bytes {
    pub data: *const c_char,
    pub size: usize,
}

impl Default for Bytes {
    fn default() -> Self {
        Self { data: core::ptr::null(), size: 0 }
    }
}

impl From<&[u8]> for Bytes {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        // An empty slice's own pointer dangles, and C may not so much as pass such a one on.
        let data = if bytes.is_empty() { c"".as_ptr() } else { bytes.as_ptr().cast() };
        Self { data, size: bytes.len() }
    }
}

impl Bytes {
    /// What `trigc_number` was given, if this is from there.
    #[inline(always)]
    pub(crate) fn number(self) -> Option<i64> {
        (self.data.addr() == usize::MAX).then_some((self.size as i32).into())
    }

    /// # Safety
    /// `data` is NULL, points to `size` bytes, or is from `trigc_number`.
    #[inline]
    pub(crate) unsafe fn text(self) -> Text {
        if self.data.is_null() {
            return Text::UNSET;
        }
        if let Some(number) = self.number() {
            return Text::from(number);
        }
        // SAFETY: passed on to the caller.
        Text::from(unsafe { core::slice::from_raw_parts(self.data.cast::<u8>(), self.size) })
    }
}

/// One argument or result. Its signature says which member holds it.
#[repr(C)]
#[derive(Clone, Copy)]
pub union RawValue {
    /// Every type but the other two. A bool is 0 or 1. In players, bit 0 is player 1. An entity is
    /// your own id for it, with 0 for none.
    pub integer: i64,
    pub real: f32,
    pub text: Bytes,
}

impl RawValue {
    /// Zero or unset, whichever member is read.
    pub(crate) fn zero() -> Self {
        // SAFETY: every member may be all zeros.
        unsafe { core::mem::zeroed() }
    }

    /// A text's `bytes` must outlive the result.
    pub(crate) fn new(value: &Value, bytes: Option<&[u8]>) -> Self {
        let mut raw = Self::zero();
        match *value {
            Value::Float(real) => raw.real = real,
            Value::Bool(flag) => raw.integer = flag.into(),
            Value::Int(word) | Value::Ticks(Ticks(word)) | Value::Entity(Entity(word)) => {
                raw.integer = word;
            }
            Value::Players(players) => raw.integer = players.0 as i64,
            Value::Symbol(Symbol(id)) | Value::Trigger(TriggerId(id)) => raw.integer = id.into(),
            _ => raw.text = bytes.map(Bytes::from).unwrap_or_default(),
        }
        raw
    }

    /// # Safety
    /// The member for `ty` has been set, and a text's bytes are there.
    #[inline(always)]
    pub(crate) unsafe fn read(&self, ty: Type) -> Value {
        // SAFETY: only the member for `ty` is read.
        unsafe {
            match ty {
                Type::Text => self.text.text().into(),
                Type::Float => self.real.into(),
                Type::Bool => (self.integer != 0).into(),
                Type::Ticks => Ticks(self.integer).into(),
                Type::Entity => Entity(self.integer).into(),
                Type::Players => Players(self.integer as u64).into(),
                Type::Symbol => Symbol(self.integer as u32).into(),
                Type::Trigger => TriggerId(self.integer as u32).into(),
                _ => self.integer.into(),
            }
        }
    }
}

pub(crate) fn text_bytes(value: &Value) -> Option<trigc_runtime::Bytes<'_>> {
    match value {
        Value::Text(text) if text.is_set() => Some(text.bytes()),
        _ => None,
    }
}

/// The most arguments that an import can have, and the most digits of an integer with its sign.
///
/// cbindgen:ignore
const MOST: (usize, usize) = (64, 20);

/// Lends an import's arguments to C for the length of `work`. `floats` has a bit for each that is one.
#[inline(always)]
pub(crate) fn lend<'a>(
    args: impl Iterator<Item = Lent<'a>>,
    floats: u64,
    work: impl FnOnce(*const RawValue),
) {
    let mut raw = [MaybeUninit::<RawValue>::uninit(); MOST.0];
    let mut digits = [[MaybeUninit::uninit(); MOST.1]; MOST.0];
    for (index, (place, arg)) in raw.iter_mut().zip(args).enumerate() {
        place.write(match arg {
            // Elsewhere the low half of a word is where the float is.
            Lent::Word(word) if cfg!(target_endian = "big") && floats >> index & 1 == 1 => {
                RawValue { real: f32::from_bits(word as u32) }
            }
            Lent::Word(integer) => RawValue { integer },
            Lent::Text(text) => RawValue {
                text: match text.stored_bytes() {
                    Some(bytes) => bytes.into(),
                    None if text.is_set() => spell(text, &mut digits[index % MOST.0]),
                    None => Bytes::default(),
                },
            },
        });
    }
    work(raw.as_ptr().cast());
}

#[inline(never)]
fn spell(number: &Text, room: &mut [MaybeUninit<u8>]) -> Bytes {
    let digits = number.bytes();
    (&*room[..digits.len()].write_copy_of_slice(&digits)).into()
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Signature {
    pub params: Vec<Type>,
    pub result: Option<Type>,
}

const TYPES: [(&str, Type); 9] = [
    ("bool", Type::Bool),
    ("int", Type::Int),
    ("ticks", Type::Ticks),
    ("float", Type::Float),
    ("text", Type::Text),
    ("entity", Type::Entity),
    ("players", Type::Players),
    ("symbol", Type::Symbol),
    ("trigger", Type::Trigger),
];

impl Signature {
    pub(crate) fn of(port: Port<'_>) -> Self {
        Self { params: port.params().map(|param| param.ty).collect(), result: port.result() }
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Failure> {
        let ty = |word: &str| match TYPES.iter().find(|named| named.0 == word) {
            Some(named) => Ok(named.1),
            None => {
                fail(Status::TrigcInvalidArgument, format!("{word:?} in {text:?} is not a type"))
            }
        };
        let (params, result) = text.split_once("->").map_or((text, None), |it| (it.0, Some(it.1)));
        Ok(Self {
            params: params.split_whitespace().map(ty).collect::<Result<_, _>>()?,
            result: result.map(|result| ty(result.trim())).transpose()?,
        })
    }
}

impl core::fmt::Display for Signature {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let name = |ty: &Type| TYPES.iter().find(|named| named.1 == *ty).map_or("", |it| it.0);
        let result = self.result.iter().flat_map(|ty| ["->", name(ty)]);
        let words: Vec<_> = self.params.iter().map(name).chain(result).collect();
        f.write_str(&words.join(" "))
    }
}
