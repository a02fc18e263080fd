// Written by `cargo xtask generate` from the front-ends' tables.
