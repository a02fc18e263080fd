//! The names that `#DEFINE` gives, each of which belongs to one file. Only an editor reads these.

use trigc_diagnostics::Sources;
use trigc_ir::{Effect, Namespace, Openness, Relation, Scope, Symbols};

use crate::syntax::Mod;

pub(super) fn declare(tree: &Mod, sources: &Sources, symbols: &mut Symbols) {
    let constants = symbols.namespaces.push(Namespace::new("constant", Openness::Closed));
    let uses = symbols.relations.push(Relation::new(constants, "uses", Effect::Use));
    let key = |span| sources.slice(span).to_ascii_uppercase();
    for &(name, value) in &tree.defines {
        let title = Some(symbols.name(sources.slice(value)));
        let definition = symbols.define(constants, key(name), name);
        (definition.scope, definition.title) = (Scope::Within(name.file.0), title);
    }
    for &span in &tree.define_uses {
        symbols.refer(uses, key(span), span).scope = Scope::Within(span.file.0);
    }
}
