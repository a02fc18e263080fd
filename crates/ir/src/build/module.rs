use std::cell::{RefCell, RefMut};

use rustc_hash::FxHashMap;

use crate::{
    Block, Builder, Export, FieldId, Fingerprint, Function, FunctionId, GlobalId, ImportId,
    Interface, Map, MapId, Module, Port, QueueId, Record, RecordId, Signature, SignatureId, Table,
    TableId, TriggerId, Type, Unit, UnitId, Value, Variable,
};

/// Declares a module's state and functions.
///
/// Naming a port that the interface lacks is a bug in the front-end, and panics.
pub struct ModuleBuilder<'i> {
    pub(super) module: RefCell<Module>,
    /// Off if no build will be observed. Statements and stories then leave nothing in the code.
    pub has_probes: bool,
    interface: &'i Interface,
    imports: RefCell<FxHashMap<String, ImportId>>,
    signatures: RefCell<FxHashMap<Signature, SignatureId>>,
    tables: RefCell<FxHashMap<(String, Option<UnitId>), TableId>>,
}

impl<'i> ModuleBuilder<'i> {
    pub fn new(dialect: &'static str, target: &'static str, interface: &'i Interface) -> Self {
        Self::extend(Module { dialect, target, ..Module::default() }, interface)
    }

    /// Adds code to a module that so far has only triggers and symbols.
    pub fn extend(mut module: Module, interface: &'i Interface) -> Self {
        module.code.lists.push(Type::Int);
        Self {
            module: RefCell::new(module),
            has_probes: true,
            interface,
            imports: RefCell::default(),
            signatures: RefCell::default(),
            tables: RefCell::default(),
        }
    }

    pub fn finish(self) -> Module {
        self.module.into_inner()
    }

    /// The module so far, for its triggers, symbols and units. Let go of it before the next call.
    pub fn module(&self) -> RefMut<'_, Module> {
        self.module.borrow_mut()
    }

    pub fn text(&self, bytes: impl AsRef<[u8]>) -> Value {
        self.module().code.texts.intern(bytes.as_ref()).into()
    }

    pub fn symbol(&self, name: impl AsRef<[u8]>) -> Value {
        self.module().code.symbol_names.intern(name.as_ref()).into()
    }

    /// Gives a trigger its [fingerprint](crate::Code::fingerprints).
    pub fn fingerprint(&self, trigger: TriggerId, commands: impl FnOnce(&mut Fingerprint)) {
        let mut fingerprint = Fingerprint::default();
        commands(&mut fingerprint);
        self.module().code.fingerprints.insert(trigger, fingerprint);
    }

    pub fn global(&self, name: impl Into<String>, ty: Type) -> GlobalId {
        self.module().code.globals.push(Variable { name: name.into(), ty })
    }

    pub fn map(&self, name: impl Into<String>, key: Type, value: Type) -> MapId {
        self.module().code.maps.push(Map { name: name.into(), key, value })
    }

    pub fn queue(&self, name: impl Into<String>) -> QueueId {
        self.module().code.queues.push(name.into())
    }

    pub fn record(&self, name: impl Into<String>) -> RecordId {
        self.module().code.records.push(Record { name: name.into() })
    }

    pub fn field(&self, record: RecordId, name: impl Into<String>, ty: Type) -> FieldId {
        self.module().code.fields.push((record, Variable { name: name.into(), ty }))
    }

    /// The type of a list of words. For a list of texts, hold each in a record.
    pub fn list_of(&self, element: Type) -> Type {
        let lists = &mut self.module().code.lists;
        let known = lists.iter().find(|list| *list.1 == element).map(|list| list.0);
        Type::List(known.unwrap_or_else(|| lists.push(element)))
    }

    pub fn function_type(&self, params: &[Type], result: Option<Type>) -> Type {
        Type::Function(self.signature(params, result))
    }

    /// A function whose body comes later, from [`define`](Self::define).
    pub fn declare(
        &self,
        name: impl Into<String>,
        params: &[Type],
        result: Option<Type>,
    ) -> FunctionId {
        let signature = self.signature(params, result);
        self.module().code.functions.push(Function {
            name: name.into(),
            signature,
            trigger: None,
            locals: params.iter().copied().collect(),
            blocks: [Block::default()].into_iter().collect(),
            arguments: Vec::new(),
        })
    }

    /// Gives a declared function its body. Running off the end returns.
    pub fn define(&self, function: FunctionId, body: impl FnOnce(&Builder<'_>)) {
        let declared = self.module().code.functions[function].clone();
        let builder = Builder::new(self, declared);
        body(&builder);
        self.module().code.functions[function] = builder.finish();
    }

    pub fn function(
        &self,
        name: impl Into<String>,
        params: &[Type],
        result: Option<Type>,
        body: impl FnOnce(&Builder<'_>),
    ) -> FunctionId {
        let function = self.declare(name, params, result);
        self.define(function, body);
        function
    }

    /// A function as a value, to start, store or pass.
    pub fn address(&self, function: FunctionId) -> Value {
        let signature = self.module().code.functions[function].signature;
        Value::word(Type::Function(signature), i64::from(function.0) + 1)
    }

    pub fn unit(&self, name: impl Into<String>, init: FunctionId) -> UnitId {
        self.module().code.units.push(Unit {
            name: name.into(),
            init,
            reload: None,
            fallback: false,
        })
    }

    /// Implements the interface's export or callback `name`.
    pub fn export(&self, name: &str, body: impl FnOnce(&Builder<'_>)) -> FunctionId {
        let port = self.port(name).clone();
        let params: Vec<_> = port.params.iter().map(|param| param.ty).collect();
        let function = self.function(format!("export.{name}"), &params, port.result, body);
        self.module().code.exports.push(Export { port, function });
        function
    }

    /// The interface's import `name`. A module imports only what it asks for.
    pub fn import(&self, name: &str) -> ImportId {
        if let Some(&import) = self.imports.borrow().get(name) {
            return import;
        }
        let port = self.port(name);
        let import = self.module().code.imports.push(port.clone());
        self.imports.borrow_mut().insert(port.name.clone(), import);
        import
    }

    /// Adds a row of constants to the interface's table `name`, for one unit or for all.
    pub fn row(&self, name: &str, unit: Option<UnitId>, cells: &[Value]) {
        let port = self.port(name);
        let tables = &mut self.module().code.tables;
        let new_table = || tables.push(Table { port: port.clone(), unit, cells: Vec::new() });
        let table =
            *self.tables.borrow_mut().entry((port.name.clone(), unit)).or_insert_with(new_table);
        let columns = port.params.iter().cycle();
        let cells = cells.iter().zip(columns).map(|(cell, column)| cell.adapted(column.ty));
        tables[table].cells.extend(cells);
    }

    pub fn port(&self, name: &str) -> &'i Port {
        self.interface.get(name).unwrap_or_else(|| panic!("the interface has no `{name}`"))
    }

    fn signature(&self, params: &[Type], result: Option<Type>) -> SignatureId {
        let mut known = self.signatures.borrow_mut();
        let entry = known.entry(Signature { params: params.to_vec(), result });
        *entry.or_insert_with_key(|signature| self.module().code.signatures.push(signature.clone()))
    }
}
