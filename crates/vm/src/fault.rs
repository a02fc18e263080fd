use crate::Text;

/// A script that was stopped, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub place: Place,
}

/// Where a program is, in its author's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The trigger of the innermost running function that has one.
    pub trigger: Option<u32>,
    /// The innermost running instruction that has a source line.
    pub pc: Option<u32>,
}

/// Why a script was stopped: mostly one of its [`Limits`](crate::Limits).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultKind {
    /// Past `script_fuel` or `call_fuel`.
    #[error("the script ran past its limit of instructions without waiting")]
    OutOfFuel,
    /// Past `depth` or `nesting`.
    #[error("scripts call each other past the limit of depth")]
    TooDeep,
    /// Past `text_size`.
    #[error("a text grew past the limit of size")]
    TextTooLong,
    /// Past `instances`.
    #[error("the scripts passed their limit of instances")]
    TooManyInstances,
    /// Past `memory`.
    #[error("the scripts passed their limit of memory")]
    OutOfMemory,
    /// The compiler writes no such program, unless a host hands it a value that it never gave out.
    #[error("the program {0}")]
    Misuse(&'static str),
    /// The script or the host gave up, with this message.
    #[error("{0}")]
    Raised(Text),
}
