//! The tables that instructions index. Each holds only what the code uses, and each thing once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use trigc_bytecode::{self as stored, Argument, Image, Operand, PortKind, TextId};
use trigc_diagnostics::{Charset, Sources};
use trigc_ir::level::{Quotes, Words};
use trigc_ir::{
    self as ir, FunctionId, IdVec, ImportId, Module, ParamRole, TriggerId, Type, Value,
};

pub(crate) struct Pools<'m> {
    module: &'m Module,
    sources: &'m Sources,
    pub image: Image,
    /// The functions that the code refers to, in the order of their numbers in the image.
    pub functions: Vec<FunctionId>,
    function_numbers: IdVec<FunctionId, Option<u32>>,
    import_numbers: IdVec<ImportId, Option<u32>>,
    literals: IdVec<ir::TextId, Option<TextId>>,
    names: FxHashMap<Box<[u8]>, TextId>,
    constants: FxHashMap<i64, u32>,
    lists: HashTable<KnownList>,
    probes: FxHashMap<stored::Port, u32>,
}

struct KnownList {
    hash: u64,
    number: u32,
    /// Where it starts among all lists.
    offset: u32,
}

impl<'m> Pools<'m> {
    pub(crate) fn new(module: &'m Module, sources: &'m Sources) -> Self {
        let mut image = Image::default();
        image.texts.push(b"");
        Self {
            module,
            sources,
            image,
            functions: Vec::new(),
            function_numbers: module.code.functions.ids().map(|_| None).collect(),
            import_numbers: module.code.imports.ids().map(|_| None).collect(),
            literals: module.code.texts.iter().map(|_| None).collect(),
            names: FxHashMap::default(),
            constants: FxHashMap::default(),
            // Most lists pass a text.
            lists: HashTable::with_capacity(module.code.texts.iter().len()),
            probes: FxHashMap::default(),
        }
    }

    pub(crate) fn function(&mut self, function: FunctionId) -> u32 {
        *self.function_numbers[function].get_or_insert_with(|| {
            self.functions.push(function);
            self.functions.len() as u32 - 1
        })
    }

    pub(crate) fn import(&mut self, import: ImportId) -> u32 {
        self.import_numbers[import].unwrap_or_else(|| {
            let port = self.port(&self.module.code.imports[import]);
            *self.import_numbers[import].insert(push(&mut self.image.tables.imports, port))
        })
    }

    /// The import through which an observed build reports values of these types.
    pub(crate) fn probe(&mut self, name: &str, args: &[Value]) -> u32 {
        let param =
            |arg: &Value| stored::Param { name: TextId(0), ty: ty(arg.ty), is_context: false };
        let params = args.iter().map(param).collect();
        let port =
            stored::Port { name: self.name(name), kind: PortKind::Probe, params, result: None };
        let imports = &mut self.image.tables.imports;
        *self.probes.entry(port).or_insert_with_key(|port| push(imports, port.clone()))
    }

    pub(crate) fn name(&mut self, name: impl AsRef<[u8]>) -> TextId {
        let name = name.as_ref();
        if let Some(text) = self.module.code.texts.find(name) {
            return self.literal(Some(text));
        }
        *self.names.entry(name.into()).or_insert_with(|| self.image.texts.push(name))
    }

    /// The words of a trigger's clause, in the encoding of the scripts' other texts.
    pub(crate) fn words(&mut self, trigger: Value, clause: Value) -> TextId {
        let level = &self.module.level;
        let clause = trigger.as_word().zip(clause.as_word()).and_then(|(trigger, index)| {
            level.triggers[TriggerId(trigger as u32 - 1)].behaviour.test(index as usize)
        });
        let words = clause.map(|it| Words::new(level, self.sources, Quotes::Double).say(&it.says));
        self.name(level.charset.unwrap_or(Charset::UTF8).encode(&words.unwrap_or_default()))
    }

    pub(crate) fn literal(&mut self, text: Option<ir::TextId>) -> TextId {
        text.map_or(TextId(0), |text| {
            let push = || self.image.texts.push(&self.module.code.texts[text]);
            *self.literals[text].get_or_insert_with(push)
        })
    }

    /// A constant's word in the image, where functions have other numbers.
    pub(crate) fn word(&mut self, ty: Type, word: i64) -> i64 {
        match ty {
            Type::Function(_) if word != 0 => {
                i64::from(self.function(FunctionId(word as u32 - 1))) + 1
            }
            _ => word,
        }
    }

    pub(crate) fn constant(&mut self, word: i64) -> u32 {
        let constants = &mut self.image.tables.constants;
        *self.constants.entry(word).or_insert_with(|| push(constants, word))
    }

    /// A value as an entry of a list. `register` places a local.
    pub(crate) fn operand(
        &mut self,
        value: Value,
        register: impl Fn(ir::LocalId) -> u8,
    ) -> Operand {
        Operand::from(match value.operand {
            ir::Operand::Local(local) if value.ty == Type::Text => Argument::Text(register(local)),
            ir::Operand::Local(local) => Argument::Word(register(local)),
            ir::Operand::Text(text) => Argument::Literal(self.literal(text).0),
            ir::Operand::Word(word) => {
                let word = self.word(value.ty, word);
                Argument::Constant(self.constant(word))
            }
        })
    }

    /// The number of a list, given whole: target, count and operands.
    pub(crate) fn list(&mut self, list: &[Operand]) -> u32 {
        let (all, hash) = (&mut self.image.tables.lists, FxBuildHasher.hash_one(list));
        let new = KnownList { hash, number: self.lists.len() as u32, offset: all.len() as u32 };
        let is_same =
            |it: &KnownList| it.hash == hash && all[it.offset as usize..].starts_with(list);
        let entry = self.lists.entry(hash, is_same, |it| it.hash).or_insert_with(|| {
            all.extend_from_slice(list);
            new
        });
        entry.get().number
    }

    pub(crate) fn port(&mut self, port: &ir::Port) -> stored::Port {
        let params = port.params.iter().map(|param| stored::Param {
            name: self.name(&param.name),
            ty: ty(param.ty),
            is_context: param.role == ParamRole::Context,
        });
        let params = params.collect();
        let kind = match port.kind {
            ir::PortKind::Query => PortKind::Query,
            ir::PortKind::Action => PortKind::Action,
            ir::PortKind::Library => PortKind::Library,
            ir::PortKind::Export => PortKind::Export,
            ir::PortKind::Callback => PortKind::Callback,
            ir::PortKind::Table => PortKind::Table,
        };
        stored::Port { name: self.name(&port.name), kind, params, result: port.result.map(ty) }
    }
}

pub(crate) fn ty(ty: Type) -> stored::Type {
    match ty {
        Type::Bool => stored::Type::Bool,
        Type::Int => stored::Type::Int,
        Type::Ticks => stored::Type::Ticks,
        Type::Float => stored::Type::Float,
        Type::Text => stored::Type::Text,
        Type::Entity => stored::Type::Entity,
        Type::Players => stored::Type::Players,
        Type::Symbol => stored::Type::Symbol,
        Type::Trigger => stored::Type::Trigger,
        Type::Record(_) => stored::Type::Record,
        Type::List(list) => stored::Type::List(list.0),
        Type::Function(_) => stored::Type::Function,
    }
}

/// Appends an item, and gives its index.
pub(crate) fn push<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}
