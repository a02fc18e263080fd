//! Which tasks are asleep, and which runs next. Callers name a task by its record's slot.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::FaultKind;
use crate::heap::extend;
use crate::ready::{Ready, Turn};
use crate::wheel::{Alarm, Wheel};

/// The time of an alarm that never rings.
const NEVER: i64 = i64::MAX;
const NO_TASK: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Scheduler {
    /// For each slot that has ever run a task, that task's index in the next two.
    indexes: Vec<u32>,
    tasks: Vec<Task>,
    alarms: Vec<Alarm>,
    queues: Vec<Queue>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Task {
    key: i64,
    /// The `pc` at which it goes on. What it needs of its registers is in its record.
    resume: u32,
    slot: u32,
    queue: u8,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    Running,
    /// Asleep with no alarm.
    Parked,
    /// Asleep in its queue's wheel.
    Timed,
    /// Asleep, and to be resumed by the drain under way.
    Ready,
}

#[derive(Clone, Debug)]
struct Queue {
    wheel: Wheel,
    /// During a drain, the key that it has reached.
    cursor: Option<i64>,
    /// The tasks that were due when the drain began.
    ready: Ready,
    /// The tasks that fell due since. An entry here or above is void if its task has moved on.
    late: BinaryHeap<Reverse<Turn>>,
}

impl Scheduler {
    pub(crate) fn new(queues: usize) -> Self {
        let (ready, late) = Default::default();
        let queue = Queue { wheel: Wheel::new(-1), cursor: None, ready, late };
        let (indexes, tasks, alarms) = Default::default();
        Self { indexes, tasks, alarms, queues: vec![queue; queues] }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.indexes.shrink_to_fit();
        self.tasks.shrink_to_fit();
        self.alarms.shrink_to_fit();
    }

    /// Whether no task will wake unless the host does something.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.queues.iter().all(|queue| queue.wheel.is_empty())
    }

    #[inline]
    pub(crate) fn clock(&self, queue: usize) -> i64 {
        self.queues[queue].wheel.now()
    }

    #[inline]
    pub(crate) fn turn(&self, queue: usize, key: i64) -> i64 {
        let is_ahead = self.queues[queue].cursor.is_some_and(|cursor| key > cursor);
        self.clock(queue) + i64::from(!is_ahead)
    }

    #[inline]
    fn index(&self, slot: u32) -> usize {
        self.indexes.get(slot as usize).map_or(NO_TASK, |&index| index) as usize
    }

    #[inline]
    pub(crate) fn is_busy(&self, slot: u32) -> bool {
        self.tasks.get(self.index(slot)).is_some_and(|task| task.phase != Phase::Idle)
    }

    /// The index of a slot's task, if that is asleep.
    #[inline]
    fn asleep(&self, slot: u32) -> Option<usize> {
        let index = self.index(slot);
        (!matches!(self.tasks.get(index)?.phase, Phase::Idle | Phase::Running)).then_some(index)
    }

    /// Gives where the task would have gone on, if it was asleep.
    #[inline(always)]
    pub(crate) fn start(&mut self, slot: u32) -> Result<Option<u32>, FaultKind> {
        let index = self.index(slot);
        match self.tasks.get_mut(index) {
            None => self.add_running(slot),
            Some(task @ Task { phase: Phase::Idle, .. }) => {
                (task.phase, task.key) = (Phase::Running, 0)
            }
            Some(Task { phase: Phase::Running, .. }) => {
                return Err(FaultKind::Misuse("started a task that is running"));
            }
            Some(&mut Task { resume, .. }) => {
                self.change_phase(index, Phase::Running);
                return Ok(Some(resume));
            }
        }
        Ok(None)
    }

    #[cold]
    fn add_running(&mut self, slot: u32) {
        let more = (slot as usize + 1).saturating_sub(self.indexes.len());
        extend(&mut self.indexes, more, NO_TASK);
        self.indexes[slot as usize] = self.tasks.len() as u32;
        extend(&mut self.tasks, 1, Task { slot, phase: Phase::Running, ..Task::default() });
        extend(&mut self.alarms, 1, Alarm::default());
    }

    /// Makes a task idle, whatever it was.
    #[inline]
    pub(crate) fn end(&mut self, slot: u32) {
        self.change_phase(self.index(slot), Phase::Idle);
    }

    /// Takes the task out of its wheel, if it is in one.
    #[inline]
    fn change_phase(&mut self, index: usize, phase: Phase) {
        if let Some(task) = self.tasks.get_mut(index)
            && core::mem::replace(&mut task.phase, phase) == Phase::Timed
        {
            self.queues[usize::from(task.queue)].wheel.remove(&mut self.alarms, index as u32);
        }
    }

    pub(crate) fn rekey(&mut self, slot: u32, key: i64) {
        if let Some(index) = self.asleep(slot) {
            self.tasks[index].key = key;
            self.reschedule(index, self.alarms[index].time);
        }
    }

    /// The slot of each sleeping task, with its time, its key and where it goes on.
    pub(crate) fn sleepers(&self) -> impl Iterator<Item = (u32, i64, i64, u32)> {
        (0..self.indexes.len() as u32).filter_map(|slot| self.asleep(slot)).map(|index| {
            let Task { slot, key, resume, .. } = self.tasks[index];
            (slot, self.alarms[index].time, key, resume)
        })
    }

    /// When a sleeping task is due, and where it goes on.
    #[inline]
    pub(crate) fn sleeper(&self, slot: u32) -> Option<(i64, u32)> {
        self.asleep(slot).map(|index| (self.alarms[index].time, self.tasks[index].resume))
    }

    /// Sets the clock of a queue on which nothing sleeps yet.
    pub(crate) fn set_clock(&mut self, queue: usize, time: i64) {
        self.queues[queue].wheel = Wheel::new(time.clamp(-1, NEVER - 1));
    }

    pub(crate) fn stop(&mut self, slot: u32) {
        if let Some(index) = self.asleep(slot) {
            self.change_phase(index, Phase::Idle);
        }
    }

    /// The task is running.
    #[inline(never)]
    pub(crate) fn sleep(&mut self, slot: u32, queue: u8, time: i64, key: i64, resume: u32) {
        let index = self.index(slot);
        self.tasks[index] = Task { key, resume, slot, queue, phase: Phase::Parked };
        self.schedule(index, time);
    }

    /// As [`sleep`](Self::sleep), with the key that the task woke with.
    #[inline(never)]
    pub(crate) fn sleep_again(&mut self, slot: u32, queue: u8, delay: i64, resume: u32) {
        let index = self.index(slot);
        let task = &mut self.tasks[index];
        (task.queue, task.resume) = (queue, resume);
        self.schedule(index, self.clock(queue.into()).wrapping_add(delay));
    }

    pub(crate) fn alarm(&mut self, slot: u32, time: i64) {
        if let Some(index) = self.asleep(slot).filter(|&index| self.alarms[index].time != time) {
            self.reschedule(index, time);
        }
    }

    #[inline(never)]
    fn reschedule(&mut self, index: usize, time: i64) {
        self.change_phase(index, Phase::Idle);
        self.schedule(index, time);
    }

    #[inline(always)]
    fn schedule(&mut self, index: usize, time: i64) {
        self.alarms[index].time = time;
        let task = &mut self.tasks[index];
        let queue = &mut self.queues[usize::from(task.queue)];
        if time == NEVER {
            task.phase = Phase::Parked;
        } else if time <= queue.wheel.now() && queue.cursor.is_some_and(|it| task.key > it) {
            task.phase = Phase::Ready;
            queue.push_late(Turn::new(task.key, task.slot), &self.indexes, &self.tasks);
        } else {
            task.phase = Phase::Timed;
            queue.wheel.insert(&mut self.alarms, index as u32);
        }
    }

    pub(crate) fn begin_drain(&mut self, queue: usize, time: i64) -> Result<(), FaultKind> {
        let Queue { wheel, cursor, ready, .. } = &mut self.queues[queue];
        if cursor.is_some() {
            return Err(FaultKind::Misuse("drained a queue from inside its own drain"));
        }
        *cursor = Some(i64::MIN);
        wheel.advance(&mut self.alarms, time.min(NEVER - 1), |index| {
            let task = &mut self.tasks[index as usize];
            task.phase = Phase::Ready;
            ready.push(Turn::new(task.key, task.slot));
        });
        ready.arrange();
        Ok(())
    }

    /// The next task of a drain, which is now running. `None` ends the drain.
    #[inline(always)]
    pub(crate) fn next(&mut self, index: usize) -> Option<(u32, u32)> {
        let queue = &mut self.queues[index];
        while let Some((key, slot)) = queue.pop().map(Turn::parts) {
            let entry = &mut self.tasks[self.indexes[slot as usize] as usize];
            if entry.phase == Phase::Ready && entry.key == key && usize::from(entry.queue) == index
            {
                entry.phase = Phase::Running;
                queue.cursor = Some(key);
                return Some((slot, entry.resume));
            }
        }
        queue.cursor = None;
        None
    }

    /// Ends a drain early, and leaves the tasks that it has not reached for the next.
    pub(crate) fn abandon_drain(&mut self, queue: usize) {
        while let Some((slot, _)) = self.next(queue) {
            let index = self.index(slot);
            self.reschedule(index, self.alarms[index].time);
        }
    }
}

impl Queue {
    #[inline(always)]
    fn pop(&mut self) -> Option<Turn> {
        match self.late.peek() {
            Some(&Reverse(late)) if self.ready.peek().is_none_or(|ready| late < ready) => {
                self.late.pop().map(|late| late.0)
            }
            _ => self.ready.pop(),
        }
    }

    #[inline(never)]
    fn push_late(&mut self, turn: Turn, indexes: &[u32], tasks: &[Task]) {
        self.late.push(Reverse(turn));
        if self.late.len() > 2 * tasks.len() {
            self.forget_repeats(indexes, tasks);
        }
    }

    /// Keeps a script that moves one alarm to and fro from filling memory.
    #[cold]
    fn forget_repeats(&mut self, indexes: &[u32], tasks: &[Task]) {
        let mut late = core::mem::take(&mut self.late).into_sorted_vec();
        let is_current =
            |(key, slot): (i64, u32)| tasks[indexes[slot as usize] as usize].key == key;
        late.retain(|turn| is_current(turn.0.parts()));
        late.dedup();
        self.late = late.into();
    }
}
