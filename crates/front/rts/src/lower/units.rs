//! A unit for each map, whose start makes the instances of the scripts that appear in that game.

use trigc_ir::{Builder, FunctionId, UnitId, Value, values};

use super::flow::Flow;
use super::{Lowering, Source, fingerprint, makes_sound};
use crate::syntax::{
    MOST_PLAYERS, MapId, NetMode, Properties, Quorum, Repeat, ScriptTag, Sectors, When,
};
use crate::{name, tables};

/// Keeps each function small, however many scripts a map has.
const SCRIPTS_PER_FUNCTION: usize = 256;

// As in `state.prelude`.
const ENDLESS: i32 = -1;
const ALL_LIVING: i32 = -1;
/// Tells a list of nobody from no list.
const NO_PLAYER: i32 = 1 << MOST_PLAYERS;

impl Lowering<'_> {
    pub(super) fn units(&self) {
        let tree = self.input.tree;
        let mut by_map = vec![Vec::new(); tree.maps.len()];
        for (index, script) in tree.scripts.iter().enumerate() {
            let (source, map) = (Source { index, script }, &tree.maps[script.map.0]);
            self.m.fingerprint(source.trigger(), |it| fingerprint::take_in(it, &map.name, script));
            by_map[script.map.0].push(source);
        }
        let maps = (0..).map(MapId).zip(&tree.maps).zip(&by_map);
        let kept: Vec<_> = maps.filter(|((_, map), _)| !map.is_discarded).collect();
        let everywhere =
            kept.iter().find(|((_, map), _)| map.is_all()).map_or(&[][..], |(_, sources)| sources);
        let common = self.declarations("ALL", everywhere);
        self.areas(everywhere, None);
        for &((id, map), sources) in kept.iter().filter(|((_, map), _)| !map.is_all()) {
            // Two names that differ only in bytes that are not UTF-8 must stay apart.
            let name = str::from_utf8(&map.name)
                .map_or_else(|_| map.name.escape_ascii().to_string(), str::to_owned);
            let own = self.declarations(&name, sources);
            let unit = self.unit(&name, &[own, common]);
            self.areas(sources, Some(unit));
            tables::map_rows(self.m, unit, id, self.input.setting);
        }
        // The game starts this one for a map that has no scripts of its own.
        let fallback = self.unit("ALL", &[common]);
        self.m.module().code.units[fallback].fallback = true;
    }

    fn unit(&self, name: &str, declarations: &[FunctionId]) -> UnitId {
        let init = self.m.function(format!("{name}.init"), &[], None, |b| {
            let previous = self.prelude.call(b, "begin", &[]);
            declarations.iter().for_each(|&function| _ = b.call(function, &[]));
            self.prelude.call(b, "set_going", &[previous]);
        });
        let unit = self.m.unit(name, init);
        self.m.module().code.units[unit].reload = Some(init);
        unit
    }

    fn declarations(&self, map: &str, sources: &[Source]) -> FunctionId {
        let filter = |source: &Source| {
            (source.script.properties.when, source.script.properties.player_count)
        };
        self.m.function(format!("{map}.scripts"), &[], None, |b| {
            for (part, sources) in sources.chunks(SCRIPTS_PER_FUNCTION).enumerate() {
                let declare = |b: &Builder| {
                    for run in sources.chunk_by(|one, next| filter(one) == filter(next)) {
                        self.filtered(b, run);
                    }
                    for &node in sources
                        .iter()
                        .filter(|it| self.input.setting.paths.is_node(it.index, it.script))
                    {
                        self.prelude.call(
                            b,
                            "add_node",
                            values![node.trigger(), self.arrival(node)],
                        );
                    }
                };
                b.call(self.m.function(format!("{map}.scripts{part}"), &[], None, declare), &[]);
            }
        })
    }

    /// Declares scripts that have the same `WHEN_APPEAR` and `WHEN_PLAYER_NUM`.
    fn filtered(&self, b: &Builder, run: &[Source]) {
        let Properties { when, player_count: (least, most), .. } = run[0].script.properties;
        let done = b.block();
        let require = |passes: Value, story: &str| {
            b.unless(passes, || {
                run.iter().for_each(|source| b.tell(source.trigger(), story, &[]));
                b.jump(done);
            });
        };
        if when != When::ALWAYS {
            require(
                self.prelude.call(b, "appeared", values![when.bits()]),
                "is left out, because WHEN_APPEAR lacks this skill or mode",
            );
        }
        if least > 0 || most < MOST_PLAYERS {
            let fits = self.prelude.call(b, "began_with", values![least, most]);
            require(fits, "is left out, because WHEN_PLAYER_NUM rules out this many players");
        }
        for &source in run.iter().filter(|source| !source.script.states.is_empty()) {
            self.declare(b, source);
        }
        b.enter(done);
    }

    fn declare(&self, b: &Builder, source: Source) {
        let (prelude, properties) = (&self.prelude, &source.script.properties);
        let mode = properties.net_mode.filter(|_| self.follows_the_rules());
        let mode = mode.map_or(NetMode::DEFAULT, |mode| mode.value);
        let (first_key, flow) = (source.index * MOST_PLAYERS as usize, self.flow(source));
        let traits = self.traits(source, mode, &flow);
        let args = values![source.trigger(), self.body(source, flow), first_key, traits];
        let script = prelude.call(b, "add_script", args);
        let set = |field, value: Value| b.set_field(prelude.field("Script", field), script, value);
        match mode {
            NetMode::DEFAULT => {}
            NetMode::Separate(players) => set("listed", (i32::from(players) | NO_PLAYER).into()),
            NetMode::Absolute(Quorum::AtLeast(count)) => set("quorum", count.into()),
            NetMode::Absolute(Quorum::Everyone) => set("quorum", ALL_LIVING.into()),
        }
        if let Some(first) = source.script.states.first().filter(|first| first.delay > 0) {
            set("first_wait", first.delay.into());
        }
        if let Some(Repeat { passes, delay }) = properties.repeat {
            let repeats = passes.map_or(ENDLESS, |passes| passes - 1);
            prelude.call(b, "repeat", values![script, repeats, delay]);
        }
        if let Some(conditions) = self.conditions(source) {
            set("conditions", conditions);
        }
        let tag = properties.tag.as_ref().map(|tag| &tag.value);
        // To the engine, tag 0 is that of every script without a word for a tag.
        let zero = (self.uses_tag_zero && !matches!(tag, Some(ScriptTag::Word(_))))
            .then_some(&ScriptTag::Number(0));
        let join = |group, key: Value| _ = prelude.call(b, group, &[script, key]);
        for tag in tag.into_iter().chain(zero) {
            match tag {
                ScriptTag::Word(word) => join("join_word", self.m.symbol(word)),
                &ScriptTag::Number(number) => join("join_number", number.into()),
            }
        }
        properties
            .name
            .iter()
            .for_each(|it| join("join_name", self.m.symbol(name::loose(&it.value))));
    }

    /// The bits of a `Script`'s `traits`, lowest first.
    fn traits(&self, source: Source, mode: NetMode, flow: &Flow) -> i32 {
        let (script, properties) = (source.script, &source.script.properties);
        let has_copies = self.follows_the_rules() && matches!(mode, NetMode::Separate(_));
        let traits = [
            properties.is_independent,
            properties.is_immediate,
            properties.is_disabled,
            properties.player_specific.is_some() && has_copies,
            script.area.is_everywhere(),
            script.steps.iter().any(makes_sound),
            flow.period.is_some(),
        ];
        traits.into_iter().rev().fold(0, |bits, has| bits << 1 | i32::from(has))
    }

    fn areas(&self, sources: &[Source], unit: Option<UnitId>) {
        for source in sources.iter().filter(|source| !source.script.area.is_everywhere()) {
            let area = source.script.area;
            let ([x, y, z], [half_x, half_y, half_z]) = (area.centre, area.half);
            let (sector, tag) = match area.sectors {
                Some(Sectors::Index(index)) => (index, 0),
                Some(Sectors::Tagged(tag)) => (-1, tag),
                None => (-1, 0),
            };
            self.m.row(
                "areas",
                unit,
                values![source.trigger(), x, y, z, half_x, half_y, half_z, sector, tag],
            );
        }
    }
}
