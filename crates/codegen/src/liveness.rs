//! Which locals are live where.
//!
//! Each local is traced back from its reads on its own, so the work is the size of the answer. Most
//! locals never leave their block, and cost nothing here.

use trigc_ir::{BlockId, Function, Groups, IdVec, Inst, LocalId};

use crate::edit::{per_local, reads};

pub(crate) struct Liveness {
    live_out: Groups<BlockId, LocalId>,
    /// Each block with each local that is live on entering it.
    pub live_in: Vec<(BlockId, LocalId)>,
    is_exposed: IdVec<LocalId, bool>,
}

impl Liveness {
    pub(crate) fn of(function: &Function) -> Self {
        let (blocks, locals) = (function.blocks.len(), function.locals.len());
        let mut edges = Vec::with_capacity(2 * blocks);
        let (mut exposed, mut assigned) = (Vec::with_capacity(locals), Vec::with_capacity(locals));
        let mut last_seen_in = per_local(function, BlockId(u32::MAX));
        let mut is_exposed = per_local(function, false);
        for (id, block) in function.blocks.iter() {
            let mut touch = |local: LocalId, is_read: bool| {
                if std::mem::replace(&mut last_seen_in[local], id) != id && is_read {
                    is_exposed[local] = true;
                    exposed.push((local, id));
                }
            };
            for inst in &block.insts {
                reads(&function.arguments, inst).for_each(|local| touch(local, true));
                if let Some(local) = inst.result {
                    touch(local, false);
                    assigned.push((local, id));
                }
            }
            if let Some(local) = block.exit.value().and_then(|value| value.as_local()) {
                touch(local, true);
            }
            edges.extend(block.exit.targets().iter().map(|&target| (target, id)));
        }
        assigned.retain(|&(local, _)| is_exposed[local]);
        let predecessors = Groups::new(blocks, &edges);
        let exposed = Groups::new(locals, &exposed);
        let assigned = Groups::new(locals, &assigned);

        // Each mark holds the local that it was last made for, so none needs clearing.
        #[derive(Clone, Default)]
        struct Marks {
            assigns: Option<LocalId>,
            live_in: Option<LocalId>,
            live_out: Option<LocalId>,
        }
        let mut marks: IdVec<BlockId, _> =
            function.blocks.ids().map(|_| Marks::default()).collect();
        let [mut live_in, mut live_out] = [(); 2].map(|()| Vec::with_capacity(4 * blocks));
        let mut pending = Vec::<BlockId>::with_capacity(blocks);
        for local in function.locals.ids().filter(|&local| is_exposed[local]) {
            assigned.get(local).iter().for_each(|&block| marks[block].assigns = Some(local));
            pending.extend(exposed.get(local));
            while let Some(block) = pending.pop() {
                if marks[block].live_in.replace(local) == Some(local) {
                    continue;
                }
                live_in.push((block, local));
                for &before in predecessors.get(block) {
                    if marks[before].live_out.replace(local) != Some(local) {
                        live_out.push((before, local));
                        pending.extend((marks[before].assigns != Some(local)).then_some(before));
                    }
                }
            }
        }
        Self { live_out: Groups::new(blocks, &live_out), live_in, is_exposed }
    }

    /// Whether some block reads the local before it assigns it.
    pub(crate) fn crosses_blocks(&self, local: LocalId) -> bool {
        self.is_exposed[local]
    }

    pub(crate) fn live_out(&self, block: BlockId) -> impl Iterator<Item = LocalId> {
        self.live_out.get(block).iter().copied()
    }

    pub(crate) fn live_at_entry(&self) -> impl Iterator<Item = LocalId> {
        self.live_in.iter().filter(|live| live.0 == Function::ENTRY).map(|live| live.1)
    }
}

/// The live locals, while a block is walked backwards.
pub(crate) struct LiveSet {
    members: Vec<LocalId>,
    positions: IdVec<LocalId, u32>,
}

impl LiveSet {
    pub(crate) fn new(function: &Function) -> Self {
        Self {
            members: Vec::with_capacity(function.locals.len()),
            positions: per_local(function, 0),
        }
    }

    /// Goes to just after the block's last instruction.
    pub(crate) fn reset(&mut self, function: &Function, liveness: &Liveness, block: BlockId) {
        self.members.clear();
        let tested = function.blocks[block].exit.value().and_then(|value| value.as_local());
        liveness.live_out(block).chain(tested).for_each(|local| self.insert(local));
    }

    /// Goes from just after `inst` to just before it.
    #[inline]
    pub(crate) fn step_back(&mut self, arguments: &[trigc_ir::Value], inst: &Inst) {
        if let Some(local) = inst.result.filter(|&local| self.contains(local)) {
            let position = self.positions[local];
            self.members.swap_remove(position as usize);
            if let Some(&moved) = self.members.get(position as usize) {
                self.positions[moved] = position;
            }
        }
        reads(arguments, inst).for_each(|local| self.insert(local));
    }

    #[inline]
    pub(crate) fn contains(&self, local: LocalId) -> bool {
        self.members.get(self.positions[local] as usize) == Some(&local)
    }

    pub(crate) fn members(&self) -> &[LocalId] {
        &self.members
    }

    #[inline]
    fn insert(&mut self, local: LocalId) {
        if !self.contains(local) {
            self.positions[local] = self.members.len() as u32;
            self.members.push(local);
        }
    }
}
