//! What must hold in every dialect, and of the workspace as a whole.

mod allocation;
mod chime;
mod damaged;
mod fuel;
mod layers;
