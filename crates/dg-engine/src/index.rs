//! The functions, arrays and constants of all files, by name.

use rustc_hash::FxHashMap;

use crate::code::{Code, is_identifier};
use crate::lexer::File;

/// How many constants may stand for one another in a row.
const LONGEST_CHAIN: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Function<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) parameters: Code<'a>,
    pub(crate) body: Code<'a>,
    pub(crate) file: usize,
}

/// Definitions in the order of the source. Only the first of each name is kept.
pub(crate) struct Table<'a, T> {
    pub(crate) rows: Vec<(&'a [u8], T)>,
    places: FxHashMap<&'a [u8], usize>,
}

impl<'a, T: Copy> Table<'a, T> {
    fn new() -> Self {
        Self { rows: Vec::new(), places: FxHashMap::default() }
    }

    fn add(&mut self, name: &'a [u8], value: T) {
        self.places.entry(name).or_insert_with(|| {
            self.rows.push((name, value));
            self.rows.len() - 1
        });
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<T> {
        self.places.get(name).map(|&place| self.rows[place].1)
    }
}

pub(crate) struct Index<'a> {
    pub(crate) files: Vec<Code<'a>>,
    pub(crate) functions: Table<'a, Function<'a>>,
    pub(crate) arrays: Table<'a, Code<'a>>,
    /// Macros, constants, enumerators with a value, and what each `typedef` stands for.
    pub(crate) defines: Table<'a, Code<'a>>,
}

impl<'a> Index<'a> {
    pub(crate) fn of(files: &'a [File<'a>]) -> Self {
        let mut index = Self {
            files: files.iter().map(|file| Code(&file.tokens)).collect(),
            functions: Table::new(),
            arrays: Table::new(),
            defines: Table::new(),
        };
        for (number, file) in files.iter().enumerate() {
            for define in file.defines.iter().map(|tokens| Code(tokens)) {
                index.defines.add(define.at(0), define.slice(1, define.len()));
            }
            index.add_declarations(Code(&file.tokens), number);
        }
        index
    }

    /// Steps over the bodies of functions, and into those of namespaces, classes and enums.
    fn add_declarations(&mut self, code: Code<'a>, file: usize) {
        let (mut at, mut outside_from) = (0, 0);
        while at < code.len() {
            let (word, next) = (code.at(at), code.after(at + 1));
            let brace = next + usize::from(code.at(next) == b"const");
            if is_identifier(word) && code.at(at + 1) == b"(" && code.at(brace) == b"{" {
                let parameters = code.inside(at + 1);
                // `ACMD(do_say)` defines `do_say`.
                let is_macro = parameters.len() == 1 && !word.iter().any(u8::is_ascii_lowercase);
                let name = if is_macro { parameters.at(0) } else { word };
                self.add_function(Function { name, parameters, body: code.inside(brace), file });
                self.add_arrays(code.slice(outside_from, at));
                at = code.after(brace);
                outside_from = at;
                continue;
            }
            let rest = code.slice(at, at + 16);
            let length =
                || rest.words().take_while(|it| !matches!(*it, b";" | b"," | b"}")).count();
            if word == b"typedef" {
                self.defines.add(rest.at(length() - 1), rest.slice(1, length() - 1));
            } else if is_identifier(word) && code.at(at + 1) == b"=" {
                self.defines.add(word, rest.slice(2, length()));
            }
            at += 1;
        }
        self.add_arrays(code.slice(outside_from, at));
    }

    /// Of two in one file, as overloads and `#ifdef` make, the longer does the work.
    fn add_function(&mut self, new: Function<'a>) {
        self.functions.add(new.name, new);
        let kept = &mut self.functions.rows[self.functions.places[new.name]].1;
        if kept.file == new.file && kept.body.len() < new.body.len() {
            *kept = new;
        }
    }

    /// The function that runs a trigger's lines, which `script_driver` may only wrap.
    pub(crate) fn interpreter(&self) -> Option<Code<'a>> {
        let bodies = self.all_functions().map(|it| it.body);
        let mut runs_lines = self.function("script_driver").into_iter().chain(bodies);
        runs_lines
            .find(|it| it.has("\"while \"") && it.has("process_if") && it.has("var_subst"))
            .or(self.function("script_driver"))
    }

    fn add_arrays(&mut self, code: Code<'a>) {
        code.arrays().for_each(|(name, items)| self.arrays.add(name, items));
    }

    pub(crate) fn function(&self, name: &str) -> Option<Code<'a>> {
        self.functions.get(name.as_bytes()).map(|function| function.body)
    }

    pub(crate) fn all_functions(&self) -> impl Iterator<Item = Function<'a>> {
        self.functions.rows.iter().map(|row| row.1)
    }

    pub(crate) fn array(&self, name: &str) -> Option<Code<'a>> {
        self.arrays.get(name.as_bytes())
    }

    pub(crate) fn define(&self, name: &str) -> Option<Code<'a>> {
        self.defines.get(name.as_bytes())
    }

    /// The token that `word` comes to, through macros and type names.
    pub(crate) fn resolve(&self, mut word: &'a [u8]) -> &'a [u8] {
        for _ in 0..LONGEST_CHAIN {
            let Some(value) = self.defines.get(word) else { break };
            let value = if value.at(0) == b"(" { value.inside(0) } else { value };
            if value.len() != 1 {
                break;
            }
            word = value.at(0);
        }
        word
    }

    pub(crate) fn number(&self, word: &'a [u8]) -> Option<i64> {
        str::from_utf8(self.resolve(word)).ok()?.parse().ok()
    }
}
