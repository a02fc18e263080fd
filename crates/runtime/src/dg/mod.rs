//! DG Scripts for a MUD that has them already. Only its line interpreter is replaced.
//!
//! The game keeps its attachments, matching, variables, commands and event queue, and lends them
//! through [`Host`]. Where it would have interpreted a trigger, it [begins](Session::begin) a run
//! and [resumes](Session::resume) it, at once and after each wait.

mod host;
mod imports;
mod layout;
mod programs;
mod session;

use alloc::rc::Rc;
use alloc::vec::Vec;

pub use host::{Field, Host};
use programs::Loaded;
pub use session::Session;
use trigc_vm::Handle;

use crate::{LinkError, Linker};

/// The triggers of a world, and their runs. It stays on the thread that made it.
pub struct Interpreter<H: Host> {
    /// The game's own state.
    pub host: H,
    linker: Rc<Linker<Self>>,
    /// In order of vnum and kind.
    triggers: Vec<Definition<H>>,
    /// Those of the program that is being loaded.
    announced: Vec<Header>,
    runs: Vec<Slot<H>>,
    free_runs: Vec<u32>,
    /// The slot of the innermost run that is running.
    current: Option<usize>,
    /// For the lines that it puts together, kept so that a command does not allocate.
    spare_line: Vec<u8>,
}

/// A program lasts while a trigger or a run is in it.
struct Definition<H: Host> {
    program: Rc<Loaded<H>>,
    header: Header,
}

/// What a program tells of one of its triggers.
#[derive(Clone, Copy)]
struct Header {
    record: Handle,
    /// Its function.
    body: u32,
    trigger: crate::TriggerId,
    vnum: i64,
    kind: i64,
    /// A bit for each event variable that its code uses.
    variables: u32,
}

/// Its generation is odd while it holds a run.
struct Slot<H: Host> {
    generation: u32,
    run: Option<Running<H>>,
}

struct Running<H: Host> {
    program: Rc<Loaded<H>>,
    header: Header,
    /// Null until it first runs.
    instance: Handle,
    owner: crate::Entity,
    context: H::Context,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Begun,
    Waiting,
    Running,
    /// While it was running. Its slot is freed once it has returned.
    Cancelled,
}

/// One run of a trigger, from its first line to its end. Once that is over, it names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Run(pub u64);

/// How far a run got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it returned, or 1. The engine heeds this only up to the first wait.
    pub result: i32,
    /// What the game should do with it.
    pub state: State,
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It has ended, and the game should drop its locals.
    Done,
    /// The game should resume it after this many pulses.
    Waiting(i64),
    /// It waits for ever, as after a `wait` with no time. It keeps its trigger busy.
    Stuck,
    /// It was cancelled while it ran, so its owner may be gone.
    Cancelled,
}

/// Where a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its trigger.
    pub vnum: i64,
    /// The command that is running, or the one after which it waits. Commands are the lines that
    /// are not empty, from 1. It is 0 before the first, and in a stripped program.
    pub command: u32,
}

/// Why the interpreter did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program has no DG triggers.
    #[error("the program has no DG triggers")]
    NoTriggers,
    /// The program is from trigc 0.1, whose triggers need their dispatcher.
    #[error("the program was built by trigc 0.1, and has to be built again for an interpreter")]
    Outdated,
    /// The program asks for something that this runtime lacks.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// No program that was loaded has this vnum.
    #[error("there is no trigger {0}")]
    NoSuchTrigger(i64),
    /// The run is over.
    #[error("there is no such run")]
    NoSuchRun,
    /// The run has called the game, which is now trying to resume it.
    #[error("the run is running already")]
    Running,
    /// A limit was reached while the program was loaded.
    #[error(transparent)]
    Fault(#[from] crate::Fault),
}

impl<H: Host> Interpreter<H> {
    /// One with no triggers yet.
    pub fn new(host: H) -> Self {
        Self::with_functions(host, |_| {})
    }

    /// As [`new`](Self::new), for a game that has functions for some commands and fields.
    ///
    /// `define` gives them as it would to the dispatcher. A line or a reference whose parts are
    /// known then goes straight to its function, and no text is made or read for it. Those are the
    /// `field_` queries, and `echo`, `asound`, `log`, `send`, `echoaround`, `damage`, `say` and
    /// `emote`. The [`Host`] still gets whatever is put together as the script runs.
    pub fn with_functions(host: H, define: impl FnOnce(&mut Linker<Self>)) -> Self {
        let mut linker = Linker::new(crate::hosts::dg::INTERFACE);
        define(&mut linker);
        imports::complete(&mut linker);
        Self {
            host,
            linker: linker.into(),
            triggers: Vec::new(),
            announced: Vec::new(),
            runs: Vec::new(),
            free_runs: Vec::new(),
            current: None,
            spare_line: Vec::new(),
        }
    }

    /// What the game's own loop works through. A [`Host`]'s functions get the same type.
    pub fn session(&mut self) -> Session<'_, H> {
        Session { interpreter: self, in_hand: None }
    }
}
