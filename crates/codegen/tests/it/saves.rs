use trigc_bytecode::Module;
use trigc_codegen::Options;
use trigc_ir::{Trigger, Type, values};
use trigc_vm::{Random, SAVE_FORMAT};

use crate::equivalence::sample;
use crate::harness::{Game, compile, crafted, init, load, load_bytes, module, say, small_limits};

#[test]
fn restoring_at_every_tick_changes_nothing() {
    for seed in 0..200 {
        let (module, expected, ticks) = sample(seed);
        let built = load_bytes(&compile(&module, Options::default()));
        let mut game = Game::start(&built);
        let mut said = game.play(0..0);
        for now in 0..ticks {
            let saved = game.save();
            game = Game::restore(&built, &saved).unwrap().0;
            assert_eq!(game.save(), saved);
            said.extend(game.play(now..now + 1));
        }
        assert_eq!(said, expected, "seed {seed}");
    }
}

/// Each trigger is a name and a period, and counts aloud. A list and a map hold all the names.
fn counters(triggers: &[(&str, i64)], global: &str) -> Module {
    let m = module();
    let (queue, record) = (m.queue("q"), m.record("counter"));
    let name = m.field(record, "name", Type::Text);
    let list = m.list_of(Type::Symbol);
    let (names, periods) = (m.global("names", list), m.map("periods", Type::Symbol, Type::Int));
    let extra = m.global(global, Type::Text);
    m.export("tick", |b| {
        b.drain(queue, b.param(0));
        b.when(b.eq(b.param(0), 5), || {
            b.for_each(b.get(names), |it, _| say(b, &[b.map_get(periods, it)]));
        });
    });
    init(&m, |b| {
        b.set(names, b.new_list(list));
        b.set(extra, b.concat(&[b.random(10)]));
        for &(key, period) in triggers {
            let id = m.module().level.triggers.push(Trigger::new(
                key,
                key,
                <_>::default(),
                <_>::default(),
            ));
            m.fingerprint(id, |it| _ = it.bytes(key).number(period));
            let task = m.function(key, &[Type::Record(record)], None, |b| {
                b.belongs_to(id);
                b.for_range(1, 100, |count, _| {
                    b.sleep(queue, b.add(b.clock(queue), period), 0);
                    say(b, values![b.field(name, b.param(0)), b.text("#"), count]);
                });
            });
            let counter = b.new_record(record);
            b.set_field(name, counter, m.text(key));
            b.list_push(b.get(names), m.symbol(key));
            b.map_set(periods, m.symbol(key), period);
            b.start(m.address(task), &[counter]);
        }
    });
    load(m)
}

#[test]
fn state_follows_its_names_into_another_build() {
    let old = counters(&[("gone", 1), ("edited", 1), ("kept", 2)], "old");
    let new = counters(&[("kept", 2), ("fresh", 1), ("edited", 3)], "new");
    let mut game = Game::start(&old);
    game.play(0..3);

    let (mut game, changes) = Game::restore(&new, &game.save()).unwrap();
    assert_eq!(changes.added, ["fresh"]);
    assert_eq!(changes.restarted, ["edited"]);
    assert_eq!(changes.dropped, ["gone"]);
    assert_eq!(changes.lost, ["global old", "name gone"]);
    assert_eq!(game.play(3..6), ["kept#2", "kept#3", "1", "2"]);
}

#[test]
fn a_crafted_save_is_refused_or_runs_within_the_limits() {
    let built = counters(&[("a", 1), ("b", 2), ("c", 3)], "text");
    let mut game = Game::start(&built);
    game.play(0..3);
    let (saved, mut random, mut ran) = (game.save(), Random(3), 0);
    for _ in 0..10_000 {
        if let Ok((mut game, _)) = Game::restore(&built, &crafted(SAVE_FORMAT, &saved, &mut random))
        {
            game.play(3..6);
            assert!(Game::restore(&built, &game.save()).is_ok());
            ran += 1;
        }
    }
    assert!((1000..9000).contains(&ran), "{ran}");
}

#[test]
fn a_game_that_fills_its_memory_can_be_restored() {
    let m = module();
    let global = m.global("list", Type::INT_LIST);
    init(&m, |b| b.set(global, b.new_list(Type::INT_LIST)));
    // These take the most room in a save.
    m.export("tick", |b| b.forever(|_| b.list_push(b.get(global), i64::MIN)));
    let built = load(m);
    let mut game = Game::start(&built);
    assert_eq!(game.play(0..1), ["!OutOfMemory"]);
    let saved = game.save();
    assert!(saved.len() > small_limits().memory.max(small_limits().file_size));
    assert_eq!(Game::restore(&built, &saved).unwrap().0.save(), saved);
}
