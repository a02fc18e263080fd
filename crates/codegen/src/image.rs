//! Builds the image of one module: its declarations, then each function that they reach.

use rustc_hash::FxHashMap;
use trigc_bytecode::{self as stored, Image, Layout, LineRun};
use trigc_diagnostics::{FileId, Sources, Span};
use trigc_ir::{Function, GlobalId, IdVec, Module, Variable};

use crate::emit::{Emitter, Work};
use crate::pools::{Pools, push, ty};
use crate::prepare::prepare;
use crate::records::{Records, bank};
use crate::{Error, Options};

pub(crate) fn build(module: &Module, sources: &Sources, options: Options) -> Result<Image, Error> {
    let mut layout = Layout::default();
    let mut builder = ImageBuilder {
        module,
        sources,
        options,
        pools: Pools::new(module),
        records: Records::new(module),
        globals: module.globals.values().iter().map(|global| layout.add(bank(global.ty))).collect(),
        files: FxHashMap::default(),
    };
    builder.entry_points();
    while let Some(&id) = builder.pools.functions.get(builder.pools.image.tables.functions.len()) {
        builder.function(module.functions[id].clone())?;
    }
    builder.declarations();
    Ok(builder.pools.image)
}

struct ImageBuilder<'m> {
    module: &'m Module,
    sources: &'m Sources,
    options: Options,
    pools: Pools<'m>,
    records: Records,
    globals: IdVec<GlobalId, u32>,
    files: FxHashMap<FileId, u32>,
}

impl ImageBuilder<'_> {
    fn entry_points(&mut self) {
        let pools = &mut self.pools;
        for export in &self.module.exports {
            let (port, function) = (pools.port(&export.port), pools.function(export.function));
            pools.image.tables.exports.push(stored::Export { port, function });
        }
        for unit in self.module.units.values() {
            let (name, init) = (pools.name(&unit.name), pools.function(unit.init));
            pools.image.tables.units.push(stored::Unit { name, init, is_fallback: unit.fallback });
        }
        if self.options.observed {
            // Coverage has to list the statements of a trigger that nothing starts.
            self.module.functions.ids().for_each(|function| _ = pools.function(function));
        }
    }

    fn function(&mut self, mut function: Function) -> Result<(), Error> {
        let signature = &self.module.signatures[function.signature];
        let (allocation, liveness) =
            prepare(&mut function, signature.params.len(), self.options, &mut self.records)?;
        let entry = self.pools.image.code.len();
        let emitter = Emitter {
            pools: &mut self.pools,
            records: &self.records,
            globals: &self.globals,
            function: &function,
            result: signature.result,
            allocation: &allocation,
            liveness: &liveness,
            work: Work::default(),
        };
        let spans = emitter.emit();
        let image = &mut self.pools.image;
        image.tables.functions.push(stored::Function {
            signature: function.signature.0,
            length: (image.code.len() - entry) as u32,
            trigger: function.trigger.map(|trigger| trigger.0),
        });
        if !self.options.strip {
            let name = self.pools.name(&function.name);
            self.pools.image.tables.debug.function_names.push(name);
            spans.into_iter().for_each(|(start, span)| self.line(start, span));
        }
        Ok(())
    }

    fn line(&mut self, start: u32, span: Option<Span>) {
        let (file, line) =
            span.map_or((0, 0), |it| (self.file(it.file), self.sources.line_number(it)));
        let lines = &mut self.pools.image.tables.debug.lines;
        lines.pop_if(|last| last.start == start);
        if lines.last().map_or((0, 0), |last| (last.file, last.line)) != (file, line) {
            lines.push(LineRun { start, file, line });
        }
    }

    fn file(&mut self, file: FileId) -> u32 {
        *self.files.entry(file).or_insert_with(|| {
            let name = self.pools.name(&self.sources[file].portable_name);
            push(&mut self.pools.image.tables.debug.files, name)
        })
    }

    fn declarations(&mut self) {
        let (module, pools) = (self.module, &mut self.pools);
        let mut data = Vec::new();
        for table in module.tables.values() {
            let cells = table.cells.iter().map(|&cell| pools.operand(cell, |_| 0)).collect();
            let (port, unit) = (pools.port(&table.port), table.unit.map(|unit| unit.0));
            data.push(stored::Table { port, unit, cells });
        }
        let variables = |pools: &mut Pools<'_>, variables: &[Variable]| {
            let store =
                |it: &Variable| stored::Variable { name: pools.name(&it.name), ty: ty(it.ty) };
            variables.iter().map(store).collect()
        };
        pools.image.tables = stored::Tables {
            dialect: pools.name(module.dialect),
            target: pools.name(module.target),
            data,
            symbols: module.symbol_names.iter().map(|name| pools.name(name)).collect(),
            signatures: each(module.signatures.values(), |signature| stored::Signature {
                params: each(&signature.params, |&param| ty(param)),
                result: signature.result.map(ty),
            }),
            triggers: each(module.triggers.values(), |trigger| stored::Trigger {
                key: pools.name(&trigger.key),
                name: pools.name(&trigger.name),
            }),
            globals: variables(pools, module.globals.values()),
            maps: each(module.maps.values(), |map| stored::Map {
                name: pools.name(&map.name),
                key: ty(map.key),
                value: ty(map.value),
            }),
            queues: each(module.queues.values(), |queue| pools.name(queue)),
            records: each(self.records.records.values(), |record| stored::Record {
                name: pools.name(&record.name),
                fields: variables(pools, &record.fields),
            }),
            list_types: each(module.lists.values(), |&element| ty(element)),
            ..std::mem::take(&mut pools.image.tables)
        };
    }
}

fn each<T, U>(items: &[T], convert: impl FnMut(&T) -> U) -> Vec<U> {
    items.iter().map(convert).collect()
}
