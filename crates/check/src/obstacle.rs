//! Why something cannot happen, as a chain from what is wanted to what is missing.

use trigc_diagnostics::Span;
use trigc_ir::level::{Clause, Control, Effect, Need, Next, Start, Subject, Words, list};
use trigc_ir::{ItemId, StepId};

use crate::{Flow, Influences, Site};

/// A longer chain is cut short, since its end is not looked for.
const MOST_LINKS: usize = 200;
/// How many of those that could have helped are named.
const MOST_NAMED: usize = 3;

/// One link of a chain, such as "only `Charges set` changes local `Gate open`".
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub subject: Subject,
    pub span: Option<Span>,
    pub text: String,
}

/// Explains what a flow analysis has ruled out in one case.
pub struct Obstacles<'a> {
    pub flow: &'a Flow<'a>,
    pub influences: &'a Influences,
    pub words: Words<'a>,
    pub case: usize,
}

/// Something that is impossible, and has yet to be explained.
#[derive(Clone, Copy, PartialEq)]
enum Blocked<'a> {
    Step(Site),
    Run(Subject),
    /// With whose need it is.
    Need(Subject, &'a Need),
}

type Link<'a> = (Option<Obstacle>, Option<Blocked<'a>>);

impl<'a> Obstacles<'a> {
    pub fn before_step(&self, site: Site) -> Vec<Obstacle> {
        self.chain(Blocked::Step(site))
    }

    fn chain(&self, first: Blocked<'a>) -> Vec<Obstacle> {
        let (mut chain, mut seen, mut next) = (Vec::<Obstacle>::new(), Vec::new(), Some(first));
        while let Some(blocked) = next.filter(|_| seen.len() < MOST_LINKS) {
            let is_repeat = match blocked {
                Blocked::Step(site) => seen.contains(&Blocked::Run(site.subject)),
                _ => seen.contains(&blocked),
            };
            if is_repeat {
                chain
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.text += ", so they wait for each other");
                break;
            }
            seen.push(blocked);
            let obstacle;
            (obstacle, next) = match blocked {
                Blocked::Step(site) => self.step(site),
                Blocked::Run(subject) => self.run(subject),
                Blocked::Need(subject, need) => self.need(subject, need),
            };
            chain.extend(obstacle);
        }
        chain
    }

    fn step(&self, site: Site) -> Link<'a> {
        let (level, Site { subject, .. }) = (self.flow.level(), site);
        let Some(behaviour) = level.behaviour(subject) else { return (None, None) };
        let reaches = |step: StepId| self.flow.reaches(Site { subject, step }).has(self.case);
        if !self.flow.runs(subject).has(self.case) && !behaviour.steps.ids().any(reaches) {
            return (None, Some(Blocked::Run(subject)));
        }
        let name = self.words.name(subject);
        for (_, step) in behaviour.steps.iter().filter(|it| reaches(it.0)) {
            let (says, span) = (self.words.say(&step.says), Some(step.says.span));
            match &step.next {
                Next::Await(need) if !self.flow.meets(need).has(self.case) => {
                    let text = format!("{name} stops for good at \"{says}\"");
                    return (
                        Some(Obstacle { subject, span, text }),
                        Some(Blocked::Need(subject, need)),
                    );
                }
                Next::Sleep if !self.flow.is_woken(subject).has(self.case) => {
                    let (who, next) = self.only(self.influences.switches(subject, Control::Enable));
                    let text = format!("{name} sleeps, and {who} wakes it");
                    return (Some(Obstacle { subject, span, text }), next);
                }
                _ => {}
            }
        }
        let step = site.step(level);
        let text = match self.words.cases(step.cases).filter(|_| !step.cases.has(self.case)) {
            Some(cases) => format!("{name} does that only on {cases}"),
            None => format!("nothing in {name} leads to that line"),
        };
        (Some(Obstacle { subject, span: Some(step.says.span), text }), None)
    }

    fn run(&self, subject: Subject) -> Link<'a> {
        let (level, name) = (self.flow.level(), self.words.name(subject));
        let Some(behaviour) = level.behaviour(subject) else { return (None, None) };
        let at = |span, text| Some(Obstacle { subject, span, text });
        if let Subject::Item(item) = subject
            && !self.flow.exists(item).has(self.case)
        {
            return self.missing(item);
        }
        if !behaviour.cases.has(self.case) {
            let case = level.cases.get(self.case).map(|case| format!(" on {case}"));
            return (
                at(level.head(subject), format!("{name} is left out{}", case.unwrap_or_default())),
                None,
            );
        }
        if !self.flow.is_enabled(subject).has(self.case) {
            let (who, next) = self.only(self.influences.switches(subject, Control::Enable));
            let state = if behaviour.start == Start::On {
                "is disabled before it can run"
            } else {
                "starts disabled"
            };
            return (
                at(level.head(subject), format!("{name} {state}, and {who} enables it")),
                next,
            );
        }
        let is_unmet = |clause: &&Clause| !self.flow.meets(&clause.needs).has(self.case);
        let all_unmet = |clauses: &'a [Clause]| {
            clauses.first().filter(|_| clauses.iter().all(|it| is_unmet(&it)))
        };
        let carrier =
            behaviour.carriers.first().filter(|_| !self.flow.is_carried(subject).has(self.case));
        let event = all_unmet(&behaviour.when).or_else(|| behaviour.guard.iter().find(is_unmet));
        let Some((verb, clause)) =
            carrier.map(|it| ("is on", it)).or(event.map(|it| ("waits until", it)))
        else {
            // Only play can have made it so.
            let has_run = matches!(subject, Subject::Trigger(id) if self.flow.meets(&Need::Ran(id)).has(self.case));
            let text = match behaviour.when.first().filter(|_| !has_run) {
                Some(event) => format!(
                    "{name} waits until {}, which can no longer happen",
                    self.words.say(&event.says)
                ),
                None => format!("{name} cannot run again"),
            };
            return (at(level.head(subject), text), None);
        };
        let (who, forcing) = self.only(self.influences.switches(subject, Control::Force));
        if clause.needs == Need::Never && forcing.is_some() {
            return (at(level.head(subject), format!("{who} forces {name}")), forcing);
        }
        let ending = if clause.needs == Need::Never { ", which gives it no turn" } else { "" };
        let text = format!("{name} {verb} {}{ending}", self.words.say(&clause.says));
        (at(Some(clause.says.span), text), Some(Blocked::Need(subject, &clause.needs)))
    }

    fn need(&self, subject: Subject, need: &'a Need) -> Link<'a> {
        match need {
            Need::Nothing | Need::Never | Need::In(_) => (None, None),
            &Need::Exists(item) => self.missing(item),
            &Need::Ran(trigger) => (None, Some(Blocked::Run(trigger.into()))),
            Need::All(needs) | Need::Any(needs) => {
                let unmet = needs.iter().filter(|it| !self.flow.meets(it).has(self.case));
                (
                    None,
                    unmet.min_by_key(|it| **it == Need::Never).map(|it| Blocked::Need(subject, it)),
                )
            }
            &Need::Variable(variable, test, number) => {
                let helps = |it: &&(Site, Effect)| matches!(it.1, Effect::Write(_, value) if value.is_none_or(|it| test.passes(it, number)));
                let writers = self.influences.direct(variable.into()).iter().filter(helps);
                let (who, next) = self.only(writers.map(|it| it.0));
                (Some(self.about(variable, next, format!("{who} makes it so"))), next)
            }
        }
    }

    fn missing(&self, item: ItemId) -> Link<'a> {
        let (name, exists) = (self.words.name(item.into()), &self.flow.level().items[item].exists);
        let creators = self.influences.direct(item.into()).iter();
        match self.only(creators.filter(|it| it.1 == Effect::Create(item)).map(|it| it.0)) {
            (_, None) if !matches!(exists, Need::Never | Need::Nothing) => {
                let mut needed = Vec::new();
                exists.gather(&mut needed);
                let holder = needed.first().map(|&it| self.words.name(it));
                let text = holder.map(|holder| format!("{name} comes only with {holder}"));
                (
                    text.map(|text| self.about(item, None, text)),
                    Some(Blocked::Need(item.into(), exists)),
                )
            }
            (who, next) => (Some(self.about(item, next, format!("{who} creates {name}"))), next),
        }
    }

    /// It points at the step that could have helped, or else at the item.
    fn about(&self, item: ItemId, next: Option<Blocked>, text: String) -> Obstacle {
        let level = self.flow.level();
        let step = if let Some(Blocked::Step(site)) = next {
            Some(site.step(level).says.span)
        } else {
            None
        };
        Obstacle { subject: item.into(), span: step.or(level.items[item].span), text }
    }

    /// "nothing" or "only `A` or `B`", and the first of those to follow up.
    fn only(&self, sites: impl Iterator<Item = Site>) -> (String, Option<Blocked<'a>>) {
        let mut sites: Vec<_> = sites.take(MOST_LINKS).collect();
        sites.dedup_by_key(|site| site.subject);
        let mut names: Vec<_> =
            sites.iter().take(MOST_NAMED).map(|it| self.words.name(it.subject)).collect();
        names.extend((sites.len() > MOST_NAMED).then(|| "others".to_owned()));
        match sites.first() {
            None => ("nothing".to_owned(), None),
            Some(&first) => (format!("only {}", list(&names, "or")), Some(Blocked::Step(first))),
        }
    }
}

/// A chain as one sentence, without the middle of a long one.
pub fn in_words(chain: &[Obstacle]) -> String {
    const ENDS: usize = 4;
    let mut texts: Vec<_> = chain.iter().map(|it| it.text.as_str()).collect();
    if texts.len() > 2 * ENDS + 1 {
        texts.splice(ENDS..texts.len() - ENDS, ["…"]);
    }
    texts.join("; ")
}
