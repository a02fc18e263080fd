//! Tests that cannot all pass at once.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use trigc_ir::level::Test;

/// What the tests so far leave of one quantity, each limit with the test that set it.
struct Range<T> {
    low: Option<(f64, T)>,
    high: Option<(f64, T)>,
    /// By the bits of each value.
    excluded: FxHashMap<u64, T>,
}

/// The first test that rules out an earlier one, after that one. Each compares a quantity `K` with a
/// number, and is known by a `T`.
pub fn first_clash<K: Hash + Eq, T: Copy>(
    tests: impl IntoIterator<Item = (K, Test, f64, T)>,
) -> Option<(T, T)> {
    let mut ranges = FxHashMap::default();
    tests.into_iter().find_map(|(quantity, test, number, id)| {
        let whole = || Range { low: None, high: None, excluded: FxHashMap::default() };
        let range = ranges.entry(quantity).or_insert_with(whole);
        let (low, high) = match test {
            Test::Equal => (number, number),
            Test::Less => (f64::MIN, number.next_down()),
            Test::AtMost => (f64::MIN, number),
            Test::Greater => (number.next_up(), f64::MAX),
            Test::AtLeast => (number, f64::MAX),
            Test::NotEqual => {
                range.excluded.insert(number.to_bits(), id);
                (f64::MIN, f64::MAX)
            }
        };
        if let Some((_, other)) =
            range.high.filter(|it| it.0 < low).or(range.low.filter(|it| it.0 > high))
        {
            return Some((other, id));
        }
        let (low, set_by) =
            *range.low.insert(range.low.filter(|it| it.0 >= low).unwrap_or((low, id)));
        let (high, _) =
            *range.high.insert(range.high.filter(|it| it.0 <= high).unwrap_or((high, id)));
        let &excluder = range.excluded.get(&low.to_bits()).filter(|_| low == high)?;
        Some((if test == Test::NotEqual { set_by } else { excluder }, id))
    })
}
