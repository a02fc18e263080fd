//! What characters are shown. Players keep a transcript; mobs may answer with an Act trigger.

use trigc_dg_text::value::is_space;

use super::super::model::{Bytes, HE, HIM, HIS, Id, Mud};
use super::{Event, Play};

/// Whom a game message is about. In its text `$n` is the actor, `$N` the victim, `$p` the object
/// and `$P` the target.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scene {
    pub actor: Option<Id>,
    pub victim: Option<Id>,
    pub object: Option<Id>,
    pub target: Option<Id>,
}

impl Scene {
    pub(super) fn of(actor: Id) -> Self {
        Self { actor: Some(actor), ..Self::default() }
    }

    pub(super) fn to(self, victim: Id) -> Self {
        Self { victim: Some(victim), ..self }
    }

    pub(super) fn with(self, object: Id) -> Self {
        Self { object: Some(object), ..self }
    }
}

impl Play<'_, '_> {
    /// Shows a game message to the actor's room, but not to the actor or the victim.
    pub(super) fn act_to_room(&mut self, scene: Scene, text: &[u8]) {
        for viewer in scene.actor.map(|actor| self.people_near(actor)).unwrap_or_default() {
            if Some(viewer) != scene.actor && Some(viewer) != scene.victim {
                self.act_to(viewer, scene, text);
            }
        }
    }

    /// Shows a message to everyone in a room. The game makes the last to arrive its actor.
    pub(super) fn act_in(&mut self, room: Id, text: &[u8]) {
        if let Some(&actor) = self.people_near(room).first() {
            self.act_to_room(Scene::of(actor), text);
            self.act_to(actor, Scene::of(actor), text);
        }
    }

    pub(super) fn act_to(&mut self, viewer: Id, scene: Scene, text: &[u8]) {
        if self.is_awake(viewer) {
            let text = self.fill_codes(viewer, scene, text);
            self.show(viewer, &text);
            if self.is_mob(viewer) && scene.actor != Some(viewer) {
                self.fire(viewer, Event::Act { scene, text: &text });
            }
        }
    }
}

impl Mud {
    /// Shows text that no trigger notices.
    pub(super) fn show(&mut self, viewer: Id, text: impl AsRef<[u8]>) {
        if let Some(player) = self.characters.get_mut(&viewer).filter(|it| it.is_player()) {
            player.seen.push(text.as_ref().into());
        }
    }

    pub(super) fn fill_codes(&self, viewer: Id, scene: Scene, mut text: &[u8]) -> Bytes {
        let mut out = Vec::with_capacity(text.len());
        while let Some((&byte, rest)) = text.split_first() {
            let (thing, rest) = match (byte, rest) {
                (b'$', [b'n', rest @ ..]) => (scene.actor, rest),
                (b'$', [b'N', rest @ ..]) => (scene.victim, rest),
                (b'$', [b'p', rest @ ..]) => (scene.object, rest),
                (b'$', [b'P', rest @ ..]) => (scene.target, rest),
                (b'$', [b'$', rest @ ..]) | (_, rest) => {
                    out.push(byte);
                    text = rest;
                    continue;
                }
            };
            out.extend(self.name_for(viewer, thing));
            text = rest;
        }
        // The game raises the first letter only as it sends the text, which it never does to a mob.
        if let Some(first) = out.first_mut().filter(|_| !self.is_mob(viewer)) {
            first.make_ascii_uppercase();
        }
        out
    }

    /// Shows a script's text, in which a sigil and a keyword name something near `centre`.
    pub(super) fn show_with_sigils(&mut self, viewer: Id, centre: Id, mut text: &[u8]) {
        if self.is_mob(viewer) {
            return;
        }
        let mut out = Vec::with_capacity(text.len());
        while let Some((&byte, rest)) = text.split_first() {
            text = match (byte, rest) {
                (b'~' | b'|' | b'^' | b'&' | b'*' | b'`', _) => {
                    let ends_name = |&byte: &u8| {
                        is_space(byte) || byte.is_ascii_punctuation() && !b"#-".contains(&byte)
                    };
                    let rest = trigc_dg_text::value::trim_start(rest);
                    let (name, rest) =
                        rest.split_at(rest.iter().position(ends_name).unwrap_or(rest.len()));
                    out.extend(self.sigil(byte, viewer, centre, name));
                    rest
                }
                (b'\\', [byte, rest @ ..]) => {
                    out.push(*byte);
                    rest
                }
                _ => {
                    out.push(byte);
                    rest
                }
            };
        }
        self.show(viewer, out);
    }

    fn sigil(&self, sigil: u8, viewer: Id, centre: Id, name: &[u8]) -> Bytes {
        if sigil == b'`' {
            let object = self.among(self.floor_near(centre), name);
            return object.map_or(&b"something"[..], |it| self.name_for(viewer, Some(it))).into();
        }
        let who = self.among(self.people_near(centre), name);
        let pronoun = |forms: [&'static str; 3]| {
            let seen = who.filter(|&who| self.can_see(viewer, who));
            seen.and_then(|who| self.characters.get(&who)).map_or(forms[0], |it| it.pronoun(forms))
        };
        match sigil {
            b'|' | b'^' if who == Some(viewer) => "your".into(),
            _ if who == Some(viewer) => "you".into(),
            b'~' => self.name_for(viewer, who).into(),
            b'|' => [self.name_for(viewer, who), b"'s"].concat(),
            b'^' => pronoun(HIS).into(),
            b'&' => pronoun(HE).into(),
            _ => pronoun(HIM).into(),
        }
    }

    fn name_for(&self, viewer: Id, thing: Option<Id>) -> &[u8] {
        let seen = thing.filter(|&thing| self.can_see(viewer, thing));
        seen.and_then(|thing| self.short_name(thing)).unwrap_or(b"someone")
    }
}
