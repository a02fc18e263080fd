//! What is kept from one of an editor's runs to the next, and which of it still holds.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{FileId, Source};
use trigc_ir::{Goal, Input, Job, Role};

use super::Reviews;
use crate::syntax::{Digest, World};
use crate::target::Target;

#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) digests: FxHashMap<FileId, Arc<Digest>>,
    /// With the target that they are for, which the headers may have chosen.
    reviews: Option<(Target, Reviews)>,
}

struct Kept {
    memory: Memory,
    inputs: Vec<Input>,
    sources: Vec<Source>,
    settings: (Option<String>, Goal),
}

impl Memory {
    /// What the last run kept of the files that have not changed since.
    pub(crate) fn recall(job: &Job<'_>) -> Self {
        let kept = job.editing.and_then(|editing| editing.memo.take::<Kept>());
        // Lowering needs whole records, and not their digests.
        let is_alike = |kept: &Kept| {
            kept.inputs == job.inputs && kept.settings == settings(job) && job.goal != Goal::Build
        };
        let Some(Kept { mut memory, sources, .. }) = kept.filter(is_alike) else {
            return Self::default();
        };
        for (input, source) in job.inputs.iter().zip(sources) {
            if source.is_same(&job.sources[input.file]) {
                continue;
            }
            if input.role == Role::Vocabulary {
                // It also says how files are read.
                return Self::default();
            }
            memory.digests.remove(&input.file);
            memory
                .reviews
                .iter_mut()
                .for_each(|(_, it)| it.files.retain(|it| it.file != input.file));
        }
        memory
    }

    pub(crate) fn reviews(self, target: Target) -> Option<Reviews> {
        self.reviews.filter(|(kept_for, _)| *kept_for == target).map(|(_, reviews)| reviews)
    }

    pub(crate) fn keep(job: &Job<'_>, world: &World<'_>, target: Target, reviews: Reviews) {
        let Some(editing) = job.editing else { return };
        editing.memo.keep(Kept {
            memory: Self {
                digests: world.digests.iter().cloned().collect(),
                reviews: Some((target, reviews)),
            },
            inputs: job.inputs.to_vec(),
            sources: job.inputs.iter().map(|input| job.sources[input.file].clone()).collect(),
            settings: settings(job),
        });
    }
}

fn settings(job: &Job<'_>) -> (Option<String>, Goal) {
    (job.target.map(String::from), job.goal)
}
