//! What must hold in every dialect.

mod damaged;
