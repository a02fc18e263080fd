//! Which line each name stands for.
//!
//! Sprite tags are apart from the names of triggers and generators, as in the game. The mail form
//! has one namespace, so its targets look in both.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{Command, Level, Statement, Word};
use crate::vocabulary::{Form, Special};

pub(crate) struct Names<'a> {
    sprites: FxHashMap<&'a [u8], &'a Statement<'a>>,
    objects: FxHashMap<&'a [u8], &'a Statement<'a>>,
    /// How the last `activate` or `inactivate` of each trigger leaves it.
    switched: FxHashMap<&'a [u8], bool>,
    skipped: FxHashSet<&'a [u8]>,
}

/// What a trigger's message reaches.
#[derive(Clone, Copy)]
pub(crate) enum Receiver<'a> {
    Special(Special),
    /// A trigger or a generator.
    Object(&'a Statement<'a>),
    Sprite,
}

impl<'a> Names<'a> {
    /// The first definition of a name counts.
    pub(crate) fn of(level: &'a Level<'a>) -> Self {
        let mut names = Self {
            sprites: FxHashMap::default(),
            objects: FxHashMap::default(),
            switched: FxHashMap::default(),
            skipped: level.skipped_words.iter().map(|word| &*word.value).collect(),
        };
        for statement in &level.statements {
            if let Some(tag) = statement.command.sprite_tag() {
                names.sprites.entry(&tag.value).or_insert(statement);
            }
            if let Some(name) = statement.command.name() {
                names.objects.entry(&name.value).or_insert(statement);
            }
            if let Command::Switch { trigger, on } = &statement.command {
                names.switched.insert(&trigger.value, *on);
            }
        }
        names
    }

    pub(crate) fn sprite(&self, tag: &Word) -> Option<&'a Statement<'a>> {
        self.sprites.get(&*tag.value).copied()
    }

    pub(crate) fn object(&self, name: &Word) -> Option<&'a Statement<'a>> {
        self.objects.get(&*name.value).copied()
    }

    pub(crate) fn receiver(&self, form: Form, target: &Word) -> Option<Receiver<'a>> {
        let sprite = self.sprite(target).filter(|_| form == Form::Mail).map(|_| Receiver::Sprite);
        let special = Special::named(&target.value).map(Receiver::Special);
        special.or(self.object(target).map(Receiver::Object)).or(sprite)
    }

    /// Whether a trigger or generator is on when the level has loaded.
    pub(crate) fn starts_on(&self, statement: &Statement) -> bool {
        match &statement.command {
            Command::Trigger(trigger) => {
                let switched = trigger.name.as_ref().and_then(|it| self.switched.get(&*it.value));
                switched.copied().unwrap_or(trigger.active)
            }
            Command::Generator(generator) => generator.active && generator.runs_by_itself(),
            _ => false,
        }
    }

    pub(crate) fn is_activated(&self, name: &Word) -> bool {
        self.switched.get(&*name.value) == Some(&true)
    }

    /// Whether a line that the game skips has this word.
    pub(crate) fn is_on_skipped_line(&self, word: impl AsRef<[u8]>) -> bool {
        self.skipped.contains(word.as_ref())
    }
}
