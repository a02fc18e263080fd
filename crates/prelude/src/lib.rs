//! The small language in which each dialect's fixed run-time logic is written. Internal to trigc.
//!
//! Invariant: it reads only text that is compiled into trigc, so a mistake in that text is a panic
//! which names the file and the line. No dialect in here.
//!
//! A [`Prelude`] is parsed once. A [`Compiler`] then adds to a module just the state and the
//! functions that its triggers come to use. `docs/preludes.md` describes the language.
//! [`Lowering`] turns what a trigger says into calls of those functions.
//!
//! ```
//! use trigc_ir::{Interface, ModuleBuilder, values};
//! use trigc_prelude::Prelude;
//!
//! let prelude = Prelude::parse(&[("bell.prelude", r#"
//!     queue ticks
//!     record Bell { rings: int }
//!
//!     fn ring(bell: Bell) {
//!         for _ in 0..bell.rings {
//!             host.say("dong")
//!             ticks.sleep(ticks.clock() + 10, 0)
//!         }
//!     }
//!     fn hang(rings: int) { start ring(new Bell { rings }) }
//!     export tick(now: ticks) { ticks.drain(now) }
//! "#)]);
//!
//! let ports = "kind\tname\tparams\naction\tsay\ttext:text\nexport\ttick\tnow:ticks";
//! let interface = Interface::built_in(ports);
//! let m = ModuleBuilder::new("example", "any", &interface);
//! let compiler = prelude.compiler(&m);
//! m.unit("tower", m.function("init", &[], None, |b| _ = compiler.call(b, "hang", values![3])));
//! compiler.export_all();
//! assert_eq!(trigc_ir::validate(&m.finish()), Ok(()));
//! ```

mod behaviour;
mod compiler;
mod expression;
mod lexer;
mod parser;
mod statement;
mod tree;

pub use behaviour::{Context, Lowering, Then};
pub use compiler::Compiler;
pub use tree::Prelude;

/// Parses files of a front-end's folder `prelude`, from its `src/lower`. They are named without
/// their extension.
#[macro_export]
macro_rules! prelude {
    ($($name:literal),*) => {
        $crate::Prelude::parse(&[$((
            concat!($name, ".prelude"),
            include_str!(concat!("../../prelude/", $name, ".prelude")),
        )),*])
    };
}
