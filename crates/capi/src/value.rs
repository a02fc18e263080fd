use std::ffi::c_char;

use trigc_runtime::{Entity, Players, Port, Symbol, Text, Ticks, TriggerId, Type, Value};

use crate::pointers;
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
        Self { data: std::ptr::null(), size: 0 }
    }
}

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        // An empty slice's own pointer dangles, and C may not so much as pass such a one on.
        let data = if bytes.is_empty() { c"".as_ptr() } else { bytes.as_ptr().cast() };
        Self { data, size: bytes.len() }
    }
}

impl Bytes {
    /// # Safety
    /// `data` is NULL or points to `size` bytes.
    pub(crate) unsafe fn text(self) -> Text {
        if self.data.is_null() {
            return Text::UNSET;
        }
        // SAFETY: passed on to the caller.
        unsafe { pointers::slice(self.data.cast::<u8>(), self.size) }.unwrap_or_default().into()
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
        unsafe { std::mem::zeroed() }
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

/// Lends values to C for the length of `work`. Only the rare long list allocates.
#[inline]
pub(crate) fn lend(values: &[Value], work: &mut dyn FnMut(&[RawValue])) {
    const USUAL: usize = 12;
    match values.len() {
        count @ ..=USUAL => lend_from(0, values, &mut [RawValue::zero(); USUAL][..count], work),
        count => lend_from(0, values, &mut vec![RawValue::zero(); count], work),
    }
}

/// A text that is held as a number has bytes only while they are borrowed, so each text keeps a
/// frame of this function until `work` is done.
fn lend_from(
    start: usize,
    values: &[Value],
    raw: &mut [RawValue],
    work: &mut dyn FnMut(&[RawValue]),
) {
    for (index, value) in values.iter().enumerate().skip(start) {
        let bytes = text_bytes(value);
        raw[index] = RawValue::new(value, bytes.as_deref());
        if bytes.is_some() {
            return lend_from(index + 1, values, raw, work);
        }
    }
    work(raw);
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

impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = |ty: &Type| TYPES.iter().find(|named| named.1 == *ty).map_or("", |it| it.0);
        let result = self.result.iter().flat_map(|ty| ["->", name(ty)]);
        let words: Vec<_> = self.params.iter().map(name).chain(result).collect();
        f.write_str(&words.join(" "))
    }
}
