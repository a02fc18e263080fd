//! Times two things side by side.

use std::time::{Duration, Instant};

/// One repeatable piece of work.
pub type Work<'a> = Box<dyn FnMut() + 'a>;

const ROUNDS: u32 = 30;
const ROUND: Duration = Duration::from_millis(15);

/// The seconds that each takes. They take turns, and each counts its best round, since other work
/// on the machine only ever adds time.
pub fn side_by_side<const N: usize>(mut works: [Work<'_>; N]) -> [f64; N] {
    let repeats = works.each_mut().map(|work| {
        let start = Instant::now();
        (1..).find(|_| (work(), start.elapsed() >= ROUND).1).unwrap_or(1)
    });
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for ((work, repeats), best) in works.iter_mut().zip(repeats).zip(&mut best) {
            let start = Instant::now();
            (0..repeats).for_each(|_| work());
            *best = best.min(start.elapsed().as_secs_f64() / f64::from(repeats));
        }
    }
    best
}
