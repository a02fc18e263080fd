//! Prints the bytes that the sleepers' state takes in each dialect, and then under Lua.
//!
//! It is a program of its own because counting slows every allocation, and Lua makes more of them.

use trigc_bench::{Mode, sleepers};

fn held<T>(make: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<(T, i64)> {
    let mut made = None;
    let counted = allocation_counter::measure(|| made = Some(make()));
    Ok((made.expect("it has run")?, counted.bytes_current))
}

fn main() -> anyhow::Result<()> {
    let settled = |mut work: trigc_bench::timing::Work<'static>| (work(), work).1;
    for crowd in &sleepers::CROWDS {
        let unit = (crowd.unit)()?;
        let (_, ours) = held(|| (crowd.play)(&unit, <_>::default()).map(settled))?;
        println!("{ours}");
    }
    let (_, theirs) = held(|| sleepers::lua(Mode::Interpreter, <_>::default()).map(settled))?;
    println!("{theirs}");
    Ok(())
}
