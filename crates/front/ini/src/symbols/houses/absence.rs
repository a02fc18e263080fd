//! Whether a house that is named can play, and what to say if it cannot.

use trigc_diagnostics::{Cause, Severity, quote, suggest};
use trigc_ir::{Effect, Presence, Wording};

use super::{HouseWriter, Mention};
use crate::analysis::{Feature, Mode};
use crate::rules;
use crate::symbols::{Fault, Space, Use, wording};
use crate::target::{TARGETS, Trait};

const BY_NUMBER: Use = Space::HouseNumber.used("names", Effect::Use);
pub(super) const BY_TYPE: Use = Space::HouseType.used("belongs to", Effect::Use);
pub(super) const BY_NAME: Use = Space::House.used("belongs to", Effect::Use);

const MOST_SUGGESTED: usize = 256;

const NEVER_PLAYS: &str = "{context} names a house that never plays on this map";
const UNKNOWN: &str = "{context} is {name}, but this map has no such house";

impl<'a> HouseWriter<'_, '_, 'a> {
    pub(super) fn house_number(&mut self, number: i32, mention: Mention<'a, impl Fn() -> String>) {
        let (span, from) = (mention.field.span, mention.from);
        if !mention.field.starts_with_number() {
            // A house's name in place of its number is another rule's to report.
            if self.map.houses.number_of(mention.field).is_none() {
                let wording = wording(
                    rules::UNDEFINED_HOUSE,
                    "{context} has {name} for a house number",
                    "the game reads this as house 0",
                );
                let wording = wording.severity(mention.severity).help(self.what_plays(true));
                self.writer.refer(
                    BY_NUMBER,
                    mention.field.text,
                    span,
                    from,
                    Some((wording, (mention.context)())),
                );
            }
            return;
        }
        let fault = self.absence(number, true, &mention);
        self.writer.refer(BY_NUMBER, number.to_string(), span, from, fault);
    }

    pub(super) fn house_position(
        &mut self,
        position: i32,
        mention: Mention<'a, impl Fn() -> String>,
    ) {
        let houses = &self.map.houses;
        let house = usize::try_from(position).ok().and_then(|position| houses.live.get(position));
        let fault = (house.is_none() && !houses.is_doubtful(position)).then(|| {
            let help = match self.names_houses() {
                true => format!(
                    "this event counts the rows of `[Houses]`, from 0 to {}",
                    houses.live.len().saturating_sub(1)
                ),
                false => self.what_plays(true),
            };
            (
                wording(rules::UNDEFINED_HOUSE, NEVER_PLAYS, mention.consequence)
                    .severity(mention.severity)
                    .help(help),
                (mention.context)(),
            )
        });
        let key = house.map(|house| house.country.to_string()).unwrap_or_default();
        self.writer.refer(BY_NUMBER, key, mention.field.span, mention.from, fault);
    }

    /// A name that has to be some type's, whether it plays or not.
    pub(super) fn type_exists(&mut self, mention: Mention<'a, impl Fn() -> String>) {
        let number = self.map.houses.number_of(mention.field);
        let fault = (number.is_none() && self.map.houses.knows_every_type()).then(|| {
            // The shared check suggests only houses that play.
            let types = self.map.houses.types.iter().take(MOST_SUGGESTED).map(|kind| kind.name);
            let (wording, context) = self.unknown(&mention);
            match suggest::nearest(mention.field.text, types) {
                Some(near) => (wording.help(format!("did you mean {}?", quote(near))), context),
                None => (wording, context),
            }
        });
        self.refer_to_type(number, &mention, fault);
    }

    pub(super) fn live_type(&mut self, mention: Mention<'a, impl Fn() -> String>) {
        let number = self.map.houses.number_of(mention.field);
        let fault = match number {
            Some(number) => self.absence(number, false, &mention),
            None => self.map.houses.knows_every_type().then(|| self.unknown(&mention)),
        };
        self.refer_to_type(number, &mention, fault);
    }

    pub(super) fn house_name(&mut self, mention: Mention<'a, impl Fn() -> String>) {
        if !self.names_houses() {
            return self.live_type(mention);
        }
        let fault = self.map.houses.named(mention.field).is_none().then(|| {
            let wording = wording(rules::UNDEFINED_HOUSE, UNKNOWN, mention.consequence)
                .severity(mention.severity);
            (wording.help("this map has {defined}"), (mention.context)())
        });
        self.writer.refer(BY_NAME, mention.field.text, mention.field.span, mention.from, fault);
    }

    fn refer_to_type<C>(&mut self, number: Option<i32>, mention: &Mention<'a, C>, fault: Fault) {
        let houses = &self.map.houses;
        let country = number
            .filter(|&number| houses.start(number).is_none())
            .and_then(|number| houses.type_numbered(number));
        let key = country.map_or(mention.field.text, |country| country.name);
        self.writer.refer(BY_TYPE, key, mention.field.span, mention.from, fault);
    }

    fn unknown(&self, mention: &Mention<'a, impl Fn() -> String>) -> (Wording, String) {
        let wording = wording(rules::UNDEFINED_HOUSE, UNKNOWN, mention.consequence)
            .severity(mention.severity)
            .caused_by(Cause::Lack(mention.field.quoted()));
        (wording.help(self.what_plays(false)), (mention.context)())
    }

    /// What to say of a house that is not sure to play.
    fn absence(
        &mut self,
        number: i32,
        numbered: bool,
        mention: &Mention<'a, impl Fn() -> String>,
    ) -> Fault {
        let (map, houses) = (self.map, &self.map.houses);
        let never = |message| {
            wording(rules::UNDEFINED_HOUSE, message, mention.consequence).severity(mention.severity)
        };
        let wording = match (houses.presence(number), houses.start(number)) {
            (Presence::Contingent, None) if houses.is_doubtful(number) => return None,
            (Presence::Contingent, start) => {
                let message = match start {
                    Some(_) => "{context} depends on a start position that may be empty",
                    None => "{context} depends on a house that plays only if someone picks it",
                };
                let label = match start {
                    Some(_) if map.target.has(Trait::EmptyStartIsNeutral) => {
                        "if it is empty, Neutral stands in".into()
                    }
                    _ => format!("without it, {}", mention.consequence),
                };
                let severity = mention.lobby.filter(|_| houses.mode == Mode::Multiplayer)?;
                wording(rules::LOBBY_DEPENDENT_HOUSE, message, label)
                    .severity(severity.min(self.writer.facts.lobby_weight))
                    .caused_by(Cause::Lack(number.to_string()))
                    .help(self.what_plays(numbered))
            }
            (Presence::Never, _) if houses.is_doubtful(number) => return None,
            (Presence::Never, Some(_)) if houses.mode == Mode::Campaign => {
                never("{context} names a start position, and a campaign has none")
                    .help(self.what_plays(numbered))
            }
            (Presence::Never, Some(start)) => {
                if self.reported_spellings.contains(&start.spelling)
                    || mention.severity == Severity::Note
                    || map.is_excused(Feature::Starts(start.spelling))
                {
                    return None;
                }
                self.reported_spellings.push(start.spelling);
                let able = TARGETS
                    .iter()
                    .find(|other| other.family == map.target.family && other.has(start.spelling));
                let advice = able.map_or(
                    "write 4475 to 4482, or `<Player @ A>` to `<Player @ H>`".into(),
                    |able| {
                        format!("if the map is for {}, use `--target {}`", able.title, able.name)
                    },
                );
                never("{context} names a start position in a way that this engine lacks")
                    .help(advice)
            }
            (Presence::Never, None) => never(NEVER_PLAYS)
                .caused_by(Cause::Lack(number.to_string()))
                .help(self.what_plays(numbered)),
            (Presence::Always | Presence::Sometimes(_), _) => return None,
        };
        Some((wording, (mention.context)()))
    }

    fn what_plays(&self, numbered: bool) -> String {
        let always = self.map.houses.in_words(numbered);
        match self.map.houses.mode {
            Mode::Multiplayer if self.map.library.rules.is_empty() => format!(
                "this map always has {always}; the lobby decides the rest. For a mod, give its rules with `--reference`"
            ),
            Mode::Multiplayer => {
                format!("this map always has {always}; the lobby decides the rest")
            }
            _ => format!("this map has {always}"),
        }
    }
}
