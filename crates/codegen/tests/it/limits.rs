use trigc_ir::{Builder, ModuleBuilder, Type, values};

use crate::harness::{init, load, module, play, say};

#[track_caller]
fn assert_faults(fault: &str, body: impl FnOnce(&ModuleBuilder<'_>, &Builder<'_>)) {
    let m = module();
    init(&m, |b| body(&m, b));
    let said = play(&load(m), 0);
    assert!(said.first().is_some_and(|first| first.starts_with(fault)), "{said:?}");
}

#[test]
fn each_limit_stops_the_script() {
    assert_faults("!OutOfFuel", |_, b| b.forever(|_| {}));
    assert_faults("!TooDeep", |m, b| {
        let function = m.declare("recur", &[], None);
        m.define(function, |b| _ = b.call(function, &[]));
        b.call(function, &[]);
    });
    assert_faults("!TooDeep", |_, b| _ = b.host("again", &[]));
    assert_faults("!TextTooLong", |_, b| {
        let text = b.variable(b.text("x"));
        b.while_true(|| b.text_length(text), |_| b.assign(text, b.concat(values![text, text])));
    });
    assert_faults("!TooManyInstances", |m, b| b.forever(|_| _ = b.new_record(m.record("r"))));
    assert_faults("!OutOfMemory", |_, b| {
        let list = b.new_list(Type::INT_LIST);
        b.forever(|_| b.list_push(list, 1));
    });
    assert_faults("!OutOfMemory", |m, b| {
        let map = m.map("m", Type::Int, Type::Int);
        b.for_range(0, 1 << 30, |key, _| b.map_set(map, key, 1));
    });
}

#[test]
fn a_stale_handle_does_not_reach_the_record_that_took_its_slot() {
    assert_faults("!Misuse", |m, b| {
        let record = m.record("r");
        let (field, old) = (m.field(record, "f", Type::Int), b.new_record(record));
        b.kill(old);
        b.set_field(field, b.new_record(record), 1);
        say(b, &[b.field(field, old)]);
    });
}

#[test]
fn a_function_may_have_more_variables_than_registers() {
    let m = module();
    let (queue, record) = (m.queue("q"), m.record("r"));
    m.export("tick", |b| b.drain(queue, b.param(0)));
    let task = m.function("task", &[Type::Record(record), Type::Int], None, |b| {
        let numbers: Vec<_> = (0..600).map(|index| b.add(b.param(1), index)).collect();
        let texts: Vec<_> = numbers.iter().map(|&number| b.concat(&[number])).collect();
        b.sleep(queue, 0, 0);
        say(b, &[numbers, texts].concat());
    });
    init(&m, |b| b.start(m.address(task), values![b.new_record(record), 1]));
    let digits: String = (1..=600).map(|number| number.to_string()).collect();
    assert_eq!(play(&load(m), 1), [digits.repeat(2)]);
}

/// Holds a text of 8,000 bytes in each of `depth` functions at once, `times` over.
fn hold_texts(depth: i64, times: i64) -> Vec<String> {
    let m = module();
    let hold = m.declare("hold", &[Type::Int], None);
    m.define(hold, |b| {
        let text = b.concat(values![b.text("x".repeat(8_000)), b.param(0)]);
        b.when(b.gt(b.param(0), 1), || _ = b.call(hold, &[b.sub(b.param(0), 1)]));
        b.unless(b.text_length(text), || say(b, &[text]));
    });
    let list = m.global("list", Type::INT_LIST);
    // Leaves 36,000 bytes.
    init(&m, |b| {
        b.set(list, b.new_list(Type::INT_LIST));
        b.for_range(0, 8_000, |item, _| b.list_push(b.get(list), item));
    });
    m.export("tick", |b| _ = b.call(hold, values![depth]));
    play(&load(m), times)
}

#[test]
fn texts_in_registers_count_as_memory_while_their_functions_run() {
    assert_eq!(hold_texts(3, 20), [""; 0]);
    assert_eq!(hold_texts(6, 1), ["!OutOfMemory"]);
}
