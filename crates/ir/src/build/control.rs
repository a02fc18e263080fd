//! Structured control flow, written as closures.

use crate::{BlockId, Builder, Value};

/// Where the body of a loop may jump.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// On to the next pass.
    pub next: BlockId,
    /// Out of the loop.
    pub done: BlockId,
}

impl Builder<'_> {
    pub fn when(&self, condition: impl Into<Value>, then: impl FnOnce()) {
        let after = self.block();
        self.jump_unless(condition, after);
        then();
        self.enter(after);
    }

    pub fn unless(&self, condition: impl Into<Value>, then: impl FnOnce()) {
        let after = self.block();
        self.jump_if(condition, after);
        then();
        self.enter(after);
    }

    pub fn if_else(
        &self,
        condition: impl Into<Value>,
        then: impl FnOnce(),
        otherwise: impl FnOnce(),
    ) {
        let (second, after) = (self.block(), self.block());
        self.jump_unless(condition, second);
        then();
        self.jump(after);
        self.enter(second);
        otherwise();
        self.enter(after);
    }

    /// The value of whichever arm runs.
    pub fn choose(
        &self,
        condition: impl Into<Value>,
        then: impl FnOnce() -> Value,
        otherwise: impl FnOnce() -> Value,
    ) -> Value {
        let (second, after) = (self.block(), self.block());
        self.jump_unless(condition, second);
        let result = self.variable(then());
        self.jump(after);
        self.enter(second);
        self.assign(result, otherwise());
        self.enter(after);
        result.into()
    }

    pub fn jump_if(&self, condition: impl Into<Value>, target: BlockId) {
        let after = self.block();
        self.branch(condition, target, after);
        self.enter(after);
    }

    pub fn jump_unless(&self, condition: impl Into<Value>, target: BlockId) {
        let after = self.block();
        self.branch(condition, after, target);
        self.enter(after);
    }

    pub fn forever(&self, body: impl FnOnce(Loop)) {
        let exits = Loop { next: self.block(), done: self.block() };
        self.enter(exits.next);
        body(exits);
        self.jump(exits.next);
        self.enter(exits.done);
    }

    pub fn while_true(&self, condition: impl FnOnce() -> Value, body: impl FnOnce(Loop)) {
        self.forever(|exits| {
            self.jump_unless(condition(), exits.done);
            body(exits);
        });
    }

    /// Counts from `start` up to, and not including, `end`.
    pub fn for_range(
        &self,
        start: impl Into<Value>,
        end: impl Into<Value>,
        body: impl FnOnce(Value, Loop),
    ) {
        let end = end.into();
        self.count(start.into(), || end, body);
    }

    /// Visits a list by index, reading its length again before each pass.
    pub fn for_each(&self, list: impl Into<Value>, body: impl FnOnce(Value, Loop)) {
        let list = list.into();
        let visit = |index, exits| body(self.list_get(list, index), exits);
        self.count(0.into(), || self.list_length(list), visit);
    }

    fn count(&self, start: Value, end: impl FnOnce() -> Value, body: impl FnOnce(Value, Loop)) {
        let index = self.variable(start);
        self.while_true(
            || self.lt(index, end()),
            |exits| {
                let next = self.block();
                body(index.into(), Loop { next, ..exits });
                self.enter(next);
                self.assign(index, self.add(index, 1));
            },
        );
    }
}
