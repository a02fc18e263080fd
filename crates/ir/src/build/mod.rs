//! Writes modules and functions.
//!
//! Methods take `&self`, so that expressions nest: `b.add(b.get(count), 1)`.
//!
//! ```
//! use trigc_ir::{Interface, ModuleBuilder, Type, values};
//!
//! let interface = Interface::built_in("kind\tname\tparams\naction\tsay\ttext:text\nexport\ttick\tnow:ticks");
//! let m = ModuleBuilder::new("example", "any", &interface);
//! let queue = m.queue("ticks");
//! let bell = m.record("bell");
//!
//! let ring = m.function("ring", &[Type::Record(bell)], None, |b| {
//!     b.for_range(1, 4, |count, _| {
//!         b.host("say", values![b.concat(values![m.text("ring "), count])]);
//!         b.sleep(queue, b.add(b.clock(queue), 10), 0);
//!     });
//! });
//! m.unit("tower", m.function("init", &[], None, |b| {
//!     b.start(m.address(ring), values![b.new_record(bell)]);
//! }));
//! m.export("tick", |b| b.drain(queue, b.param(0)));
//!
//! assert_eq!(trigc_ir::validate(&m.finish()), Ok(()));
//! ```

mod control;
mod function;
mod instructions;
mod module;

pub use control::Loop;
pub use function::Builder;
pub use module::ModuleBuilder;
