//! What one row of each table says.

use std::sync::Arc;

use trigc_diagnostics::table::Spelt;
use trigc_diagnostics::{spelt, text};
use trigc_ir::TermKind;
use trigc_ir::level::{Sort, Term};

use super::Set;
use crate::syntax::{Keyword, Kind};

spelt! {
    /// What a variable or a field holds.
    Value {
        Any = "any",
        Char = "char",
        Object = "object",
        Room = "room",
        Number = "number",
        Bool = "bool",
        Text = "text",
        /// Text that a player can choose.
        Typed = "typed",
        /// A part of the text that the field is applied to.
        Same = "same",
        /// The trigger's owner.
        Owner = "owner",
        Nothing = "nothing",
    }
}

spelt! {
    /// What a field belongs to.
    Holder {
        Text = "text",
        Char = "char",
        Object = "object",
        Room = "room",
        Random = "random",
        Time = "time",
    }
}

spelt! {
    /// What a field does when it is given an argument.
    Effect {
        Read = "",
        Test = "test",
        Add = "add",
        Set = "set",
    }
}

spelt! {
    /// What an argument of a command or a field is.
    Argument {
        Word = "word",
        /// Read as far as it is a number, or else as 0.
        Int = "int",
        /// Refused unless all of it is a number.
        Whole = "whole",
        /// Refused unless it starts with a digit.
        Count = "count",
        /// The rest of the line.
        Text = "text",
        /// The rest of the line, of which nothing is known.
        Rest = "rest",
        /// The rest of the line, which the engine hands to C as a format.
        Format = "format",
        Expression = "expression",
        Delay = "delay",
        /// A variable that is written.
        Name = "name",
        /// A variable that exists.
        Variable = "variable",
        Id = "id",
        Who = "who",
        Mob = "mob",
        Object = "object",
        Room = "room",
        /// A room's vnum, or the room itself.
        AnyRoom = "any-room",
        /// A room's vnum, or someone or something in the room.
        Place = "place",
        Trigger = "trigger",
        /// A trigger's vnum, name or position, or `all`.
        Attached = "attached",
        /// The vnum of something of the owner's kind.
        OwnKind = "own-kind",
        LoadKind = "load-kind",
        Loaded = "loaded",
        Direction = "direction",
        DoorField = "door-field",
        Slot = "slot",
        Exit = "exit",
        /// The rest of the line, run as the owner's command.
        Command = "command",
        PlayerCommand = "player-command",
    }
}

impl Argument {
    pub(crate) fn takes_rest(self) -> bool {
        use Argument::*;
        matches!(self, Text | Rest | Format | Expression | Delay | Id | Command | PlayerCommand)
    }

    pub(super) fn sort(self) -> Sort {
        match self {
            Self::Int | Self::Whole | Self::Count => Sort::Int,
            Self::Delay => Sort::Duration,
            _ if self.takes_rest() => Sort::Text,
            _ => Sort::Ref(self.word()),
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        use Argument::*;
        match self {
            Word | Exit | Slot => "a word",
            Int | Count => "a number",
            Whole => "a whole number",
            Text | Rest | Format => "some text",
            Expression => "an expression",
            Delay => "a length of time",
            Name | Variable => "a variable's name",
            Id => "an id",
            Who => "a character",
            Mob | Object | Room | OwnKind | Loaded => "a vnum",
            Place | AnyRoom => "a room",
            Trigger | Attached => "a trigger",
            LoadKind => "`mob` or `obj`",
            Direction => "a direction",
            DoorField => "a part of an exit",
            Command | PlayerCommand => "a command",
        }
    }
}

spelt! {
    /// How a trigger type reads the header's number and the argument list.
    Filter {
        None = "",
        Chance = "chance",
        /// The list is a start of the word typed.
        Command = "command",
        /// As `Command`; the number is a mask of worn (1), carried (2) and on the floor (4).
        Places = "places",
        /// The list is one phrase if the number is 0, and otherwise several.
        Phrases = "phrases",
        Health = "health",
        Coins = "coins",
        Hour = "hour",
    }
}

spelt! {
    /// How many of an owner's triggers an event runs, and what the game is told.
    Runs {
        First = "",
        All = "all",
        /// Until one swallows the command. A room tries only one.
        UntilSwallowed = "until-swallowed",
        /// The first, whose result replaces the damage.
        FirstForDamage = "for-damage",
    }
}

spelt! {
    /// A word of a command's `effect` column.
    Trait {
        Alias = "alias",
        Loop = "loop",
        Block = "block",
        Bare = "bare",
        Verbatim = "verbatim",
    }
}

spelt! {
    /// Who may type a command.
    Audience {
        Player = "player",
        Social = "social",
        Staff = "staff",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub(crate) argument: Argument,
    pub(crate) is_optional: bool,
    /// What it has to name.
    pub(crate) set: Option<Set>,
}

spelt! {
    /// What is special about how the game raises an event.
    Raised {
        Plainly = "",
        ByClock = "by-clock",
        /// Only those of its entities that there are get a variable.
        InPart = "in-part",
        /// Also for an actor whom the owner cannot see.
        UnseenToo = "unseen-too",
    }
}

/// Lets a row stand for its term, which has its name, words, meaning and documentation.
macro_rules! terms {
    ($($row:ty),*) => {$(
        impl std::ops::Deref for $row {
            type Target = Term;

            fn deref(&self) -> &Term {
                &self.term
            }
        }
    )*};
}

terms!(Command, Field, Variable, TriggerType);

/// A statement such as `set`, or a script command such as `mecho`.
#[derive(Debug)]
pub(crate) struct Command {
    /// Its name is without the owner's letter.
    pub(crate) term: Term,
    /// Empty for a statement.
    pub(crate) owners: Vec<Kind>,
    pub(crate) parameters: Vec<Parameter>,
    /// Whether `%name%` stands for it.
    pub(crate) has_alias: bool,
    /// The keyword whose kind of block it starts, as some forks' `foreach` starts that of `while`.
    pub(crate) opens: Option<Keyword>,
    /// Whether it is typed without the owner's letter.
    pub(crate) is_bare: bool,
    /// Whether a filler word such as `on` is an argument like any other.
    pub(crate) is_verbatim: bool,
}

impl Command {
    /// The command as `spelling` writes it, with its arguments.
    pub(crate) fn signature(&self, spelling: &[u8]) -> String {
        format!("{}{}", text(spelling), &self.documentation().signature[self.name.len()..])
    }
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) holder: Holder,
    pub(crate) term: Term,
    pub(crate) gives: Value,
    /// What it gives a member of.
    pub(crate) set: Option<Set>,
    pub(crate) parameter: Option<Parameter>,
    pub(crate) effect: Effect,
    /// Whether it gives nothing when it makes its change, and so needs no `nop`.
    pub(crate) is_quiet: bool,
}

impl Field {
    /// Whether an argument makes it change the world.
    pub(crate) fn mutates(&self) -> bool {
        matches!(self.effect, Effect::Add | Effect::Set)
    }
}

/// A name that the engine knows without a script having set it.
#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) term: Term,
    /// What it holds without a field.
    pub(crate) gives: Value,
    /// What may stand in the place of a field, and then in that field's parentheses.
    pub(crate) parameters: Vec<Parameter>,
}

#[derive(Debug)]
pub(crate) struct TriggerType {
    pub(crate) kind: Kind,
    pub(crate) letter: u8,
    pub(crate) term: Arc<Term>,
    pub(crate) filter: Filter,
    pub(crate) raised: Raised,
    /// The locals that it starts with.
    pub(crate) binds: Vec<Binding>,
    /// What a result of 0 does; empty if the result is ignored.
    pub(crate) result: String,
    /// `None` for a fork's type, and for Global, which is no event.
    pub(crate) export: Option<Export>,
}

impl TriggerType {
    /// False for Global, which only changes when the others run.
    pub(crate) fn is_event(&self) -> bool {
        self.term.kind == TermKind::Event
    }

    pub(crate) fn binding(&self, name: &[u8]) -> Option<&Binding> {
        self.binds.iter().find(|it| it.name.eq_ignore_ascii_case(name))
    }
}

/// A variable that an event gives its trigger.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    /// In the scripts' encoding.
    pub(crate) name: Vec<u8>,
    pub(crate) holds: Value,
    /// What it holds a member of.
    pub(crate) set: Option<Set>,
}

/// How the game raises an event.
#[derive(Debug)]
pub(crate) struct Export {
    pub(crate) name: String,
    pub(crate) runs: Runs,
    /// What the game gives, with `@` before each that is not a variable of the trigger.
    pub(crate) params: Vec<Binding>,
    pub(crate) doc: String,
}

#[derive(Debug)]
pub(crate) struct PlayerCommand {
    pub(crate) name: String,
    /// The name in the scripts' encoding.
    pub(crate) spelling: Vec<u8>,
    pub(crate) audience: Audience,
}

/// A kind of owner that a fork has added.
#[derive(Debug)]
pub(crate) struct ForkKind {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// The first letter of its script commands.
    pub(crate) letter: Option<u8>,
}
