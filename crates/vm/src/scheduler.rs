//! Which tasks are asleep, and which runs next. A task has the index of its record's slot.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::FaultKind;
use crate::heap::extend;
use crate::wheel::{Alarm, Wheel};

/// The time of an alarm that never rings.
const NEVER: i64 = i64::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Scheduler {
    tasks: Vec<Task>,
    alarms: Vec<Alarm>,
    queues: Vec<Queue>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Task {
    key: i64,
    /// The `pc` at which it goes on. What it needs of its registers is in its record.
    resume: u32,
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

/// Tasks run in order of key, and then of index.
type Turn = (i64, u32);

#[derive(Clone, Debug)]
struct Queue {
    wheel: Wheel,
    /// During a drain, the key that it has reached.
    cursor: Option<i64>,
    /// The tasks that were due when the drain began, last first.
    ready: Vec<Turn>,
    /// The tasks that fell due since. An entry here or above is void if its task has moved on.
    late: BinaryHeap<Reverse<Turn>>,
}

impl Scheduler {
    pub(crate) fn new(queues: usize) -> Self {
        let (ready, late) = Default::default();
        let queue = Queue { wheel: Wheel::new(-1), cursor: None, ready, late };
        Self { tasks: Vec::new(), alarms: Vec::new(), queues: vec![queue; queues] }
    }

    /// Whether no task will wake unless the host does something.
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
    fn phase(&self, task: u32) -> Phase {
        self.tasks.get(task as usize).map_or(Phase::Idle, |task| task.phase)
    }

    #[inline]
    pub(crate) fn is_busy(&self, task: u32) -> bool {
        self.phase(task) != Phase::Idle
    }

    #[inline]
    fn is_asleep(&self, task: u32) -> bool {
        !matches!(self.phase(task), Phase::Idle | Phase::Running)
    }

    pub(crate) fn start(&mut self, task: u32) -> Result<(), FaultKind> {
        if self.phase(task) == Phase::Running {
            return Err(FaultKind::Misuse("started a task that is running"));
        }
        self.end(task);
        if self.tasks.len() <= task as usize {
            let more = task as usize + 1 - self.tasks.len();
            extend(&mut self.tasks, more, Task::default());
            extend(&mut self.alarms, more, Alarm::default());
        }
        self.tasks[task as usize].phase = Phase::Running;
        Ok(())
    }

    /// Makes a task idle, whatever it was.
    #[inline]
    pub(crate) fn end(&mut self, task: u32) {
        if let Some(entry) = self.tasks.get_mut(task as usize)
            && core::mem::take(&mut entry.phase) == Phase::Timed
        {
            self.queues[usize::from(entry.queue)].wheel.remove(&mut self.alarms, task);
        }
    }

    pub(crate) fn rekey(&mut self, task: u32, key: i64) {
        if self.is_asleep(task) {
            self.end(task);
            self.tasks[task as usize].key = key;
            self.schedule(task, self.alarms[task as usize].time);
        }
    }

    /// Each sleeping task, with its time, its key and where it goes on.
    pub(crate) fn sleepers(&self) -> impl Iterator<Item = (u32, i64, i64, u32)> {
        let all = (0..).zip(self.tasks.iter().zip(&self.alarms));
        let asleep = all.filter(|&(index, _)| self.is_asleep(index));
        asleep.map(|(index, (task, alarm))| (index, alarm.time, task.key, task.resume))
    }

    /// When a sleeping task is due, and where it goes on.
    pub(crate) fn sleeper(&self, task: u32) -> Option<(i64, u32)> {
        let index = task as usize;
        self.is_asleep(task).then(|| (self.alarms[index].time, self.tasks[index].resume))
    }

    /// Sets the clock of a queue on which nothing sleeps yet.
    pub(crate) fn set_clock(&mut self, queue: usize, time: i64) {
        self.queues[queue].wheel = Wheel::new(time.clamp(-1, NEVER - 1));
    }

    pub(crate) fn stop(&mut self, task: u32) {
        if self.is_asleep(task) {
            self.end(task);
        }
    }

    #[inline(never)]
    pub(crate) fn sleep(&mut self, task: u32, queue: u8, time: i64, key: i64, resume: u32) {
        self.tasks[task as usize] = Task { key, resume, queue, phase: Phase::Parked };
        self.schedule(task, time);
    }

    pub(crate) fn alarm(&mut self, task: u32, time: i64) {
        if self.is_asleep(task) && self.alarms[task as usize].time != time {
            self.end(task);
            self.schedule(task, time);
        }
    }

    #[inline(always)]
    fn schedule(&mut self, task: u32, time: i64) {
        self.alarms[task as usize].time = time;
        let entry = &mut self.tasks[task as usize];
        let queue = &mut self.queues[usize::from(entry.queue)];
        if time == NEVER {
            entry.phase = Phase::Parked;
        } else if time <= queue.wheel.now() && queue.cursor.is_some_and(|it| entry.key > it) {
            entry.phase = Phase::Ready;
            queue.push_late((entry.key, task), &self.tasks);
        } else {
            entry.phase = Phase::Timed;
            queue.wheel.insert(&mut self.alarms, task);
        }
    }

    pub(crate) fn begin_drain(&mut self, queue: usize, time: i64) -> Result<(), FaultKind> {
        let Queue { wheel, cursor, ready, .. } = &mut self.queues[queue];
        if cursor.is_some() {
            return Err(FaultKind::Misuse("drained a queue from inside its own drain"));
        }
        *cursor = Some(i64::MIN);
        wheel.advance(&mut self.alarms, time.min(NEVER - 1), |task| {
            let entry = &mut self.tasks[task as usize];
            entry.phase = Phase::Ready;
            extend(ready, 1, (entry.key, task));
        });
        ready.sort_unstable_by_key(|&turn| Reverse(turn));
        Ok(())
    }

    /// The next task of a drain, which is now running. `None` ends the drain.
    #[inline(always)]
    pub(crate) fn next(&mut self, index: usize) -> Option<(u32, u32)> {
        let queue = &mut self.queues[index];
        while let Some((key, task)) = queue.pop() {
            let entry = &mut self.tasks[task as usize];
            if entry.phase == Phase::Ready && entry.key == key && usize::from(entry.queue) == index
            {
                entry.phase = Phase::Running;
                queue.cursor = Some(key);
                return Some((task, entry.resume));
            }
        }
        queue.cursor = None;
        None
    }

    /// Ends a drain early, and leaves the tasks that it has not reached for the next.
    pub(crate) fn abandon_drain(&mut self, queue: usize) {
        while let Some((task, _)) = self.next(queue) {
            self.schedule(task, self.alarms[task as usize].time);
        }
    }
}

impl Queue {
    #[inline(always)]
    fn pop(&mut self) -> Option<Turn> {
        match (self.ready.last(), self.late.peek()) {
            (Some(ready), Some(Reverse(late))) if ready <= late => self.ready.pop(),
            (_, Some(_)) => self.late.pop().map(|late| late.0),
            (_, None) => self.ready.pop(),
        }
    }

    #[inline(never)]
    fn push_late(&mut self, turn: Turn, tasks: &[Task]) {
        self.late.push(Reverse(turn));
        if self.late.len() > 2 * tasks.len() {
            self.forget_repeats(tasks);
        }
    }

    /// Keeps a script that moves one alarm to and fro from filling memory.
    #[cold]
    fn forget_repeats(&mut self, tasks: &[Task]) {
        let mut late = core::mem::take(&mut self.late).into_sorted_vec();
        late.retain(|&Reverse((key, task))| tasks[task as usize].key == key);
        late.dedup();
        self.late = late.into();
    }
}
