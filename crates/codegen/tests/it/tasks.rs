use trigc_ir::{Builder, FunctionId, ModuleBuilder, NEVER, QueueId, RecordId, Type, Value, values};

use crate::harness::{init, load, module, play, say};

struct Stage {
    m: ModuleBuilder<'static>,
    queue: QueueId,
    record: RecordId,
}

impl Stage {
    fn new() -> Self {
        let m = module();
        let (queue, record) = (m.queue("q"), m.record("r"));
        m.export("tick", |b| b.drain(queue, b.param(0)));
        Self { m, queue, record }
    }

    /// A task that takes one other record.
    fn task(&self, name: &str, body: impl FnOnce(&Builder<'_>)) -> FunctionId {
        self.m.function(name, &[Type::Record(self.record); 2], None, body)
    }

    fn sleeper(
        &self,
        name: &str,
        time: Value,
        key: i64,
        then: impl FnOnce(&Builder<'_>),
    ) -> FunctionId {
        self.task(name, |b| {
            b.sleep(self.queue, time, key);
            say(b, values![b.text(name), b.text("@"), b.clock(self.queue)]);
            then(b);
        })
    }

    fn spawn(&self, b: &Builder<'_>, task: FunctionId, other: impl Into<Value>) -> Value {
        let record = b.new_record(self.record);
        b.start(self.m.address(task), &[record, other.into()]);
        record
    }
}

#[test]
fn due_tasks_run_in_order_of_key_not_of_time() {
    let s = Stage::new();
    let tasks = [("c", -5, 3), ("a", 0, -1), ("d", 2, 0), ("b", -1, 2)]
        .map(|(name, time, key)| s.sleeper(name, Value::ticks(time), key, |_| {}));
    init(&s.m, |b| tasks.into_iter().for_each(|task| _ = s.spawn(b, task, 0)));
    assert_eq!(play(&load(s.m), 4), ["a@0", "b@0", "c@0", "d@2"]);
}

#[test]
fn a_woken_task_runs_in_this_drain_only_if_its_turn_is_still_to_come() {
    for (key, expected) in [(9, "woken@1"), (5, "woken@2"), (1, "woken@2")] {
        let s = Stage::new();
        let woken = s.sleeper("woken", NEVER, key, |_| {});
        let waker = s.sleeper("waker", Value::ticks(1), 5, |b| {
            b.alarm(b.param(1), b.clock(s.queue));
            say(b, values![b.text("woken@"), b.turn(s.queue, key)]);
        });
        init(&s.m, |b| _ = s.spawn(b, waker, s.spawn(b, woken, 0)));
        assert_eq!(play(&load(s.m), 4), ["waker@1", expected, expected]);
    }
}

#[test]
fn a_due_task_can_still_be_put_off_stopped_or_killed() {
    type Act = fn(&Builder<'_>);
    let acts: [(Act, &[&str]); 3] = [
        (|b| b.alarm(b.param(1), 3), &["first@1", "second@3"]),
        (|b| b.stop(b.param(1)), &["first@1"]),
        (|b| b.kill(b.param(1)), &["first@1"]),
    ];
    for (act, expected) in acts {
        let s = Stage::new();
        let second = s.sleeper("second", Value::ticks(1), 2, |_| {});
        let first = s.sleeper("first", Value::ticks(1), 1, act);
        init(&s.m, |b| _ = s.spawn(b, first, s.spawn(b, second, 0)));
        assert_eq!(play(&load(s.m), 5), expected);
    }
}

#[test]
fn a_killed_task_unwinds_when_control_returns() {
    let s = Stage::new();
    let killer = s.task("killer", |b| {
        b.kill(b.param(1));
        say(b, &[b.text("killer goes on")]);
    });
    let victim = s.task("victim", |b| {
        s.spawn(b, killer, b.param(0));
        say(b, &[b.text("victim goes on")]);
    });
    init(&s.m, |b| {
        let record = b.new_record(s.record);
        b.start(s.m.address(victim), values![record, 0]);
        say(b, values![b.is_alive(record), b.is_busy(record)]);
    });
    assert_eq!(play(&load(s.m), 0), ["killer goes on", "00"]);
}

#[test]
fn a_fault_stops_one_task_and_the_drain_goes_on() {
    let s = Stage::new();
    let endless = s.sleeper("endless", Value::ticks(0), 1, |b| b.forever(|_| {}));
    let sound = s.sleeper("sound", Value::ticks(0), 2, |b| say(b, &[b.is_busy(b.param(1))]));
    init(&s.m, |b| _ = s.spawn(b, sound, s.spawn(b, endless, 0)));
    assert_eq!(play(&load(s.m), 2), ["endless@0", "sound@0", "0", "!OutOfFuel"]);
}

#[test]
fn tasks_that_a_starved_drain_did_not_reach_run_in_the_next() {
    let s = Stage::new();
    let endless = s.sleeper("endless", Value::ticks(0), 1, |b| b.forever(|_| {}));
    let last = s.sleeper("last", Value::ticks(0), 2, |_| {});
    init(&s.m, |b| {
        b.for_range(0, 12, |_, _| _ = s.spawn(b, endless, 0));
        s.spawn(b, last, 0);
    });
    assert!(play(&load(s.m), 2).contains(&"last@1".to_owned()));
}
