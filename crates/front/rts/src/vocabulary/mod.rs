//! The commands of RTS, read from `tables/commands.tsv` and from a fork's own table.

pub(crate) mod engine;
pub(crate) mod items;
mod routine;
mod signature;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use trigc_diagnostics::table::{self, Mistake, Read, Row, Spelt};
use trigc_diagnostics::{Findings, Spanned, quote, spelt, suggest};
use trigc_ir::Job;
use trigc_ir::level::{Template, Term, TermKind};

use crate::name;
use crate::rules::BAD_VOCABULARY;
pub(crate) use signature::{Fallback, Named, Param, Presence, Signature, Type};

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    commands: Vec<Command>,
    by_name: FxHashMap<Vec<u8>, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Command {
    pub name: String,
    pub op: Op,
    pub scope: Scope,
    pub kind: Kind,
    pub signature: Signature,
    pub context: Vec<Context>,
    pub since: String,
    pub status: Status,
    /// Its words, meaning and documentation, with a parameter for each of `signature`'s.
    pub term: Arc<Term>,
}

spelt! {
    /// Where a line may stand.
    Scope { Any = "any", Top = "top", Map = "map", Trigger = "trigger" | "", }
}

spelt! {
    Kind {
        Directive = "directive", Open = "open", Close = "close", Property = "property",
        Condition = "condition", Flow = "flow", Control = "control", Display = "display",
        Player = "player", World = "world" | "command" | "action", Game = "game",
    }
}

spelt! {
    Status {
        Current = "current" | "", Obsolete = "obsolete", Only3dge = "3dge-only",
        Removed = "removed",
    }
}

spelt! {
    /// What the game is told besides an action's own arguments. The first three are all the
    /// script's players under the RTS rules, and differ only in EDGE-Classic.
    Context {
        /// Those who last met the conditions.
        Viewers = "viewers",
        /// Those in the area at that moment.
        Occupants = "occupants",
        /// The local player.
        Actors = "actors",
        /// Whoever is taken to have used a line, if anyone.
        Activator = "activator",
        Slot = "slot",
        Style = "style",
        Area = "area",
        /// The source of this instance's sounds.
        Voice = "voice",
        /// The node from which a new thing follows a path.
        Path = "path",
    }
}

spelt! {
    /// The commands that mean something to the compiler. The rest are only handed to the game.
    Op {
        Version = "#VERSION", Define = "#DEFINE", ClearAll = "#CLEARALL", ClearMap = "#CLEAR_MAP",
        StartMap = "START_MAP", EndMap = "END_MAP",
        Radius = "RADIUS_TRIGGER", Rect = "RECT_TRIGGER",
        SectorTag = "SECTOR_TRIGGER_TAG", SectorIndex = "SECTOR_TRIGGER_INDEX",
        EndTrigger = "END_RADIUS_TRIGGER" | "END_SECTOR_TRIGGER",
        Name = "NAME", Tag = "TAG", WhenAppear = "WHEN_APPEAR", WhenPlayerNum = "WHEN_PLAYER_NUM",
        NetMode = "NET_MODE", Repeatable = "TAGGED_REPEATABLE", Use = "TAGGED_USE",
        Independent = "TAGGED_INDEPENDENT", Immediate = "TAGGED_IMMEDIATE",
        PlayerSpecific = "TAGGED_PLAYER_SPECIFIC", Disabled = "TAGGED_DISABLED",
        Path = "TAGGED_PATH", PathEvent = "PATH_EVENT",
        OnDeath = "ONDEATH", OnFloor = "ONHEIGHT", OnCeiling = "ONCEILINGHEIGHT",
        OnCondition = "ONCONDITION",
        Wait = "WAIT", Label = "LABEL", Jump = "JUMP", JumpOn = "JUMP_ON", Sleep = "SLEEP",
        Retrigger = "RETRIGGER", WaitUntilDead = "WAIT_UNTIL_DEAD",
        EnableScript = "ENABLE_SCRIPT", DisableScript = "DISABLE_SCRIPT",
        EnableTagged = "ENABLE_TAGGED", DisableTagged = "DISABLE_TAGGED",
        TipSlot = "TIP_SLOT", TipAlign = "TIP_SET_ALIGN",
        Menu = "SHOW_MENU" | "SHOW_MENU_LDF", MenuStyle = "MENU_STYLE",
        Heal = "HEALPLAYER", Armour = "GIVEARMOUR",
        Damage = "DAMAGEPLAYER", Give = "GIVE_BENEFIT", Lose = "LOSE_BENEFIT",
        WeaponEvent = "WEAPON_EVENT",
        Spawn = "SPAWNTHING" | "SPAWNTHING_AMBUSH" | "SPAWNTHING_FLASH",
        DamageMonsters = "DAMAGE_MONSTERS", ThingEvent = "THING_EVENT",
        ReplaceThing = "REPLACE_THING", ActivateLine = "ACTIVATE_LINETYPE",
        MoveSector = "MOVE_SECTOR", LightSector = "LIGHT_SECTOR",
        BlockLines = "BLOCK_LINES", UnblockLines = "UNBLOCK_LINES",
        Fog = "FOG_SECTOR", ByIndex = "SECTORV" | "SECTORL", ChangeTexture = "CHANGE_TEX",
        Sound = "PLAYSOUND", Skill = "SKILL", HubExit = "HUB_EXIT",
        Exit = "EXITLEVEL" | "SECRETEXIT", GotoMap = "GOTOMAP",
        Plain = "",
    }
}

/// Each column, and what it was called in the vocabulary files of 0.1.
const NAME: [&str; 2] = ["name", "command"];
const GROUP: [&str; 2] = ["group", "kind"];
const PARAMS: [&str; 2] = ["params", "args"];
const DOC: [&str; 2] = ["doc", "effect"];

fn cell<'a>(row: &Row<'a>, [column, released]: [&str; 2]) -> Spanned<&'a str> {
    let cells = [row.cell(column), row.cell(released)];
    cells.into_iter().find(|cell| !cell.value.is_empty()).unwrap_or(cells[0])
}

static BUILT_IN: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::default();
    for row in table::built_in(include_str!("../../tables/commands.tsv")) {
        vocabulary.insert(Command::read(&row).expect("the built-in table is well formed"));
    }
    vocabulary
});

impl Vocabulary {
    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The built-in one, with the job's vocabulary files.
    pub(crate) fn of(job: &Job, findings: &mut Findings) -> Cow<'static, Self> {
        let mut vocabulary = Cow::Borrowed(Self::built_in());
        job.read_vocabulary(BAD_VOCABULARY, findings, |row| vocabulary.to_mut().add(row));
        vocabulary
    }

    /// Adds a fork's action, or says which cell is wrong and why.
    fn add(&mut self, row: &Row) -> Read<()> {
        let command = Command::read(row)?;
        let refuse = |columns, why: &str| Err(Mistake::new(cell(row, columns).span, why));
        if self.find(command.name.as_bytes()).is_some_and(Command::is_known) {
            return refuse(NAME, "RTS already has this command");
        }
        if crate::interface::is_reserved(&command.name.to_ascii_lowercase()) {
            return refuse(NAME, "the program and the game already use this name");
        }
        if !command.is_for_the_game() || command.scope != Scope::Trigger {
            return refuse(GROUP, "only actions can be added: display, player, world or game");
        }
        self.insert(command);
        Ok(())
    }

    fn insert(&mut self, command: Command) {
        self.by_name.insert(name::loose(&command.name), self.commands.len());
        self.commands.push(command);
    }

    pub(crate) fn find(&self, word: &[u8]) -> Option<&Command> {
        // Every line comes through here, so the key is made on the stack.
        let mut key = [0; 64];
        let length =
            key.iter_mut().zip(name::significant(word)).map(|(to, from)| *to = from).count();
        self.by_name.get(&key[..length]).map(|&index| &self.commands[index])
    }

    /// The commands that the engine knows.
    pub(crate) fn known(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().filter(|command| command.is_known())
    }

    /// What the author of an unknown `word` most likely meant.
    pub(crate) fn nearest(&self, word: &[u8], budget: &suggest::Budget) -> Option<&Command> {
        let word = name::loose(word);
        // Any shape of trigger has the same closer, which authors do not expect.
        if word.starts_with(b"END") && word.windows(4).any(|part| part == b"TRIG") {
            return self.find(b"END_RADIUS_TRIGGER");
        }
        let found = budget.nearest(word, self.known().map(|command| name::loose(&command.name)))?;
        self.find(&found)
    }
}

impl Command {
    fn read(row: &Row) -> Read<Self> {
        fn parse<T>(cell: Spanned<&str>, read: impl Fn(&str) -> Option<T>) -> Read<T> {
            read(cell.value).ok_or_else(|| {
                Mistake::new(cell.span, format!("cannot read {}", quote(cell.value))).help(
                    "a row needs `name`, `kind` and `params`, as in `SHAKE`, `command` and \
                     `force:float [time:time=1]`",
                )
            })
        }
        let name = parse(cell(row, NAME), |text| {
            let fits = (1..60).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_graphic());
            fits.then(|| text.to_ascii_uppercase())
        })?;
        let signature = parse(cell(row, PARAMS), Signature::parse)?;
        let kind = row.word("kind").unwrap_or(TermKind::Command);
        let mut term = Term::with_params(row, kind, signature.term_params())?;
        (term.name, term.doc) = (name.clone(), cell(row, DOC).value.to_owned());
        if row.get("words").is_empty() {
            let holes: String = (0..term.params.len()).map(|it| format!("[ {{{it}}}]")).collect();
            let words = Template::parse(&(name.clone() + &holes), &|hole| hole.parse().ok());
            term.words = words.unwrap_or_else(|| Template::plain(&name));
        }
        let mut command = Self {
            op: Op::from_word(&name).unwrap_or(Op::Plain),
            name,
            scope: row.word("scope")?,
            kind: Kind::read(cell(row, GROUP))?,
            signature,
            context: row.words("context").map(Context::read).collect::<Read<_>>()?,
            since: row.get("since").to_owned(),
            status: row.word("status")?,
            term: Arc::new(term),
        };
        Arc::make_mut(&mut command.term).routine = routine::of(&command);
        Ok(command)
    }

    pub(crate) fn is_known(&self) -> bool {
        matches!(self.status, Status::Current | Status::Obsolete)
    }

    /// Whether the command becomes an import.
    pub(crate) fn is_for_the_game(&self) -> bool {
        matches!(self.kind, Kind::Display | Kind::Player | Kind::World | Kind::Game)
    }

    /// Whether the command is a step in time, rather than a fact about the whole trigger.
    pub(crate) fn is_step(&self) -> bool {
        self.scope == Scope::Trigger && !matches!(self.kind, Kind::Property | Kind::Condition)
    }

    /// How to write the command, as in `JUMP label [chance]`.
    pub(crate) fn usage(&self) -> String {
        format!("{}{}", self.name, self.signature)
    }
}
