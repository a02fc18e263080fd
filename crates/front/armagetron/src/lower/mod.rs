//! Turns a map into code and data.
//!
//! Each zone and monitor is a function that `tick` calls in document order. Players are handled as
//! sets, so a zone with nobody in it costs one call to the geometry library and one branch. What
//! all maps share is in the [prelude](PRELUDE).

mod data;
mod effects;
mod monitors;
mod round;
mod zones;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Source, Span};
use trigc_ir::level::Use;
use trigc_ir::{
    Builder, Fingerprint, GlobalId, Interface, Module, ModuleBuilder, TriggerId, Type, Value,
    values,
};
use trigc_prelude::{Compiler, Prelude, prelude};

use self::monitors::Monitor;
use self::zones::Overrides;
use crate::analysis::ownership::{Id, Ownership, Series};
use crate::analysis::shape::Curve;
use crate::level::{Triggers, unit_name};
use crate::syntax::{Element, Map};
use crate::vocabulary::Kind;

static PRELUDE: LazyLock<Prelude> =
    LazyLock::new(|| prelude!("lobby", "round", "effects", "fortress"));

pub(crate) fn lower(
    map: &Map,
    ownership: &Ownership,
    triggers: &Triggers,
    source: &Source,
    mut module: Module,
    interface: &Interface,
) -> Module {
    let level = std::mem::take(&mut module.level);
    let m = ModuleBuilder::extend(module, interface);
    let items: Vec<_> = triggers
        .iter()
        .map(|&(id, element)| Item {
            id,
            key: level.triggers[id].key.clone(),
            element,
            serials: Cell::new(0),
        })
        .collect();
    for item in &items {
        m.fingerprint(item.id, |it| fingerprint(it, item.element, Some("name")));
    }
    let prelude = &PRELUDE.compiler(&m);
    let lowering = Lowering::new(&m, trigc_prelude::Lowering { prelude, level: &level }, &items);
    data::describe(&m, map, ownership);

    let init = lowering.round(ownership, &items);
    let unit = m.unit(unit_name(source), init);
    m.module().code.units[unit].reload = Some(init);
    Module { level, ..m.finish() }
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
    prelude: &'a Compiler<'a>,
    shared: trigc_prelude::Lowering<'a>,
    /// What the level says of each element that acts, by where that stands.
    actions: FxHashMap<Span, &'a Use>,
    /// By name. Monitors with one name are one, as in the game.
    monitors: BTreeMap<&'a str, Monitor>,
    /// The zones that influences change, by name.
    influenced: FxHashMap<&'a str, Overrides>,
    /// What each zone and monitor starts a round with.
    resets: RefCell<Vec<(TriggerId, GlobalId, Value)>>,
}

impl<'a> Lowering<'a> {
    fn new(
        m: &'a ModuleBuilder<'a>,
        shared: trigc_prelude::Lowering<'a>,
        items: &'a [Item],
    ) -> Self {
        let steps = shared.level.behaviours().flat_map(|it| it.1.steps.values());
        let known = steps.map(|step| &step.says).filter(|says| says.term.is_some());
        let mut lowering = Self {
            m,
            prelude: shared.prelude,
            shared,
            actions: known.map(|says| (says.span, says)).collect(),
            monitors: BTreeMap::new(),
            influenced: FxHashMap::default(),
            resets: RefCell::default(),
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
        lowering
    }

    /// A variable of `item` that starts each round as `value`.
    fn round_state(&self, item: &Item, name: &str, value: impl Into<Value>) -> GlobalId {
        let value = value.into();
        let global = self.m.global(format!("{}.{name}", item.key), value.ty);
        self.resets.borrow_mut().push((item.id, global, value));
        global
    }

    /// Reads one of the prelude's globals.
    fn get(&self, b: &Builder, name: &str) -> Value {
        b.get(self.prelude.global(name))
    }

    /// The players who have claimed any of these ids. An unclaimed id adds nobody.
    fn claimants(&self, b: &Builder, series: Series, ids: &[Id]) -> Value {
        let claimant = |id: &Id| {
            self.prelude.call(
                b,
                "claimant",
                values![series == Series::Team, self.m.symbol(id.value)],
            )
        };
        ids.iter().map(claimant).reduce(|all, set| b.or(all, set)).unwrap_or(NOBODY)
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

/// The value of a curve at `x`.
fn evaluate(b: &Builder, curve: &Curve, x: Value) -> Value {
    let mut terms = curve.0.iter().rev().skip_while(|term| **term == 0.0);
    let highest = Value::from(terms.next().copied().unwrap_or(0.0));
    terms.fold(highest, |sum, &term| b.add(b.mul(sum, x), term))
}
