//! Turns a map into code and data.
//!
//! Each zone and monitor is a function that `tick` calls in document order. Players are handled as
//! sets, so a zone with nobody in it costs one call to the geometry library and one branch. The code
//! works in map units: positions are divided by the game's size as they come in.

mod data;
mod effects;
mod fortress;
mod lobby;
mod monitors;
mod round;
mod zones;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::Source;
use trigc_ir::{
    Builder, Fingerprint, GlobalId, Interface, Module, ModuleBuilder, TriggerId, Type, Value,
};

use self::fortress::Fortresses;
use self::lobby::Lobby;
use self::monitors::Monitor;
use self::zones::Overrides;
use crate::analysis::ownership::Ownership;
use crate::analysis::shape::Curve;
use crate::level::{Triggers, unit_name};
use crate::syntax::{Element, Map};
use crate::vocabulary::Kind;

pub(crate) fn lower(
    map: &Map,
    ownership: &Ownership,
    triggers: &Triggers,
    source: &Source,
    module: Module,
    interface: &Interface,
) -> Module {
    let m = ModuleBuilder::extend(module, interface);
    let items: Vec<_> = triggers
        .iter()
        .map(|&(id, element)| Item {
            id,
            key: m.module().level.triggers[id].key.clone(),
            element,
            serials: Cell::new(0),
        })
        .collect();
    for item in &items {
        m.fingerprint(item.id, |it| fingerprint(it, item.element, Some("name")));
    }
    let lowering = Lowering::new(&m, ownership, &items);
    data::describe(&m, map, ownership);

    let init = round::define(&m, &lowering, &items);
    let unit = m.unit(unit_name(source), init);
    m.module().code.units[unit].reload = Some(init);
    m.finish()
}

/// Takes in an element and all inside it, but not the order of attributes or its `ignored` one.
fn fingerprint(whole: &mut Fingerprint, element: &Element, ignored: Option<&str>) {
    let attributes = element.attributes.iter().filter(|it| Some(it.name) != ignored);
    let each =
        attributes.map(|it| Fingerprint::default().bytes(it.name).bytes(&it.text.value).0 as i64);
    whole.bytes(element.kind.name()).number(each.fold(0, i64::wrapping_add));
    whole.number(element.children.len() as i64);
    element.children.iter().for_each(|child| fingerprint(whole, child, None));
}

/// A zone or a monitor.
struct Item<'a> {
    id: TriggerId,
    key: String,
    element: &'a Element,
    serials: Cell<u32>,
}

struct Lowering<'a> {
    m: &'a ModuleBuilder<'a>,
    lobby: Lobby<'a>,
    /// Seconds since the round began.
    time: GlobalId,
    /// Seconds since the last tick.
    step: GlobalId,
    /// By name. Monitors with one name are one, as in the game.
    monitors: BTreeMap<&'a str, Monitor>,
    /// The zones that influences change, by name.
    influenced: FxHashMap<&'a str, Overrides>,
    fortresses: Option<Fortresses>,
    /// What each zone and monitor starts a round with.
    resets: RefCell<Vec<(TriggerId, GlobalId, Value)>>,
    /// The server's settings that the code reads, with their usual values.
    settings: RefCell<Vec<(&'static str, f32, GlobalId)>>,
}

impl<'a> Lowering<'a> {
    fn new(m: &'a ModuleBuilder<'a>, ownership: &'a Ownership, items: &'a [Item]) -> Self {
        let mut lowering = Self {
            m,
            lobby: Lobby::new(m, ownership),
            time: m.global("time", Type::Float),
            step: m.global("step", Type::Float),
            monitors: BTreeMap::new(),
            influenced: FxHashMap::default(),
            fortresses: None,
            resets: RefCell::default(),
            settings: RefCell::default(),
        };
        let elements = items.iter().flat_map(|item| item.element.descendants());
        let mut influenced: FxHashSet<_> = elements
            .filter(|it| it.kind == Kind::ZoneInfluence)
            .map(|it| it.text("name"))
            .collect();
        for item in items {
            let name = item.element.text("name");
            if item.element.kind == Kind::Monitor && !lowering.monitors.contains_key(name) {
                lowering.monitors.insert(name, Monitor::new(&lowering, item));
            } else if item.element.kind.is_zone() && !name.is_empty() && influenced.remove(name) {
                lowering.influenced.insert(name, Overrides::new(&lowering, item));
            }
        }
        lowering.fortresses =
            items.iter().any(Item::is_fortress).then(|| Fortresses::new(&lowering));
        lowering
    }

    /// A variable of `item` that starts each round as `value`.
    fn round_state(&self, item: &Item, name: &str, value: impl Into<Value>) -> GlobalId {
        let value = value.into();
        let global = self.m.global(format!("{}.{name}", item.key), value.ty);
        self.resets.borrow_mut().push((item.id, global, value));
        global
    }

    fn setting(&self, b: &Builder, name: &'static str, usual: f32) -> Value {
        let mut settings = self.settings.borrow_mut();
        let known = settings.iter().find(|setting| setting.0 == name).map(|setting| setting.2);
        b.get(known.unwrap_or_else(|| {
            settings.push_mut((name, usual, self.m.global(name, Type::Float))).2
        }))
    }
}

impl Item<'_> {
    /// Numbers the things inside it, for names that edits to other items do not change.
    fn serial(&self) -> u32 {
        self.serials.replace(self.serials.get() + 1)
    }

    fn is_fortress(&self) -> bool {
        self.element.text("effect") == "fortress"
    }
}

const NOBODY: Value = Value::word(Type::Players, 0);

/// Gives a global a list, unless it has one from before a reload.
fn ensure_list(b: &Builder, global: GlobalId) {
    let list = b.get(global);
    b.unless(list, || b.set(global, b.new_list(list.ty)));
}

/// The value of a curve at `x`.
fn evaluate(b: &Builder, curve: &Curve, x: Value) -> Value {
    let mut terms = curve.0.iter().rev().skip_while(|term| **term == 0.0);
    let highest = Value::from(terms.next().copied().unwrap_or(0.0));
    terms.fold(highest, |sum, &term| b.add(b.mul(sum, x), term))
}
