use trigc_ir::{ModuleBuilder, Type, values};

use crate::harness::{init, load, module, play, say};

#[track_caller]
fn assert_listing(m: ModuleBuilder<'_>, function: u32, expected: &str) {
    let listing = load(m).listing(function).to_string();
    let lines = |text: &str| text.trim().lines().map(|it| it.trim().to_owned()).collect::<Vec<_>>();
    assert_eq!(lines(&listing), lines(expected), "{listing}");
}

#[test]
fn a_loop_is_its_body_and_one_fused_branch() {
    let m = module();
    init(&m, |b| {
        let total = b.variable(0);
        b.for_range(0, 10, |index, _| b.assign(total, b.add(total, index)));
        say(b, values![m.text("total "), total]);
    });
    assert_listing(
        m,
        0,
        r#"function init
           0  load_int w0, 0
           1  load_int w1, 0
           2  jump_at_least_int w1, 10, -> 6
           3  add w0, w0, w1
           4  add_int w1, w1, 1
           5  jump_less_int w1, 10, -> 3
           6  concat t0, ("total ", w0)
           7  import say(t0)
           8  return"#,
    );
}

#[test]
fn constants_fold_and_probes_leave_nothing() {
    let m = module();
    let trigger = m.module().level.triggers.push(trigc_ir::Trigger::new(
        "t",
        "t",
        <_>::default(),
        <_>::default(),
    ));
    init(&m, |b| {
        let answer = b.variable(b.mul(6, 7));
        b.tell(trigger, "the clock says {}", values![b.clock(m.queue("q"))]);
        b.if_else(b.gt(answer, 40), || _ = b.host("say", &[m.text("yes")]), || say(b, &[]));
    });
    assert_listing(m, 0, "function init\n0  import say(\"yes\")\n1  return");
}

#[test]
fn a_sleep_keeps_only_what_is_read_after_it() {
    let m = module();
    let (queue, record) = (m.queue("q"), m.record("r"));
    let task = m.function("task", &[Type::Record(record), Type::Int, Type::Int], None, |b| {
        b.sleep(queue, 5, b.param(2));
        say(b, values![b.param(1)]);
    });
    init(&m, |b| b.start(m.address(task), values![b.new_record(record), 1, 2]));
    assert_listing(
        m,
        1,
        "function task
         0  set_field w0, w1, .0
         1  load_int w3, 5
         2  sleep w3, w2, q
         3  get_field w1, w0, .0
         4  int_to_text t0, w1
         5  import say(t0)
         6  return",
    );
}

#[test]
fn counting_in_a_global_is_one_instruction() {
    let m = module();
    let count = m.global("count", Type::Int);
    init(&m, |b| {
        let less = b.sub(b.get(count), 1);
        b.set(count, less);
        say(b, &[less]);
    });
    let listing = "function init\n0  add_global w0, -1, count\n1  int_to_text t0, w0";
    assert_listing(m, 0, &format!("{listing}\n2  import say(t0)\n3  return"));
}

#[test]
fn a_comparison_with_a_constant_is_exact_at_the_edges_of_each_form() {
    for limit in [-32_769, -32_768, -300, -129, -128, 127, 128, 255, 500, 32_767, 32_768] {
        let m = module();
        init(&m, |b| {
            b.for_range(limit - 1, limit + 2, |value, _| {
                b.when(b.lt(value, limit), || say(b, &[m.text("below "), value]));
                b.when(b.gt(value, limit), || say(b, &[m.text("above "), value]));
            });
        });
        let expected = [format!("below {}", limit - 1), format!("above {}", limit + 1)];
        assert_eq!(play(&load(m), 0), expected);
    }
}
