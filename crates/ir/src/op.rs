use crate::{FieldId, GlobalId, ImportId, ListId, MapId, QueueId, RecordId, Type};

/// What an instruction does. Each comment starts with the arguments.
///
/// A *fault* stops the script, unwinding to the nearest start, resume or export. Using a stale or
/// null handle is one, except where a comment says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `value`
    Copy,
    /// `word`: the same bits as another word type.
    Cast(Type),
    /// `left, right`
    Arithmetic(Arithmetic),
    /// `left, right`: ordering needs numbers. Texts are equal when their bytes are, so unset
    /// equals empty.
    Compare(Comparison),
    /// `int`
    IntToFloat,
    /// `float`: towards zero, saturating.
    FloatToInt,
    /// `bound`: an int in `0..bound`, or 0 if that is empty.
    Random,

    /// `parts...`: joins texts, and ints or ticks in decimal. The result is never unset.
    Concat,
    /// `text`
    TextIsSet,
    /// `text`: whether it is an integer in its shortest form: `0`, `12`, `-3`, but not `007` or `+1`.
    TextIsNumber,
    /// `text`: that integer, or 0 if `TextIsNumber` is false.
    TextToInt,
    /// `text`: that integer if it is in `0..2^31`, and otherwise -1.
    TextToNatural,
    /// `text`: how many bytes.
    TextLength,
    /// `text, index`: that byte, or -1 if there is none.
    TextByte,
    /// `text, start, end`: those bytes, with both ends clamped to the text.
    TextSlice,
    /// `left, right`: equal apart from ASCII case.
    TextEqualFolded,

    GetGlobal(GlobalId),
    /// `value`
    SetGlobal(GlobalId),
    /// `key`: zero if the key is absent.
    MapGet(MapId),
    /// `key, value`: zero removes the key.
    MapSet(MapId),
    /// `list`: appends the keys, least first.
    MapKeys(MapId),

    /// A record with every field zero or unset.
    New(RecordId),
    /// `record`
    GetField(FieldId),
    /// `record, value`
    SetField(FieldId),
    /// `record, text`: the first record from that one on whose first text field equals the text, or
    /// null. This field leads from each to the next, and is null in the last.
    FindLinked(FieldId),
    /// `handle`: false if it is null or stale.
    IsAlive,
    /// `handle`: frees a record or a list, and does nothing if it is null or stale. The record's
    /// task is cancelled; if it is running, it unwinds as soon as control returns to it.
    Kill,

    NewList(ListId),
    /// `list`
    ListLength,
    /// `list, index`: a fault if there is no such item, as for the next two.
    ListGet,
    /// `list, index, item`
    ListSet,
    /// `list, index`: later items move up.
    ListRemove,
    /// `list, item`
    ListPush,
    /// `list, length`: drops the items from there on.
    ListTruncate,
    /// `list, item`: its first index, or -1.
    ListFind,

    /// `function, arguments...`: the callee may not sleep.
    Call,
    /// `arguments...`: the host or a library may call exports before it returns.
    Import(ImportId),

    /// `function, record, arguments...`: runs the function now as the record's task, in place of a
    /// sleeping one; a fault if that task is running. The function has no result.
    Start,
    /// `time, key`: suspends the running task until a drain reaches that time, which may be
    /// [`NEVER`](crate::NEVER). Locals keep their values. The function's first parameter is the
    /// task's record, and it is only ever started, not called.
    Sleep(QueueId),
    /// `delay`: as `Sleep`, until that long after the clock, and with the key that the task woke with.
    SleepAgain(QueueId),
    /// `record, time`: moves a sleeping task's alarm, and does nothing to any other.
    Alarm,
    /// `record, key`: changes a sleeping task's key, and does nothing to any other.
    Rekey,
    /// `record`: cancels a sleeping task, and does nothing to any other.
    Stop,
    /// `record`: whether its task is running or asleep; false if the handle is null or stale.
    IsBusy,
    /// `time`: moves the clock forward to that time and resumes the due tasks in order of key.
    /// One that falls due meanwhile runs in this drain if its key is greater than that of the
    /// task now running, and otherwise in the next. A fault if this queue is already draining.
    Drain(QueueId),
    /// The time of the present or last drain; -1 before the first.
    Clock(QueueId),
    /// `key`: the earliest time at which a task with that key can still run. That is the clock
    /// while a drain has yet to reach the key, and otherwise one more.
    Turn(QueueId),

    /// `trigger`: true only in a [reload](crate::Unit::reload), for a trigger that is as it was.
    IsKept,

    /// `text`: a fault with this message.
    Fault,
    /// A source statement starts here. It costs nothing unless the build is observed.
    Statement,
    /// `trigger, sentence, values...`: a line of a trigger's story. Each `{}` in the sentence shows
    /// the next value, which may have any named type.
    /// It costs nothing unless the build is observed.
    Tell,
    /// `trigger, index`, both constants: the words of one of its [clauses](crate::level::Behaviour::test),
    /// for a `Tell`. They are worked out only if the build is observed, and are otherwise unset.
    Say,
}

/// Both operands and the result have one type, except that the right operand of a shift is an int,
/// and so is that of a product or quotient of ticks. Integers wrap. Dividing one by zero gives zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// This and the next two wrap to a signed 32-bit result.
    Add32,
    Subtract32,
    Multiply32,
    Min,
    Max,
    And,
    Or,
    Xor,
    ShiftLeft,
    /// Fills with zeros.
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Op {
    #[inline]
    pub fn sleeps(self) -> bool {
        matches!(self, Self::Sleep(_) | Self::SleepAgain(_))
    }

    /// Whether the instruction may be dropped when nothing reads its result.
    #[inline]
    pub fn is_pure(self) -> bool {
        use Op::*;
        matches!(
            self,
            Copy | Cast(_)
                | Arithmetic(_)
                | Compare(_)
                | IntToFloat
                | FloatToInt
                | Concat
                | TextIsSet
                | TextIsNumber
                | TextToInt
                | TextToNatural
                | TextLength
                | TextByte
                | TextSlice
                | TextEqualFolded
                | GetGlobal(_)
                | MapGet(_)
                | GetField(_)
                | FindLinked(_)
                | IsAlive
                | ListLength
                | ListGet
                | ListFind
                | IsBusy
                | IsKept
                | Clock(_)
                | Turn(_)
        )
    }
}
