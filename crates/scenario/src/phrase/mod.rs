//! The phrases that a world understands.

mod hole;
mod nearest;
mod pattern;

pub use hole::{Amount, Hole, Parameter, Parameters};
pub(crate) use nearest::explain_miss;

use crate::{Clock, Naming, Outcome, Word};
use pattern::Pattern;

/// A world's phrase table: it drives parsing, suggestions and the reference page.
///
/// | In a pattern | Means | Parameter |
/// |---|---|---|
/// | `dies`, `has\|have` | that word, in any case | |
/// | `<x>` | one word | any [`Hole`]; a `bool` reads `on` or `off` |
/// | `<north\|south>` | one of these, in lower case | any [`Hole`] |
/// | `<names...>` | one or more words | `Vec` |
/// | `[by <killer>]` | an optional part | `Option`, or a `Vec` that may be empty |
/// | `[while cloaked]` | optional words with no hole | `bool` |
///
/// The first phrase that matches a line wins.
///
/// ```
/// use trigc_scenario::{Amount, Phrases, Verdict};
///
/// struct Lift { floor: i32 }
///
/// fn phrases(table: &mut Phrases<Lift>) {
///     table.event("lift rises [<floors>]", "The lift goes up.", |lift, floors: Option<i32>| {
///         lift.floor = lift.floor.checked_add(floors.unwrap_or(1)).ok_or("the shaft ends")?;
///         Ok(())
///     });
///     table.check("lift is at <floor>", "Where the lift is.", |lift, floor: Amount| {
///         Ok(Verdict::new(floor.accepts(lift.floor), format!("the lift is at {}", lift.floor)))
///     });
/// }
/// ```
pub struct Phrases<W> {
    pub(crate) forms: Vec<Form>,
    functions: Vec<Box<Function<W>>>,
}

type Function<W> = dyn Fn(&mut W, &[Vec<Word>], Clock) -> Outcome<Option<Verdict>>;

/// A phrase without its function.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) kind: Kind,
    pub(crate) pattern: Pattern,
    pub(crate) doc: &'static str,
}

/// Where a phrase may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Setup,
    Change,
    Event,
    Check,
}

impl Kind {
    pub(crate) fn may_stand_as(self, place: Kind) -> bool {
        self == place || (self == Self::Change && place != Self::Check)
    }
}

/// Whether a check holds, and what the world is really like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) holds: bool,
    pub(crate) found: String,
}

impl Verdict {
    /// `found` states the facts whichever way it went, as in "player 1 has 30 health", because
    /// `expect not` fails when the check holds.
    pub fn new(holds: bool, found: impl Into<String>) -> Self {
        Self { holds, found: found.into() }
    }
}

/// A line that has matched a phrase.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    form: usize,
    holes: Vec<Vec<Word>>,
}

impl Cue {
    /// What fills its holes.
    pub(crate) fn words(&self) -> impl Iterator<Item = &Word> {
        self.holes.iter().flatten()
    }

    pub(crate) fn find(forms: &[Form], place: Kind, words: &[Word], clock: Clock) -> Option<Self> {
        let mut allowed =
            forms.iter().enumerate().filter(|(_, form)| form.kind.may_stand_as(place));
        allowed.find_map(|(form, Form { pattern, .. })| {
            Some(Self { form, holes: pattern.matches(words, clock).ok()? })
        })
    }
}

impl<W: 'static> Phrases<W> {
    pub(crate) fn new(fill: impl FnOnce(&mut Self)) -> Self {
        let mut table = Self { forms: Vec::new(), functions: Vec::new() };
        fill(&mut table);
        table
    }

    /// A line with no time, which shapes the world before the level begins.
    pub fn setup<P: Parameters + 'static>(
        &mut self,
        pattern: &'static str,
        doc: &'static str,
        function: fn(&mut W, P) -> Outcome,
    ) {
        self.add(Kind::Setup, pattern, doc, move |world, it| function(world, it).map(|()| None));
    }

    /// Something that may be written either as setup or after `at TIME`.
    pub fn change<P: Parameters + 'static>(
        &mut self,
        pattern: &'static str,
        doc: &'static str,
        function: fn(&mut W, P) -> Outcome,
    ) {
        self.add(Kind::Change, pattern, doc, move |world, it| function(world, it).map(|()| None));
    }

    /// Something that happens after `at TIME`, just before that tick runs.
    pub fn event<P: Parameters + 'static>(
        &mut self,
        pattern: &'static str,
        doc: &'static str,
        function: fn(&mut W, P) -> Outcome,
    ) {
        self.add(Kind::Event, pattern, doc, move |world, it| function(world, it).map(|()| None));
    }

    /// A question after `expect` or `expect not`, asked once the tick has run.
    pub fn check<P: Parameters + 'static>(
        &mut self,
        pattern: &'static str,
        doc: &'static str,
        function: fn(&mut W, P) -> Outcome<Verdict>,
    ) {
        self.add(Kind::Check, pattern, doc, move |world, it| function(world, it).map(Some));
    }

    fn add<P: Parameters>(
        &mut self,
        kind: Kind,
        text: &'static str,
        doc: &'static str,
        function: impl Fn(&mut W, P) -> Outcome<Option<Verdict>> + 'static,
    ) {
        // Tables are compiled in, so any test that plays the world meets this.
        let pattern = Pattern::new(text, P::SHAPES)
            .unwrap_or_else(|problem| panic!("the phrase `{text}` is malformed: {problem}"));
        self.forms.push(Form { kind, pattern, doc });
        self.functions.push(Box::new(move |world, holes, clock| {
            function(world, P::fill_all(holes, clock).ok_or("a word here cannot be read")?)
        }));
    }

    /// Each word in a hole of the cue.
    pub(crate) fn namings<'a>(&'a self, cue: &'a Cue) -> impl Iterator<Item = Naming<'a>> {
        self.forms[cue.form].pattern.holes().flat_map(|(index, role)| {
            cue.holes[index].iter().map(move |name| Naming { action: None, role, name })
        })
    }

    pub(crate) fn perform(
        &self,
        world: &mut W,
        cue: &Cue,
        clock: Clock,
    ) -> Outcome<Option<Verdict>> {
        self.functions[cue.form](world, &cue.holes, clock)
    }
}
