//! The boundary with the game: `tables/interface.tsv`.

use std::sync::LazyLock;

use trigc_ir::Interface;

pub(crate) static BUILT_IN: LazyLock<Interface> =
    LazyLock::new(|| Interface::built_in(include_str!("../tables/interface.tsv")));
