//! The boundary with the game: `tables/interface.tsv`.

use std::sync::LazyLock;

use trigc_ir::Interface;
use trigc_ir::level::Terms;

pub(crate) static BUILT_IN: LazyLock<Interface> =
    LazyLock::new(|| Interface::built_in(include_str!("../tables/interface.tsv")));

pub(crate) static TRACED: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../tables/trace.tsv"), |_| None));
