//! Builds the image of one module: its declarations, then each function that they reach.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use trigc_bytecode::{self as stored, DIGESTS_OF_COMMANDS, Digest, Image, Layout, LineRun};
use trigc_diagnostics::{FileId, Sources, Span};
use trigc_ir::{GlobalId, IdVec, Module, Type, Variable};

use crate::emit::{Emitter, Work};
use crate::pools::{Pools, ty};
use crate::prepare::{Draft, Prepared};
use crate::records::{Records, bank};
use crate::{Error, Options, digest};

/// Functions are prepared this many at a time, so that their copies stay in the processor's cache.
const BATCH: usize = 64;
/// Fewer than this are not worth waking another thread for.
const SHARE: usize = 8;

pub(crate) fn build(module: &Module, sources: &Sources, options: Options) -> Result<Image, Error> {
    let mut layout = Layout::default();
    let mut builder = ImageBuilder {
        module,
        sources,
        options,
        pools: Pools::new(module, sources),
        records: Records::new(module),
        globals: module
            .code
            .globals
            .values()
            .iter()
            .map(|global| layout.add(bank(global.ty)))
            .collect(),
        files: FxHashMap::default(),
        work: Work::default(),
    };
    builder.entry_points();
    // From a thread of the pool, each batch is handed over without a wait.
    rayon::scope(|_| builder.functions())?;
    if !options.strip {
        builder.names_and_sources();
    }
    builder.declarations();
    Ok(builder.pools.image)
}

struct ImageBuilder<'m> {
    module: &'m Module,
    sources: &'m Sources,
    options: Options,
    pools: Pools<'m>,
    records: Records<'m>,
    globals: IdVec<GlobalId, u32>,
    files: FxHashMap<FileId, u32>,
    work: Work,
}

impl ImageBuilder<'_> {
    fn entry_points(&mut self) {
        let pools = &mut self.pools;
        for export in &self.module.code.exports {
            let (port, function) = (pools.port(&export.port), pools.function(export.function));
            pools.image.tables.exports.push(stored::Export { port, function });
        }
        for unit in self.module.code.units.values() {
            let (name, init) = (pools.name(&unit.name), pools.function(unit.init));
            let reload = unit.reload.map(|reload| pools.function(reload));
            let unit = stored::Unit { name, init, reload, is_fallback: unit.fallback };
            pools.image.tables.units.push(unit);
        }
        if self.options.observed {
            // Coverage has to list the statements of a trigger that nothing starts.
            self.module.code.functions.ids().for_each(|function| _ = pools.function(function));
        }
    }

    /// Emits each batch while the next is optimised. Emitting a function finds those that it refers to.
    fn functions(&mut self) -> Result<(), Error> {
        let (module, options) = (self.module, self.options);
        let (mut drafts, mut begun) = (Vec::new(), 0);
        while begun < self.pools.functions.len() || !drafts.is_empty() {
            let batch = Vec::from_iter(self.pools.functions[begun..].iter().copied().take(BATCH));
            begun += batch.len();
            let optimise = || {
                let batch = batch.par_iter().with_min_len(SHARE);
                batch.map(|&id| Draft::optimised(module, id, options)).collect()
            };
            let (emitted, next) = rayon::join(|| self.emit(drafts), optimise);
            emitted?;
            drafts = next;
        }
        Ok(())
    }

    fn emit(&mut self, mut drafts: Vec<Draft>) -> Result<(), Error> {
        let module = self.module;
        drafts.iter_mut().try_for_each(|draft| draft.add_fields(&mut self.records))?;
        let finish = |draft: Draft| {
            let prepared = draft.allocated()?;
            let digest = digest::of_code(module, &self.records, &prepared.function);
            Ok::<_, Error>((prepared, digest))
        };
        let finished: Vec<_> = drafts.into_par_iter().with_min_len(SHARE).map(finish).collect();
        finished.into_iter().try_for_each(|it| it.map(|(it, digest)| self.function(&it, digest)))
    }

    fn function(
        &mut self,
        Prepared { function, allocation, liveness }: &Prepared,
        code: Option<Digest>,
    ) {
        let signature = &self.module.code.signatures[function.signature];
        let entry = self.pools.image.code.len();
        let emitter = Emitter {
            module: self.module,
            pools: &mut self.pools,
            records: &self.records,
            globals: &self.globals,
            function,
            result: signature.result,
            allocation,
            liveness,
            work: &mut self.work,
        };
        emitter.emit();
        let image = &mut self.pools.image;
        image.tables.functions.push(stored::Function {
            signature: function.signature.0,
            length: (image.code.len() - entry) as u32,
            trigger: function.trigger.map(|trigger| trigger.0),
            identity: digest::of_name(self.module, function),
            code,
        });
        if !self.options.strip {
            (0..self.work.spans.len()).for_each(|index| self.line(self.work.spans[index]));
        }
    }

    /// Names come after the code's own texts, which are all that a running game copies.
    fn names_and_sources(&mut self) {
        let (code, pools) = (&self.module.code, &mut self.pools);
        for index in 0..pools.functions.len() {
            let name = pools.name(&code.functions[pools.functions[index]].name);
            pools.image.tables.debug.function_names.push(name);
        }
        let mut files = Vec::from_iter(self.files.drain());
        files.sort_unstable_by_key(|&(_, number)| number);
        let names = files.iter().map(|&(file, _)| pools.name(&self.sources[file].portable_name));
        pools.image.tables.debug.files = names.collect();
        if !self.options.observed {
            pools.image.sources = each(&code.sources, |&file| stored::SourceFile {
                name: self.sources[file].portable_name.as_bytes().into(),
                bytes: self.sources[file].bytes().into(),
            });
        }
    }

    fn line(&mut self, (start, span): (u32, Option<Span>)) {
        let (file, line) =
            span.map_or((0, 0), |it| (self.file(it.file), self.sources.line_number(it)));
        let lines = &mut self.pools.image.tables.debug.lines;
        lines.pop_if(|last| last.start == start);
        if lines.last().map_or((0, 0), |last| (last.file, last.line)) != (file, line) {
            lines.push(LineRun { start, file, line });
        }
    }

    fn file(&mut self, file: FileId) -> u32 {
        let next = self.files.len() as u32;
        *self.files.entry(file).or_insert(next)
    }

    fn declarations(&mut self) {
        let (module, pools) = (self.module, &mut self.pools);
        let mut data = Vec::new();
        for table in module.code.tables.values() {
            let cells = table.cells.iter().map(|&cell| pools.operand(cell, |_| 0)).collect();
            let (port, unit) = (pools.port(&table.port), table.unit.map(|unit| unit.0));
            data.push(stored::Table { port, unit, cells });
        }
        let variables = |pools: &mut Pools<'_>, variables: &[Variable]| {
            let store =
                |it: &Variable| stored::Variable { name: pools.name(&it.name), ty: ty(it.ty) };
            variables.iter().map(store).collect()
        };
        let mark = Variable { name: DIGESTS_OF_COMMANDS.into(), ty: Type::Bool };
        pools.image.tables = stored::Tables {
            dialect: pools.name(module.dialect),
            target: pools.name(module.target),
            data,
            symbols: module.code.symbol_names.iter().map(|name| pools.name(name)).collect(),
            signatures: each(module.code.signatures.values(), |signature| stored::Signature {
                params: each(&signature.params, |&param| ty(param)),
                result: signature.result.map(ty),
            }),
            triggers: (module.level.triggers.iter())
                .map(|(id, trigger)| stored::Trigger {
                    key: pools.name(&trigger.key),
                    name: pools.name(&trigger.name),
                    digest: digest::of_trigger(module, id, self.sources),
                })
                .collect(),
            globals: variables(pools, &[module.code.globals.values(), &[mark]].concat()),
            maps: each(module.code.maps.values(), |map| stored::Map {
                name: pools.name(&map.name),
                key: ty(map.key),
                value: ty(map.value),
            }),
            queues: each(module.code.queues.values(), |queue| pools.name(queue)),
            records: each(self.records.records.values(), |record| stored::Record {
                name: pools.name(&record.name),
                fields: variables(pools, &record.fields),
                rare_words: record.rare_words,
            }),
            list_types: each(module.code.lists.values(), |&element| ty(element)),
            ..std::mem::take(&mut pools.image.tables)
        };
    }
}

fn each<T, U>(items: &[T], convert: impl FnMut(&T) -> U) -> Vec<U> {
    items.iter().map(convert).collect()
}
