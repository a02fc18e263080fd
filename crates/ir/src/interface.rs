//! The boundary between a dialect's programs and a game.
//!
//! One [`Interface`] types the calls in the IR, and generates the runtime's typed host interface.

use rustc_hash::FxHashMap;
use trigc_diagnostics::table;

use crate::Type;

#[derive(Clone, Debug, Default)]
pub struct Interface {
    ports: Vec<Port>,
    by_name: FxHashMap<String, usize>,
    constants: Vec<NamedNumber>,
}

/// A number that has a meaning in the ports of a dialect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedNumber {
    /// Lower snake case.
    pub name: String,
    pub value: i64,
    pub doc: String,
}

/// One import, export or data table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// Lower snake case, and unique in its interface.
    pub name: String,
    pub kind: PortKind,
    /// For a table, its columns.
    pub params: Vec<Param>,
    pub result: Option<Type>,
    pub doc: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortKind {
    /// The game answers, and the trace does not show it.
    Query,
    /// The game acts, and the trace shows it.
    Action,
    /// A support library in the runtime answers.
    Library,
    /// The game calls the program.
    Export,
    /// A call between a support library and the program, which games do not see.
    Callback,
    /// Rows of data for the game or a library.
    Table,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    pub role: ParamRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamRole {
    /// The script wrote it, or left it to a default. It is one of a trace's `args`, unless it is
    /// unset text.
    Script,
    /// It comes from where the script runs: its owner, area or players. One of type `players` is
    /// a trace's `players`.
    Context,
}

impl Interface {
    /// Reads a built-in table with the columns `kind`, `name`, `params`, `result` and `doc`.
    ///
    /// `params` is `name:type` for each parameter, between spaces, with `@` before a
    /// [context](ParamRole::Context) one: `@who:players text:text time:ticks`. A row of
    /// the kind `constant` has its value there.
    ///
    /// # Panics
    /// If the table is malformed, which any test of its front-end shows.
    pub fn built_in(text: &str) -> Self {
        let mut interface = Self::default();
        for row in table::built_in(text) {
            if let ("constant", Ok(value)) = (row.get("kind"), row.get("params").parse()) {
                let (name, doc) = (row.get("name").to_owned(), row.get("doc").to_owned());
                interface.constants.push(NamedNumber { name, value, doc });
                continue;
            }
            let port = PortKind::parse(row.get("kind")).and_then(|kind| {
                Port::parse(kind, row.get("name"), row.get("params"), row.get("result"))
            });
            let port = port.unwrap_or_else(|| panic!("malformed port `{}`", row.get("name")));
            interface.add(Port { doc: row.get("doc").to_owned(), ..port });
        }
        interface
    }

    /// Adds a port, in place of any with its name.
    pub fn add(&mut self, port: Port) {
        match self.by_name.get(&port.name) {
            Some(&index) => self.ports[index] = port,
            None => {
                self.by_name.insert(port.name.clone(), self.ports.len());
                self.ports.push(port);
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Port> {
        self.by_name.get(name).map(|&index| &self.ports[index])
    }

    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    pub fn constants(&self) -> &[NamedNumber] {
        &self.constants
    }
}

impl Port {
    /// Reads parameters in the form of [`Interface::built_in`], and a result that may be empty.
    pub fn parse(kind: PortKind, name: &str, params: &str, result: &str) -> Option<Self> {
        Some(Self {
            name: name.to_owned(),
            kind,
            params: params.split_whitespace().map(Param::parse).collect::<Option<_>>()?,
            result: if result.is_empty() { None } else { Some(Type::parse(result)?) },
            doc: String::new(),
        })
    }
}

impl PortKind {
    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "query" => Self::Query,
            "action" => Self::Action,
            "library" => Self::Library,
            "export" => Self::Export,
            "callback" => Self::Callback,
            "table" => Self::Table,
            _ => return None,
        })
    }
}

impl Param {
    pub fn script(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, role: ParamRole::Script }
    }

    pub fn context(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, role: ParamRole::Context }
    }

    fn parse(word: &str) -> Option<Self> {
        let (name, ty) = word.split_once(':')?;
        let ty = Type::parse(ty)?;
        Some(name.strip_prefix('@').map_or(Self::script(name, ty), |name| Self::context(name, ty)))
    }
}
