//! What the driver asks of a dialect.

use std::any::Any;
use std::sync::Mutex;

use trigc_diagnostics::table::{self, Read, Row};
use trigc_diagnostics::{FileId, Findings, Rule, Source, Sources, Span};

use crate::level::Terms;
use crate::{Expected, Interface, Module, Outline, TermDoc};

/// Reads one dialect. It touches no files, and returns IR and findings for any input.
pub trait Frontend: Sync {
    /// The name that `--dialect` takes.
    fn name(&self) -> &'static str;

    /// The names that `--target` takes.
    fn targets(&self) -> Vec<&'static str>;

    fn grouping(&self) -> Grouping;

    /// Whether a file or archive member with this lower-case name, without its folder, is worth
    /// reading. Several dialects may claim one name.
    fn claims(&self, file_name: &str) -> bool;

    /// Whether the lump of a WAD with this name, or an archive's [`ASSET_LIST`], is wanted as a
    /// [`Role::Asset`].
    fn reads_asset(&self, _name: &str) -> bool {
        false
    }

    /// What a file is to this dialect, going by its name and content; `None` if nothing.
    fn recognise(&self, source: &Source) -> Option<Role>;

    /// Whether a file that is claimed but not recognised still looks meant as a script, so that to
    /// pass over it would be to hide a mistake.
    fn resembles(&self, _source: &Source) -> bool {
        false
    }

    /// Whether the game decodes a file as the file itself says, so that no `encoding` applies.
    fn reads_unicode(&self) -> bool {
        false
    }

    fn compile(&self, job: &Job<'_>) -> Output;

    /// Every rule that the front-end reports or hands to the shared checks.
    fn rules(&self) -> &'static [&'static Rule];

    /// The text of `rules.md`, with a page for each rule.
    fn rule_pages(&self) -> &'static str;

    /// Everything that a module of this dialect may import, export or hold as data.
    fn interface(&self) -> &'static Interface;

    /// The words of the vocabulary, for completion and the reference pages.
    fn terms(&self) -> Vec<TermDoc>;

    /// The items, types and states that the engine itself defines, which a scenario may name though
    /// no script does.
    fn stock_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Words for the actions of a trace, where their arguments are known only in play. A parameter
    /// is the action's of that name, or `players`. With `None`, an action is worded as its step is.
    fn traced_terms(&self) -> Option<&'static Terms> {
        None
    }

    /// What may be typed after `before`, the text of a script up to the start of a word.
    fn expects(&self, _before: &[u8]) -> Expected {
        Expected { terms: self.terms(), stand_in: Some("x") }
    }
}

/// Which scripts are compiled as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// All scripts make one job.
    Together,
    /// As `Together`, but each folder that is laid out as a MUD's world is a job of its own.
    PerWorld,
    /// Each script is compiled by itself, with every file that is not a script. A job may have several.
    PerFile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Script,
    /// A file that defines names which scripts use.
    Reference,
    /// A fork's additions to the vocabulary.
    Vocabulary,
    /// Game data as it is stored, which need not be text, so no finding points into it. A lump of a
    /// map is named with its map, as in `mod.wad!MAP01/THINGS`.
    Asset,
}

impl Role {
    /// Whether it is text that the game reads, and so is in the game's encoding.
    pub fn is_engine_text(self) -> bool {
        matches!(self, Self::Script | Self::Reference)
    }
}

/// The name of the asset that lists an archive: a line with `IWAD` for a game's own WAD or else
/// nothing, and then one with the name of each member, without its folder.
pub const ASSET_LIST: &str = "(members)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub file: FileId,
    pub role: Role,
    /// Which of the user's paths led to this file.
    pub argument: usize,
    pub listing: Listing,
}

/// What an `index` file, which gives a folder's load order, says of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// There is no index.
    Loose,
    /// The index lists it, and other files that were not read.
    Partial,
    /// It is a part of a file, such as one trigger, and nothing else of its project was read.
    Excerpt,
    /// Every file of the index was read, in the order in which the game loads them.
    Listed,
    /// The index leaves it out, so the game does not load it.
    Unlisted,
    /// It is in no file, and takes the place of the project's trigger with the same key.
    Pasted,
}

#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub sources: &'a Sources,
    /// In load order.
    pub inputs: &'a [Input],
    /// One of [`Frontend::targets`], or `None` for the front-end to choose.
    pub target: Option<&'a str>,
    pub goal: Goal,
    pub scheduling: Scheduling,
    /// Whether the code may be built to be observed. If not, it needs no probes.
    pub has_probes: bool,
    pub editing: Option<Editing<'a>>,
}

/// What there is to know of a job that an editor runs again after each edit.
#[derive(Clone, Copy, Debug)]
pub struct Editing<'a> {
    /// The files that the editor shows.
    pub open: &'a [FileId],
    pub memo: &'a Memo,
}

/// Where a front-end may keep work for its next run. That run's job may differ in any way, and
/// must give the output that it would give without the memo.
#[derive(Debug, Default)]
pub struct Memo(Mutex<Option<Box<dyn Any + Send>>>);

impl Memo {
    pub fn take<T: Any>(&self) -> Option<T> {
        self.0.lock().ok()?.take()?.downcast().ok().map(|kept| *kept)
    }

    pub fn keep(&self, work: impl Any + Send) {
        if let Ok(mut slot) = self.0.lock() {
            *slot = Some(Box::new(work));
        }
    }
}

impl Job<'_> {
    pub fn files(&self, role: Role) -> impl Iterator<Item = FileId> {
        self.inputs.iter().filter(move |input| input.role == role).map(|input| input.file)
    }

    /// Gives `add` each row of a fork's vocabulary files, and reports their mistakes under `rule`.
    pub fn read_vocabulary(
        &self,
        rule: &'static Rule,
        findings: &mut Findings,
        mut add: impl FnMut(&Row) -> Read<()>,
    ) {
        for file in self.files(Role::Vocabulary) {
            table::extend(rule, file, self.sources[file].bytes(), findings, &mut add);
        }
    }

    /// Whether [`Output::outline`] has to cover this file.
    pub fn outlines(&self, file: FileId) -> bool {
        self.goal == Goal::Edit && self.editing.is_none_or(|editing| editing.open.contains(&file))
    }
}

/// What the result is for. The findings are the same for every goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Functions that no check reads may be left out.
    #[default]
    Check,
    /// As `Check`, and [`Output::outline`] is wanted.
    Edit,
    /// Where a script has an error, compile what the engine would do, or nothing if it would crash.
    Build,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheduling {
    /// A trigger that cannot act sleeps until something wakes it.
    #[default]
    SkipIdle,
    /// Every trigger is examined on every tick, as the engines do. The trace must be the same.
    PollEverything,
}

#[derive(Debug, Default)]
pub struct Output {
    pub modules: Vec<Module>,
    pub findings: Findings,
    /// How many trigger definitions were read.
    pub triggers: usize,
    /// The text of each comment, without the mark that opens or closes it.
    pub comments: Vec<Span>,
    /// The stretches of script that never run as things stand, in order of position.
    pub idle: Vec<Span>,
    pub outline: Outline,
    pub statistics: Vec<Statistic>,
}

/// A figure for `build --stats`.
#[derive(Clone, Copy, Debug)]
pub struct Statistic {
    pub name: &'static str,
    pub count: usize,
    /// The whole, if the count is a share of something.
    pub of: Option<usize>,
}
