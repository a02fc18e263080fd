//! A hierarchical timer wheel: adding, moving and expiring an alarm take constant time, and a tick
//! with nothing due touches no sleeper.
//!
//! An alarm sits at the level of the highest base-64 digit in which its time differs from now, in
//! the bucket of that digit. Buckets are lists linked through the alarms, so nothing allocates.

const LEVELS: usize = 11;
const BUCKETS: usize = 64;
/// The bucket of alarms whose time has come.
const DUE: usize = LEVELS * BUCKETS;
const NONE: u32 = u32::MAX;

/// One task's place in a wheel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Alarm {
    pub time: i64,
    next: u32,
    previous: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Wheel {
    now: i64,
    heads: [u32; DUE + 1],
    /// A bit for each bucket that holds an alarm, with `DUE` as one more level.
    occupied: [u64; LEVELS + 1],
}

/// Times start at -1, and digits need them unsigned.
#[inline]
fn digits(time: i64) -> u64 {
    time.wrapping_add(1) as u64
}

impl Wheel {
    pub(crate) fn new(now: i64) -> Self {
        Self { now, heads: [NONE; DUE + 1], occupied: [0; LEVELS + 1] }
    }

    #[inline]
    pub(crate) fn now(&self) -> i64 {
        self.now
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.occupied.iter().fold(0, |any, buckets| any | buckets) == 0
    }

    #[inline]
    fn bucket(&self, time: i64) -> usize {
        if time <= self.now {
            return DUE;
        }
        let differing = digits(time) ^ digits(self.now);
        if differing < BUCKETS as u64 {
            return digits(time) as usize % BUCKETS;
        }
        let level = differing.ilog2() as usize / 6;
        level * BUCKETS + (digits(time) >> (6 * level)) as usize % BUCKETS
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, alarms: &mut [Alarm], index: u32) {
        let bucket = self.bucket(alarms[index as usize].time);
        let next = core::mem::replace(&mut self.heads[bucket], index);
        self.occupied[bucket / BUCKETS] |= 1 << (bucket % BUCKETS);
        if let Some(follower) = alarms.get_mut(next as usize) {
            follower.previous = index;
        }
        let alarm = &mut alarms[index as usize];
        (alarm.next, alarm.previous) = (next, NONE);
    }

    #[inline(never)]
    pub(crate) fn remove(&mut self, alarms: &mut [Alarm], index: u32) {
        let Alarm { time, next, previous } = alarms[index as usize];
        if let Some(follower) = alarms.get_mut(next as usize) {
            follower.previous = previous;
        }
        match alarms.get_mut(previous as usize) {
            Some(leader) => leader.next = next,
            None if next == NONE => drop(self.take(self.bucket(time))),
            None => self.heads[self.bucket(time)] = next,
        }
    }

    /// Moves now forward to `time`, and takes out every alarm that is then due.
    pub(crate) fn advance(&mut self, alarms: &mut [Alarm], time: i64, mut due: impl FnMut(u32)) {
        let time = time.max(self.now);
        let mut bucket = DUE;
        loop {
            let mut index = self.take(bucket);
            while let Some(&Alarm { next, time: rings, .. }) = alarms.get(index as usize) {
                if rings <= time {
                    due(index);
                } else {
                    self.insert(alarms, index);
                }
                index = next;
            }
            match self.earliest() {
                Some((next, start)) if start <= time => (bucket, self.now) = (next, start),
                _ => break,
            }
        }
        self.now = time;
    }

    /// The first bucket that holds an alarm, and the first time that it covers.
    fn earliest(&self) -> Option<(usize, i64)> {
        let level = self.occupied[..LEVELS].iter().position(|&buckets| buckets != 0)?;
        let digit = u64::from(self.occupied[level].trailing_zeros());
        let higher = (digits(self.now) >> (6 * level)) & !(BUCKETS as u64 - 1);
        let start = (higher | digit) << (6 * level);
        Some((level * BUCKETS + digit as usize, start.wrapping_sub(1) as i64))
    }

    #[inline]
    fn take(&mut self, bucket: usize) -> u32 {
        self.occupied[bucket / BUCKETS] &= !(1 << (bucket % BUCKETS));
        core::mem::replace(&mut self.heads[bucket], NONE)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::Random;

    #[test]
    fn alarms_ring_exactly_when_a_plain_list_says() {
        let mut random = Random(1);
        let mut span = |bits| {
            let bits = random.below(bits);
            random.below(1 << bits)
        };
        let (mut wheel, mut alarms) = (Wheel::new(-1), [Alarm::default(); 50]);
        let mut expected = [None; 50];
        for _ in 0..20_000 {
            let index = span(30) as usize % 50;
            if expected[index].is_some() {
                wheel.remove(&mut alarms, index as u32);
            }
            alarms[index].time = wheel.now() - 2 + span(24);
            expected[index] = Some(alarms[index].time);
            wheel.insert(&mut alarms, index as u32);

            let (time, mut rung) = (wheel.now() + span(16), Vec::new());
            wheel.advance(&mut alarms, time, |index| rung.push(index as usize));
            rung.sort_unstable();
            let due = (0..50).filter(|&it| expected[it].take_if(|at| *at <= time).is_some());
            assert_eq!(rung, due.collect::<Vec<_>>());
            assert_eq!(wheel.is_empty(), expected == [None; 50]);
        }
    }
}
