//! The instruction set. One table drives encoding, verifying and listing.

use serde::{Deserialize, Serialize};

use crate::Bank;

/// An instruction as the VM reads it: three byte operands and an immediate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instr {
    pub op: Op,
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub k: i32,
}

impl Instr {
    /// `slots` fills `a`, `b` and `c` in order.
    pub fn new(op: Op, slots: &[u8], k: i32) -> Self {
        let slot = |index| slots.get(index).copied().unwrap_or(0);
        Self { op, a: slot(0), b: slot(1), c: slot(2), k }
    }

    /// The byte operands that the instruction uses, each with what it means.
    pub fn slots(self) -> impl Iterator<Item = (Slot, u8)> {
        self.op.slots().iter().copied().zip([self.a, self.b, self.c])
    }
}

/// What a byte operand means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A word register.
    W,
    /// A text register.
    T,
    /// A register in the bank of the callee's result; ignored if it has none.
    R,
    /// A signed number.
    S,
    /// An unsigned number.
    U,
}

/// What the immediate means. All but `Int` and `Jump` are unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Immediate {
    None,
    Int,
    /// A distance in instructions, from the next one.
    Jump,
    /// How many `Jump`s follow, not counting the last, which is the default.
    Cases,
    Constant,
    Literal,
    /// An index among the globals of one bank.
    Global(Bank),
    /// An index among a record's fields of one bank, checked when it is used.
    Field,
    Map,
    Record,
    ListType,
    Queue,
    /// An argument list, whose target is unused.
    Parts,
    /// An argument list, whose target is a function.
    Function,
    /// An argument list, whose target is a signature.
    Signature,
    /// An argument list, whose target is an import.
    Import,
}

impl Immediate {
    pub fn is_list(self) -> bool {
        matches!(self, Self::Parts | Self::Function | Self::Signature | Self::Import)
    }

    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Int | Self::Jump)
    }
}

macro_rules! ops {
    ($($code:literal $name:ident [$($slot:ident)*] $immediate:expr, $doc:literal;)*) => {
        /// The numbers are part of the stored format. One that is missing here stands for nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Op {
            $(#[doc = $doc] $name = $code,)*
        }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$name),*];

            /// One more than the greatest number.
            pub(crate) const LIMIT: usize = Op::ALL[Op::ALL.len() - 1] as usize + 1;

            pub(crate) fn numbered(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Op::$name),)*
                    _ => None,
                }
            }

            pub fn slots(self) -> &'static [Slot] {
                match self {
                    $(Op::$name => &[$(Slot::$slot),*],)*
                }
            }

            pub fn immediate(self) -> Immediate {
                use Immediate::*;
                match self {
                    $(Op::$name => $immediate,)*
                }
            }

            /// One line on what it does, for the format's reference.
            pub fn doc(self) -> &'static str {
                match self {
                    $(Op::$name => $doc,)*
                }
            }
        }
    };
}

ops! {
    0 Move [W W] None, "a = b";
    1 LoadInt [W] Int, "a = k";
    2 LoadWord [W] Constant, "a = constant k";
    3 MoveText [T T] None, "a = b";
    4 LoadText [T] Literal, "a = text k";

    5 Add [W W W] None, "a = b + c, wrapping";
    6 Subtract [W W W] None, "a = b - c, wrapping";
    7 Multiply [W W W] None, "a = b * c, wrapping";
    8 Divide [W W W] None, "a = b / c, towards zero and wrapping; 0 if c is 0";
    9 Remainder [W W W] None, "a = the remainder of b / c; 0 if c is 0";
    10 Add32 [W W W] None, "a = b + c, wrapped to a signed 32 bits";
    11 Subtract32 [W W W] None, "a = b - c, wrapped to a signed 32 bits";
    12 Multiply32 [W W W] None, "a = b * c, wrapped to a signed 32 bits";
    13 Min [W W W] None, "a = the lesser of b and c";
    14 Max [W W W] None, "a = the greater of b and c";
    15 And [W W W] None, "a = the bits in both b and c";
    16 Or [W W W] None, "a = the bits in b or c";
    17 Xor [W W W] None, "a = the bits in just one of b and c";
    18 ShiftLeft [W W W] None, "a = b << c; 0 unless c is in 0..64";
    19 ShiftRight [W W W] None, "a = b >> c, filling with zeros; 0 unless c is in 0..64";
    20 AddInt [W W] Int, "a = b + k, wrapping";
    21 Add32Int [W W] Int, "a = b + k, wrapped to a signed 32 bits";
    22 Equal [W W W] None, "a = 1 if b == c, else 0";
    23 Less [W W W] None, "a = 1 if b < c, else 0";
    24 LessOrEqual [W W W] None, "a = 1 if b <= c, else 0";
    25 Not [W W] None, "a = 1 if b is 0, else 0";
    26 Random [W W] None, "a = a random number in 0..b; 0, with nothing drawn, if b < 1";

    27 FloatAdd [W W W] None, "a = b + c";
    28 FloatSubtract [W W W] None, "a = b - c";
    29 FloatMultiply [W W W] None, "a = b * c";
    30 FloatDivide [W W W] None, "a = b / c";
    31 FloatMin [W W W] None, "a = c if c < b, else b";
    32 FloatMax [W W W] None, "a = c if c > b, else b";
    33 FloatEqual [W W W] None, "a = 1 if b == c, else 0";
    34 FloatLess [W W W] None, "a = 1 if b < c, else 0";
    35 FloatLessOrEqual [W W W] None, "a = 1 if b <= c, else 0";
    36 IntToFloat [W W] None, "a = the float nearest to b";
    37 FloatToInt [W W] None, "a = b, towards zero and saturating; 0 for NaN";

    38 Jump [] Jump, "jump by k";
    39 JumpEqual [W W] Jump, "jump by k if a == b";
    40 JumpNotEqual [W W] Jump, "jump by k if a != b";
    41 JumpLess [W W] Jump, "jump by k if a < b";
    42 JumpLessOrEqual [W W] Jump, "jump by k if a <= b";
    43 JumpEqualInt [W S] Jump, "jump by k if a == b";
    44 JumpNotEqualInt [W S] Jump, "jump by k if a != b";
    45 JumpLessInt [W S] Jump, "jump by k if a < b";
    46 JumpAtLeastInt [W S] Jump, "jump by k if a >= b";
    47 Switch [W] Cases, "skip a instructions if a is in 0..k, else k";

    48 Concat [T] Parts, "a = the arguments joined, with words in decimal";
    49 TextSlice [T] Parts, "a = the bytes of a text from a start up to an end, both clamped";
    50 TextIsSet [W T] None, "a = 1 unless b is unset";
    51 TextIsNumber [W T] None, "a = 1 if b is an integer in its shortest form, else 0";
    52 TextToInt [W T] None, "a = that integer, or 0";
    53 TextLength [W T] None, "a = the number of bytes in b";
    54 TextByte [W T W] None, "a = byte c of b, or -1";
    55 TextEqual [W T T] None, "a = 1 if b and c have the same bytes, else 0";
    56 TextEqualFolded [W T T] None, "as `TextEqual`, ignoring ASCII case";

    58 GetGlobal [W] Global(Bank::Word), "a = word global k";
    59 SetGlobal [W] Global(Bank::Word), "word global k = a";
    60 GetTextGlobal [T] Global(Bank::Text), "a = text global k";
    61 SetTextGlobal [T] Global(Bank::Text), "text global k = a";
    62 MapGet [W W] Map, "a = the value of key b in map k, or 0";
    63 MapSet [W W] Map, "the value of key a in map k = b; 0 removes the key";

    64 New [W] Record, "a = a new record of type k";
    65 GetField [W W] Field, "a = word field k of record b";
    66 SetField [W W] Field, "word field k of record a = b";
    67 GetTextField [T W] Field, "a = text field k of record b";
    68 SetTextField [W T] Field, "text field k of record a = b";
    69 IsAlive [W W] None, "a = 1 if handle b is neither null nor stale, else 0";
    70 Kill [W] None, "free record or list a, if it is alive, and cancel its task";

    71 NewList [W] ListType, "a = a new, empty list of type k";
    72 ListLength [W W] None, "a = the length of list b";
    73 ListGet [W W W] None, "a = item c of list b";
    74 ListSet [W W W] None, "item b of list a = c";
    76 ListRemove [W W] None, "remove item b of list a";
    77 ListPush [W W] None, "append b to list a";
    78 ListTruncate [W W] None, "keep at most b items of list a";
    79 ListFind [W W W] None, "a = the first index of c in list b, or -1";

    80 Call [R] Function, "a = the result of calling the target";
    81 CallAt [R W] Signature, "a = the result of calling function b - 1, which has that signature";
    82 Import [R] Import, "a = the result of the host's function";
    83 Return [] None, "return nothing";
    84 ReturnWord [W] None, "return a";
    85 ReturnText [T] None, "return a";
    86 Fault [T] None, "stop the script, with message a";

    87 Start [R W] Signature, "run function b - 1 as the task of its first argument; a is ignored";
    89 AddGlobal [W S] Global(Bank::Word), "add b to word global k, wrapping; a = the sum";
    90 Sleep [W W] Queue, "suspend the task on queue k until time a, with key b; it resumes with its record in word 0";
    91 Alarm [W W] None, "if the task of record a is asleep, its time = b";
    93 Stop [W] None, "if the task of record a is asleep, cancel it";
    94 IsBusy [W W] None, "a = 1 if record b is alive and its task is running or asleep, else 0";
    95 Drain [W] Queue, "advance queue k to time a, and resume its due tasks in order of key";
    96 Clock [W] Queue, "a = the time of queue k, which starts at -1";
    97 Turn [W W] Queue, "a = the earliest time at which a task of queue k with key b can run";
    98 Rekey [W W] None, "if the task of record a is asleep, its key = b";
    99 IsKept [W W] None, "a = 1 if a reload is running and trigger b - 1 is as it was, else 0";

    100 Multiply32Int [W W] Int, "a = b * k, wrapped to a signed 32 bits";
    101 DivideInt [W W] Int, "a = b / k, as `Divide`";
    102 AndInt [W W] Int, "a = the bits in both b and k";
    103 MapKeys [W] Map, "append the keys of map k to list a, least first";
    104 JumpLessWide [W S U] Jump, "jump by k if a < b * 256 + c";
    105 JumpAtLeastWide [W S U] Jump, "jump by k if a >= b * 256 + c";
    106 CountUp [W W] Jump, "add 1 to a, wrapping; then jump by k if a < b";

    107 IsNotZero [W W] None, "a = 0 if b is 0, else 1";
    108 IntToText [T W] None, "a = b in decimal";
    109 TextOrEmpty [T T] None, "a = b, or empty if b is unset";
    110 FindLinked [W W T] Field, "a = the first record from b on whose first text field equals c, or 0; word field k leads to the next";
    111 SetFieldInt [W S] Field, "word field k of record a = b";
    112 SetGlobalInt [S] Global(Bank::Word), "word global k = a";
    113 TextToNatural [W T] None, "a = the integer that `TextToInt` gives, if b is one in 0..2^31; else -1";
    114 SleepAgain [W] Queue, "as `Sleep`, until a after the time of queue k, with the key that the task last had";
}

/// One entry of an argument list or a data table: an index, with its kind in the low two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Operand(pub u32);

/// An [`Operand`], unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Word(u8),
    Text(u8),
    Constant(u32),
    Literal(u32),
}

impl Operand {
    #[inline]
    pub fn unpack(self) -> Argument {
        let index = self.0 >> 2;
        match self.0 & 3 {
            0 => Argument::Word(index as u8),
            1 => Argument::Text(index as u8),
            2 => Argument::Constant(index),
            _ => Argument::Literal(index),
        }
    }

    /// Its index among the registers, constants or literals.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize >> 2
    }

    /// `None` for a constant or a literal.
    #[inline]
    pub fn register(self) -> Option<u8> {
        (self.0 & 2 == 0).then_some(self.index() as u8)
    }

    #[inline]
    pub fn bank(self) -> Bank {
        if self.0 & 1 == 0 { Bank::Word } else { Bank::Text }
    }
}

impl From<Argument> for Operand {
    #[inline]
    fn from(argument: Argument) -> Self {
        Self(match argument {
            Argument::Word(register) => u32::from(register) << 2,
            Argument::Text(register) => u32::from(register) << 2 | 1,
            Argument::Constant(index) => index << 2 | 2,
            Argument::Literal(index) => index << 2 | 3,
        })
    }
}
