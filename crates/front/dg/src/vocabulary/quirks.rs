//! The ways in which engines read or run the same script differently.

use trigc_diagnostics::spelt;

spelt! {
    Quirk {
        /// The first `~` ends a string, wherever it is on its line.
        TildeEndsMidLine = "tilde-ends-mid-line",
        /// `~~` does not end a string.
        DoubleTilde = "double-tilde",
        /// `@` starts a colour code, which the engine holds as a TAB.
        ColourCodes = "colour-codes",
        BlankBodies = "blank-bodies",
        /// A Command trigger answers to each word of its argument list.
        CommandWordLists = "command-word-lists",
        /// A Command trigger answers to any start of its argument list.
        CommandAbbreviations = "command-abbreviations",
        /// `*` matches any speech even if the header's number is 0.
        StarWithZero = "star-with-zero",
        /// A mob's script commands work under its `%at%` and when it is forced.
        TypedMobCommands = "typed-mob-commands",
        /// A mob may abbreviate its script commands.
        ShortMobCommands = "short-mob-commands",
        /// Other owners may abbreviate theirs.
        ShortCommands = "short-commands",
        MobsUseStaffCommands = "mobs-use-staff-commands",
        /// A statement can run a trigger, which then needs no type.
        Subroutines = "subroutines",
        /// An `end` or `else` outside any `if` ends the trigger.
        StrayEndHalts = "stray-end-halts",
        /// No trigger is ended for looping too often.
        EndlessLoops = "endless-loops",
        /// `30 then` is the number 30.
        NumbersEndAtSpace = "numbers-end-at-space",
        /// `%load% mob` takes the space before a room for the room.
        LoadRefusesRooms = "load-refuses-rooms",
        /// One count of passes serves all loops, and starts again at each run and after each wait.
        LoopsCountedPerRun = "loops-counted-per-run",
        /// Sums are not grouped as the stock engine groups them.
        OwnArithmetic = "own-arithmetic",
        /// `%actor.skill[kick]%` has the argument `kick`.
        BracketArguments = "bracket-arguments",
        /// A field does not get the arguments of the fields before it on its line.
        SeparateArguments = "separate-arguments",
        /// `detach 1 %self%` needs no `.id`.
        EntitiesAsIds = "entities-as-ids",
        /// `%teleport% %actor% %self.room%` needs no `.vnum`, and a word may name a room too.
        EntitiesAsRooms = "entities-as-rooms",
        /// `4e` is `e` four times.
        RepeatCounts = "repeat-counts",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quirks(u32);

impl Quirks {
    pub(crate) fn of(quirks: &[Quirk]) -> Self {
        Self(quirks.iter().fold(0, |all, &quirk| all | 1 << quirk as u32))
    }

    pub(crate) fn has(self, quirk: Quirk) -> bool {
        self.0 >> quirk as u32 & 1 == 1
    }

    pub(super) fn set(&mut self, quirk: Quirk, is_on: bool) {
        self.0 = self.0 & !(1 << quirk as u32) | u32::from(is_on) << quirk as u32;
    }
}
