//! Analyses and checks a world's triggers, a file at a time.
//!
//! A file's review depends on its own text and on what all files together make known: the
//! [`Common`] facts. An edit changes few of those, and a review that uses none of them still stands.

mod memory;

use std::sync::Arc;

use bstr::ByteSlice;
pub(crate) use memory::Memory;
use rayon::prelude::*;
use trigc_diagnostics::{FileId, suggest};
use trigc_ir::level::Behaviour;
use trigc_ir::{Goal, Job, Outline};

use crate::analysis::{CustomCommands, Globals, Script, annotate};
use crate::editor;
use crate::level;
use crate::lint::{self, Extent, Known, Report};
use crate::symbols::locals;
use crate::symbols::mentions::{self, Mention};
use crate::syntax::{Kind, Trigger, World};
use crate::target::Target;
use crate::vocabulary::Vocabulary;

/// What a global holds depends on the locals that are stored in it, which may depend on other
/// globals. A first round, in which globals hold anything, settles the second.
const ROUNDS: usize = 2;
/// An edit that changes more names than this has every file reviewed again.
const MOST_SOUGHT: usize = 64;

/// The reviews of a world's files, in load order.
pub(crate) struct Reviews {
    pub(crate) common: Common,
    pub(crate) files: Vec<Arc<Review>>,
}

pub(crate) struct Review {
    pub(crate) file: FileId,
    /// Of its triggers. Where a header gives none, another file decides.
    kinds: Vec<Kind>,
    /// Its own part of the common facts.
    share: Common,
    pub(crate) report: Report,
    /// These two for each trigger.
    behaviours: Vec<Behaviour>,
    pub(crate) mentions: Vec<Vec<Mention>>,
    pub(crate) outline: Option<Outline>,
}

#[derive(Default)]
pub(crate) struct Common {
    /// Before the first round, and after each.
    globals: [Globals; ROUNDS + 1],
    custom_commands: CustomCommands,
}

impl Common {
    fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a [u8]> {
        let rounds = self.globals.iter().zip(&other.globals);
        let mut names: Vec<_> = rounds.flat_map(|(one, other)| one.differences(other)).collect();
        names.extend(self.custom_commands.differences(&other.custom_commands));
        names.sort_unstable();
        names.dedup();
        names
    }
}

pub(crate) struct Reviewer<'a> {
    pub(crate) job: &'a Job<'a>,
    pub(crate) world: &'a World<'a>,
    /// Triggers that are not checked, but whose globals and commands the others may rely on.
    pub(crate) neighbours: &'a World<'a>,
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) target: Target,
    pub(crate) extent: Extent,
}

enum Draft<'w> {
    Kept(Arc<Review>),
    Fresh(Vec<Script<'w>>, Box<Common>),
}

impl<'a> Reviewer<'a> {
    /// `earlier` holds reviews of only those files whose text is the same now.
    pub(crate) fn review(&self, earlier: Option<Reviews>) -> Reviews {
        let (before, mut kept) = earlier.map(|it| (it.common, it.files)).unwrap_or_default();
        let (mut drafts, common) = loop {
            let mut drafts = self.drafts(&kept);
            let (common, count) = (self.infer(&mut drafts), kept.len());
            let changed = if kept.is_empty() { Vec::new() } else { common.differences(&before) };
            kept.retain(|review| !self.may_depend_on(review, &changed));
            if kept.len() == count {
                break (drafts, common);
            }
        };
        drafts.truncate(self.world.triggers.chunk_by(is_same_file).count());
        let files =
            drafts.into_par_iter().map(|draft| self.finish(draft, self.known(&common))).collect();
        Reviews { common, files }
    }

    /// A review depends only on the names that its file spells out, and those that it could suggest.
    fn may_depend_on(&self, review: &Review, names: &[&[u8]]) -> bool {
        let spells_one = || {
            let text = self.job.sources[review.file].bytes().to_ascii_lowercase();
            // The `@` of a colour code is held as a TAB.
            names.iter().any(|name| name.contains(&b'\t') || text.contains_str(name))
        };
        let is_near_one = |word| suggest::nearest(word, names).is_some();
        !names.is_empty()
            && (names.len() > MOST_SOUGHT
                || review.report.misspelt.iter().any(is_near_one)
                || spells_one())
    }

    pub(crate) fn known(&self, common: &'a Common) -> Known<'a> {
        let Self { job, vocabulary, target, extent, .. } = *self;
        let (globals, custom_commands) = (&common.globals[ROUNDS], &common.custom_commands);
        Known { sources: job.sources, vocabulary, target, globals, custom_commands, extent }
    }

    fn drafts(&self, earlier: &[Arc<Review>]) -> Vec<Draft<'a>> {
        let draft = |triggers: &'a [Trigger<'a>]| {
            let file = triggers[0].span.file;
            let kept =
                earlier.binary_search_by_key(&file, |it| it.file).ok().map(|at| &earlier[at]);
            let stands = |kept: &&Arc<Review>| {
                kept.outline.is_some() == self.job.outlines(file)
                    && triggers.iter().map(|it| &it.kind).eq(&kept.kinds)
            };
            if let Some(kept) = kept.filter(stands) {
                return Draft::Kept(kept.clone());
            }
            let scripts: Vec<_> =
                triggers.iter().map(|it| Script::new(it, self.vocabulary)).collect();
            let mut share =
                Common { custom_commands: CustomCommands::new(&scripts), ..Common::default() };
            share.globals[0] = Globals::collect(&scripts);
            Draft::Fresh(scripts, Box::new(share))
        };
        let files = |world: &'a World<'a>| world.triggers.par_chunk_by(is_same_file);
        files(self.world).chain(files(self.neighbours)).map(draft).collect()
    }

    /// Works out what each variable of the fresh drafts can hold.
    fn infer(&self, drafts: &mut [Draft<'a>]) -> Common {
        let resets = Globals::of_resets(self.world, &self.vocabulary.globals);
        let sum = |drafts: &[Draft<'_>], round: usize, start: Globals| {
            drafts
                .iter()
                .map(|it| &it.share().globals[round])
                .fold(start.with(&resets), Globals::with)
        };
        let commands = drafts.iter().map(|it| &it.share().custom_commands);
        let custom_commands = commands.fold(CustomCommands::default(), CustomCommands::with);
        let mut common = Common { custom_commands, ..Common::default() };
        common.globals[0] = sum(drafts, 0, Globals::default());
        for round in 1..=ROUNDS {
            let so_far = &common.globals[round - 1];
            drafts.par_iter_mut().for_each(|draft| {
                let Draft::Fresh(scripts, share) = draft else { return };
                for script in scripts {
                    // Before the last round, all that matters is what a script stores.
                    let stores = || script.lines.iter().any(|it| it.written_global().is_some());
                    if script.is_provisional && (round == ROUNDS || stores()) {
                        annotate(script, self.vocabulary, so_far);
                    }
                    let stored = &mut share.globals[round];
                    script.stored.iter().for_each(|&(name, holds)| stored.store(name, holds));
                }
            });
            common.globals[round] = sum(drafts, round, so_far.emptied());
        }
        common
    }

    fn finish(&self, draft: Draft<'_>, known: Known<'_>) -> Arc<Review> {
        let (scripts, share) = match draft {
            Draft::Kept(review) => return review,
            Draft::Fresh(scripts, share) => (scripts, *share),
        };
        let file = scripts[0].trigger.span.file;
        let is_open = self.job.outlines(file);
        let report = lint::check_file(known, &scripts);
        let describe = |(script, &is_sound): (&Script<'_>, _)| {
            let mut mentions = mentions::of(script, known);
            if self.job.goal == Goal::Edit {
                mentions.extend(locals::of(script, &known.globals.names, is_open));
            }
            (level::behaviour(script, is_sound), mentions)
        };
        let (behaviours, mentions) = scripts.iter().zip(&report.is_sound).map(describe).unzip();
        Arc::new(Review {
            file,
            kinds: scripts.iter().map(Script::kind).collect(),
            share,
            behaviours,
            mentions,
            report,
            outline: is_open.then(|| editor::outline(&scripts)),
        })
    }
}

fn is_same_file(one: &Trigger<'_>, next: &Trigger<'_>) -> bool {
    one.span.file == next.span.file
}

impl Reviews {
    /// One for each trigger, in order. They are copied only if the reviews are to be kept.
    pub(crate) fn behaviours(&mut self, are_kept: bool) -> Vec<Behaviour> {
        let mut all = Vec::new();
        for review in &mut self.files {
            match Arc::get_mut(review).filter(|_| !are_kept) {
                Some(review) => all.append(&mut review.behaviours),
                None => all.extend_from_slice(&review.behaviours),
            }
        }
        all
    }
}

impl Draft<'_> {
    fn share(&self) -> &Common {
        match self {
            Self::Kept(review) => &review.share,
            Self::Fresh(_, share) => share,
        }
    }
}
