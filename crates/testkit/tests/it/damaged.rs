//! A quick, seeded run of each fuzz target.

use std::panic::catch_unwind;

use trigc_testkit::fuzz::TARGETS;
use trigc_vm::Random;

const CASES: usize = 300;

fn damage(sound: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    let mut below = |bound: usize| random.below(bound as i64) as usize;
    for _ in 0..=below(3) {
        let (start, from) = (below(bytes.len()), below(sound.len()));
        let (end, other) = ((start + below(12)).min(bytes.len()), &sound[from..]);
        match below(6) {
            0 => drop(bytes.drain(start..end)),
            1 => drop(bytes.splice(start..end, other.iter().copied().take(below(40)))),
            2 => drop(bytes.splice(start..start, *b"-99999999999999999999")),
            _ => bytes.iter_mut().skip(start).take(1).for_each(|it| *it ^= 1 << below(8)),
        }
    }
    bytes
}

#[test]
fn no_damaged_input_causes_a_panic() {
    for target in TARGETS {
        let (seeds, mut random) = ((target.seeds)(), Random(1));
        assert!(!seeds.is_empty(), "{} has no sound input", target.name);
        for sound in seeds.iter().cycle().take(CASES) {
            let bytes = damage(sound, &mut random);
            let outcome = catch_unwind(|| (target.run)(&bytes));
            assert!(outcome.is_ok(), "{} panics on \"{}\"", target.name, bytes.escape_ascii());
        }
    }
}
