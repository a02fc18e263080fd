//! The names that DDF defines. For a kind of which no file was given, see `stock_names`.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Span, quote};
use trigc_ir::{
    Effect, Namespace, Openness, Relation, RelationId, Scope, Symbols, TriggerId, Wording,
};

use super::stock_names::StockNames;
use super::trigger;
use crate::analysis::assets::Assets;
use crate::analysis::ddf::{Definitions, Kind};
use crate::analysis::ddf_uses::wanted;
use crate::name::{self, unquoted};
use crate::rules::{
    UNDEFINED_DEFINITION, UNDEFINED_MAP, UNDEFINED_SOUND, UNDEFINED_THING, UNDEFINED_THING_STATE,
    UNDEFINED_WEAPON, UNDEFINED_WEAPON_STATE,
};
use crate::syntax::{MapBlock, Mod, Statement, Value};
use crate::vocabulary::Op;
use crate::vocabulary::items::Class;

pub(super) fn declare(
    tree: &Mod,
    ddf: &Definitions,
    assets: &Assets,
    symbols: &mut Symbols,
    findings: &mut Findings,
) {
    let mut writer = Writer {
        ddf,
        symbols,
        findings,
        stock: StockNames::new(ddf, assets),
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

pub(crate) fn undefined(kind: Kind) -> Wording {
    let (rule, label) = match kind {
        Kind::Thing => (UNDEFINED_THING, "the game quits or sticks when it gets here"),
        Kind::ThingNumber => (UNDEFINED_THING, "the game quits here, or spawns nothing"),
        Kind::ThingState => (UNDEFINED_THING_STATE, "so no thing reacts"),
        Kind::Weapon => (UNDEFINED_WEAPON, "the game quits here, or does nothing"),
        Kind::WeaponState => (UNDEFINED_WEAPON_STATE, "the game quits when this runs"),
        Kind::Sound => (UNDEFINED_SOUND, "so nothing is heard"),
        Kind::Map => (UNDEFINED_MAP, "so the game never gets there"),
        Kind::LineType => (UNDEFINED_DEFINITION, "so nothing happens"),
        Kind::LanguageKey => (UNDEFINED_DEFINITION, "so the key itself is shown"),
        Kind::Colour => (UNDEFINED_DEFINITION, "so it comes out magenta"),
        Kind::Style => (UNDEFINED_DEFINITION, "so the menu has the default style"),
        Kind::Movie | Kind::Image => (UNDEFINED_DEFINITION, "so nothing is shown"),
        Kind::Music => (UNDEFINED_DEFINITION, "so it is not played"),
    };
    Wording::new(rule, format!("there is no {} {{name}}", kind.noun()))
        .label(label)
        .help(format!("define it in `{}`, or give trigc the file that does", kind.file_name()))
}

struct Writer<'w> {
    ddf: &'w Definitions,
    symbols: &'w mut Symbols,
    findings: &'w mut Findings,
    stock: StockNames<'w>,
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
            } else if let Some(item) = arg.value.item().filter(|it| it.class == Class::Weapon) {
                let finding = self.stock.check(Kind::Weapon, item.name.as_bytes(), arg.span);
                // The word holds more than the name, which a fix would write over.
                self.findings.extend(finding.map(|it| Diagnostic { fix: None, ..it }));
            }
        }
    }

    fn refer(&mut self, kind: Kind, name: &[u8], span: Span, from: Option<TriggerId>) {
        if self.has_comma(kind, name, span)
            || self.is_wildcard(kind, name, span)
            || (kind == Kind::Sound && self.is_lump_name(name, span))
        {
            return;
        }
        if !self.ddf.is_closed(kind) {
            return self.findings.extend(self.stock.check(kind, name, span));
        }
        let (ddf, symbols) = (self.ddf, &mut *self.symbols);
        let relation = *self.kinds.entry(kind).or_insert_with(|| {
            let suggest =
                !matches!(kind, Kind::ThingNumber | Kind::LineType | Kind::Music | Kind::Map);
            let namespace = symbols
                .namespaces
                .push(Namespace { suggest, ..Namespace::new(kind.noun(), Openness::Closed) });
            for known in ddf.all(kind) {
                let spelling = symbols.name(known.name);
                symbols.define(namespace, kind.key(known.name), known.span).spelling =
                    Some(spelling);
            }
            symbols
                .relations
                .push(Relation::new(namespace, "uses", Effect::Use).undefined(undefined(kind)))
        });
        // A sound's name may be a pattern, which stands for the first that it matches.
        let key = kind.key(ddf.find(kind, name).map_or(name, |known| known.name));
        symbols.refer(relation, key, span).from = from;
    }

    /// Reports `IMP,` and `IMP,DEMON`: no DDF file can define a name with a comma.
    fn has_comma(&mut self, kind: Kind, name: &[u8], span: Span) -> bool {
        let has_comma = matches!(kind, Kind::Thing | Kind::Sound) && name.contains(&b',');
        self.findings.extend(has_comma.then(|| {
            let message = format!("there is no {} {}", kind.noun(), quote(name));
            Diagnostic::new(undefined(kind).rule, span, message)
                .label("the comma is part of the name")
                .help("spaces separate arguments, commas do not")
        }));
        has_comma
    }

    /// Reports `ANY` where the command looks it up as a thing's name.
    fn is_wildcard(&mut self, kind: Kind, name: &[u8], span: Span) -> bool {
        let is_wildcard =
            kind == Kind::Thing && name::same(name, "ANY") && self.ddf.find(kind, name).is_none();
        self.findings.extend(is_wildcard.then(|| {
            Diagnostic::new(UNDEFINED_THING, span, "`ANY` is no wildcard in this command")
                .label("the game quits or sticks when it gets here")
                .help("name each type; only `DAMAGE_MONSTERS` and `THING_EVENT` take `ANY`")
        }));
        is_wildcard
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
        let is_unknown = |(kind, name): &(Kind, Vec<u8>)| self.ddf.find(*kind, name).is_none();
        if owner.as_ref().is_some_and(is_unknown) {
            return;
        }
        let is_stock_weapon = owner.as_ref().is_some_and(|(kind, name)| {
            self.ddf.details(*kind, name).is_none() && !self.ddf.is_extended(*kind)
        });
        match owner.and_then(|(kind, name)| self.states_of(kind, &name).map(|found| (found, name)))
        {
            Some(((relation, scope), owner)) => {
                let context = Some(self.symbols.name(quote(owner)));
                let reference = self.symbols.refer(relation, name::loose(label), span);
                (reference.scope, reference.from, reference.context) = (scope, from, context);
            }
            None if op != Op::WeaponEvent => self.refer(Kind::ThingState, label, span, from),
            // One that a mod's file defines may have any state of a template that was not given.
            None if is_stock_weapon => self.refer(Kind::WeaponState, label, span, from),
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
            let undefined = Wording::new(rule, "{context} has no state {name}")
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
