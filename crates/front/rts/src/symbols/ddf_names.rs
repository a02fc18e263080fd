//! The names that DDF defines. A kind for which no file was given is not looked up at all.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Span, quote};
use trigc_ir::{
    Complaint, Effect, Namespace, Openness, Relation, RelationId, Scope, Symbols, TriggerId,
};

use super::{trigger, unquoted};
use crate::ddf::{Definitions, Kind};
use crate::name;
use crate::rules::{
    UNDEFINED_DEFINITION, UNDEFINED_MAP, UNDEFINED_SOUND, UNDEFINED_THING, UNDEFINED_THING_STATE,
    UNDEFINED_WEAPON, UNDEFINED_WEAPON_STATE,
};
use crate::syntax::{Arg, MapBlock, Mod, Statement, Value};
use crate::vocabulary::{Named, Op, Param, Type};

/// The line types that the engine works out from their bits.
const BOOM_LINE_TYPES: RangeInclusive<i32> = 12160..=32767;

pub(super) fn describe(
    tree: &Mod,
    ddf: &Definitions,
    symbols: &mut Symbols,
    findings: &mut Findings,
) {
    let mut writer = Writer {
        ddf,
        symbols,
        findings,
        kinds: FxHashMap::default(),
        states: FxHashMap::default(),
        owners: FxHashMap::default(),
    };
    // One file often has scripts for the maps of several games.
    let is_own =
        |block: &&MapBlock| !Definitions::is_stock(Kind::Map, &tree.maps[block.map.0].name);
    tree.blocks.iter().filter(is_own).for_each(|block| writer.statement(&block.opener, None));
    for (index, script) in tree.scripts.iter().enumerate() {
        script.statements().for_each(|statement| writer.statement(statement, trigger(index)));
    }
}

/// Whether the engine would quit at this statement, for want of a thing or a weapon.
pub(crate) fn names_the_unknown(statement: &Statement, ddf: &Definitions) -> bool {
    statement.params().filter_map(|(param, arg)| wanted(param, arg)).any(|(kind, name)| {
        matches!(kind, Kind::Thing | Kind::ThingNumber | Kind::Weapon)
            && ddf.is_closed(kind)
            && ddf.find(kind, &name).is_none()
    })
}

/// The DDF entry that an argument needs, if it needs one.
fn wanted(param: &Param, arg: &Arg) -> Option<(Kind, Vec<u8>)> {
    let Type::Name(named) = param.ty else { return None };
    let name = match &arg.value {
        Value::Name(name) => unquoted(name).to_vec(),
        Value::Int(number @ 1..)
            if named != Named::LineType || !BOOM_LINE_TYPES.contains(number) =>
        {
            number.to_string().into_bytes()
        }
        _ => return None,
    };
    let is = |words: &[&str]| words.iter().any(|word| name::same(&name, word));
    let kind = match named {
        Named::Thing | Named::AnyThing if matches!(arg.value, Value::Int(_)) => Kind::ThingNumber,
        Named::AnyThing if is(&["ANY"]) => return None,
        Named::ThingName if name.iter().all(u8::is_ascii_digit) => return None,
        Named::Thing | Named::AnyThing | Named::ThingName => Kind::Thing,
        Named::Sound if !is(&["NULL", "SECRET"]) => Kind::Sound,
        Named::FogColour if is(&["SAME", "CLEAR"]) => return None,
        Named::Colour | Named::FogColour if !name.starts_with(b"#") => Kind::Colour,
        Named::Map if !is(&["ALL"]) => Kind::Map,
        Named::Weapon => Kind::Weapon,
        Named::LanguageKey => Kind::LanguageKey,
        Named::Style => Kind::Style,
        Named::Movie => Kind::Movie,
        Named::LineType => Kind::LineType,
        Named::Music => Kind::Music,
        _ => return None,
    };
    Some((kind, name))
}

fn wording(kind: Kind) -> (&'static str, Complaint) {
    let (rule, noun, file, label) = match kind {
        Kind::Thing => {
            (UNDEFINED_THING, "thing", "things.ddf", "the game quits or sticks when it gets here")
        }
        Kind::ThingNumber => (
            UNDEFINED_THING,
            "thing number",
            "things.ddf",
            "the game quits here, or spawns nothing",
        ),
        Kind::ThingState => (UNDEFINED_THING_STATE, "state", "things.ddf", "so no thing reacts"),
        Kind::Weapon => {
            (UNDEFINED_WEAPON, "weapon", "weapons.ddf", "the game quits here, or does nothing")
        }
        Kind::Sound => (UNDEFINED_SOUND, "sound", "sounds.ddf", "so nothing is heard"),
        Kind::Map => (UNDEFINED_MAP, "map", "levels.ddf", "so the game never gets there"),
        Kind::LineType => (UNDEFINED_DEFINITION, "line type", "lines.ddf", "so nothing happens"),
        Kind::LanguageKey => {
            (UNDEFINED_DEFINITION, "language key", "language.ldf", "so the key itself is shown")
        }
        Kind::Colour => (UNDEFINED_DEFINITION, "colour", "colmap.ddf", "so it comes out magenta"),
        Kind::Style => {
            (UNDEFINED_DEFINITION, "style", "styles.ddf", "so the menu has the default style")
        }
        Kind::Movie => (UNDEFINED_DEFINITION, "movie", "movies.ddf", "so nothing is shown"),
        Kind::Music => {
            (UNDEFINED_DEFINITION, "playlist entry", "playlist.ddf", "so it is not played")
        }
    };
    let complaint = Complaint::new(rule, format!("there is no {noun} {{name}}")).label(label);
    (noun, complaint.help(format!("define it in `{file}`, or give trigc the file that does")))
}

struct Writer<'w> {
    ddf: &'w Definitions,
    symbols: &'w mut Symbols,
    findings: &'w mut Findings,
    kinds: FxHashMap<Kind, RelationId>,
    /// For the states of one thing or weapon, each of which is a scope.
    states: FxHashMap<Kind, RelationId>,
    owners: FxHashMap<(Kind, Vec<u8>), Option<Scope>>,
}

impl Writer<'_> {
    fn statement(&mut self, statement: &Statement, from: Option<TriggerId>) {
        let mut owner = None;
        for (param, arg) in statement.params() {
            if let Value::State(state) = &arg.value {
                self.state(statement.op(), owner.take(), unquoted(&state.label), arg.span, from);
            } else if let Some((kind, name)) = wanted(param, arg) {
                self.refer(kind, &name, arg.span, from);
                owner = Some((kind, name));
            }
        }
    }

    fn refer(&mut self, kind: Kind, name: &[u8], span: Span, from: Option<TriggerId>) {
        if kind == Kind::Sound && self.is_lump_name(name, span) {
            return;
        }
        if !self.ddf.is_closed(kind) {
            return;
        }
        let (ddf, symbols) = (self.ddf, &mut *self.symbols);
        let relation = *self.kinds.entry(kind).or_insert_with(|| {
            let (noun, undefined) = wording(kind);
            let suggest =
                !matches!(kind, Kind::ThingNumber | Kind::LineType | Kind::Music | Kind::Map);
            let namespace = symbols
                .namespaces
                .push(Namespace { suggest, ..Namespace::new(noun, Openness::Closed) });
            for known in ddf.all(kind) {
                let spelling = symbols.name(known.name);
                symbols.define(namespace, kind.key(known.name), known.span).spelling =
                    Some(spelling);
            }
            symbols
                .relations
                .push(Relation::new(namespace, "uses", Effect::Use).undefined(undefined))
        });
        // A sound's name may be a pattern, which stands for the first that it matches.
        let key = kind.key(ddf.find(kind, name).map_or(name, |known| known.name));
        symbols.refer(relation, key, span).from = from;
    }

    /// Reports `DSPISTOL` for `PISTOL`, which is sure enough even with no DDF to go by.
    fn is_lump_name(&mut self, name: &[u8], span: Span) -> bool {
        let sound =
            name::strip_prefix(name, "DS").and_then(|sound| self.ddf.find(Kind::Sound, sound));
        let Some(sound) = sound.filter(|_| self.ddf.find(Kind::Sound, name).is_none()) else {
            return false;
        };
        let message = format!("{} is the name of a lump, not of a sound", quote(name));
        let finding = Diagnostic::new(UNDEFINED_SOUND, span, message).label("so nothing is heard");
        self.findings.push(finding.did_you_mean(Some(sound.name)));
        true
    }

    fn state(
        &mut self,
        op: Op,
        owner: Option<(Kind, Vec<u8>)>,
        label: &[u8],
        span: Span,
        from: Option<TriggerId>,
    ) {
        let span = span.slice(0..label.len());
        // A thing with no IDLE state uses its SPAWN state.
        if name::same(label, "IDLE") {
            return;
        }
        let is_unknown = |(kind, name): &(Kind, Vec<u8>)| {
            self.ddf.is_closed(*kind) && self.ddf.find(*kind, name).is_none()
        };
        if owner.as_ref().is_some_and(is_unknown) {
            return;
        }
        match owner.and_then(|(kind, name)| self.states_of(kind, &name).map(|found| (found, name)))
        {
            Some(((relation, scope), owner)) => {
                let context = Some(self.symbols.name(quote(owner)));
                let reference = self.symbols.refer(relation, name::loose(label), span);
                (reference.scope, reference.from, reference.context) = (scope, from, context);
            }
            None if op != Op::WeaponEvent => self.refer(Kind::ThingState, label, span, from),
            None => {}
        }
    }

    fn states_of(&mut self, kind: Kind, owner: &[u8]) -> Option<(RelationId, Scope)> {
        let (rule, label) = match kind {
            Kind::Weapon => (UNDEFINED_WEAPON_STATE, "the game quits when this runs"),
            Kind::Thing => (UNDEFINED_THING_STATE, "so it does not react"),
            _ => return None,
        };
        let (ddf, symbols) = (self.ddf, &mut *self.symbols);
        let relation = *self.states.entry(kind).or_insert_with(|| {
            let namespace = symbols.namespaces.push(Namespace::new("state", Openness::Closed));
            let undefined = Complaint::new(rule, "{context} has no state {name}")
                .label(label)
                .help("its states are: {defined}");
            symbols
                .relations
                .push(Relation::new(namespace, "uses", Effect::Use).undefined(undefined))
        });
        let scope = Scope::Within(self.owners.len() as u32);
        let scope = self.owners.entry((kind, kind.key(owner))).or_insert_with(|| {
            let namespace = symbols.relations[relation].namespace;
            for label in ddf.states(kind, owner)?.into_iter().flatten() {
                symbols.define(namespace, label, None).scope = scope;
            }
            Some(scope)
        });
        Some((relation, (*scope)?))
    }
}
