//! The game commands that only scripts can give, and the variables that stand for them.

use crate::is_abbreviation;

/// What a trigger is attached to, which decides how its commands are spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Mob,
    Object,
    Room,
}

impl Owner {
    /// In the order of the numbers that trigger files use.
    pub const ALL: [Self; 3] = [Self::Mob, Self::Object, Self::Room];

    /// The first letter of this owner's script commands.
    pub fn letter(self) -> u8 {
        b"mow"[self as usize]
    }

    /// In the order in which an abbreviation is tried.
    pub fn commands(self) -> &'static [ScriptCommand] {
        use ScriptCommand::*;
        match self {
            Self::Mob => &[
                Asound, Kill, Junk, Damage, Door, Echo, Recho, EchoAround, Send, Load, Purge, Goto,
                At, Teleport, Force, Hunt, Remember, Forget, Transform, ZoneEcho, Follow, Log,
            ],
            Self::Object => &[
                Asound, At, Door, Damage, Echo, EchoAround, Force, Load, Purge, Recho, Send,
                SetValue, Teleport, Timer, Transform, ZoneEcho, Move, Log,
            ],
            Self::Room => &[
                Asound, Door, Echo, EchoAround, Force, Load, Purge, Recho, Send, Teleport,
                ZoneEcho, Damage, At, Move, Log,
            ],
        }
    }

    /// The script command that `word` names. Objects and rooms accept any abbreviation.
    pub fn command(self, word: &[u8]) -> Option<ScriptCommand> {
        let (letter, stem) = word.split_first()?;
        let matches = |command: &ScriptCommand| match self {
            Self::Mob => stem.eq_ignore_ascii_case(command.name().as_bytes()),
            _ => stem.is_empty() || is_abbreviation(stem, command.name().as_bytes()),
        };
        let ours = letter.to_ascii_lowercase() == self.letter();
        ours.then(|| self.commands().iter().copied().find(matches))?
    }

    /// As [`command`](Self::command), but not for an abbreviation.
    pub fn command_in_full(self, word: &[u8]) -> Option<ScriptCommand> {
        self.command(word).filter(|command| command.name().len() + 1 == word.len())
    }

    /// What the variable for `alias` runs here: an echo, where this owner has no such command.
    pub fn aliased(self, alias: ScriptCommand) -> ScriptCommand {
        if self.commands().contains(&alias) { alias } else { ScriptCommand::Echo }
    }
}

/// A command without its owner's letter: `mecho`, `oecho` and `wecho` are all `Echo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScriptCommand {
    Echo,
    Send,
    EchoAround,
    Asound,
    ZoneEcho,
    Recho,
    Load,
    Purge,
    Teleport,
    Force,
    Damage,
    Door,
    At,
    Transform,
    Move,
    Log,
    Kill,
    Junk,
    Goto,
    Hunt,
    Follow,
    Remember,
    Forget,
    Timer,
    SetValue,
}

impl ScriptCommand {
    /// Each command and its name. The first sixteen have a variable of that name.
    pub const ALL: [(Self, &'static str); 25] = [
        (Self::Echo, "echo"),
        (Self::Send, "send"),
        (Self::EchoAround, "echoaround"),
        (Self::Asound, "asound"),
        (Self::ZoneEcho, "zoneecho"),
        (Self::Recho, "recho"),
        (Self::Load, "load"),
        (Self::Purge, "purge"),
        (Self::Teleport, "teleport"),
        (Self::Force, "force"),
        (Self::Damage, "damage"),
        (Self::Door, "door"),
        (Self::At, "at"),
        (Self::Transform, "transform"),
        (Self::Move, "move"),
        (Self::Log, "log"),
        (Self::Kill, "kill"),
        (Self::Junk, "junk"),
        (Self::Goto, "goto"),
        (Self::Hunt, "hunt"),
        (Self::Follow, "follow"),
        (Self::Remember, "remember"),
        (Self::Forget, "forget"),
        (Self::Timer, "timer"),
        (Self::SetValue, "setval"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The command that the built-in variable `name` stands for. The variable's value is the
    /// owner's spelling of the command and one space.
    pub fn from_alias(name: &[u8]) -> Option<Self> {
        let mut aliases = Self::ALL[..=Self::Log as usize].iter();
        aliases.find(|(_, alias)| name.eq_ignore_ascii_case(alias.as_bytes())).map(|found| found.0)
    }
}
