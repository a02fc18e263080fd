//! Development tasks, run as `cargo xtask TASK`. Nothing here ships.

use clap::Parser;

#[derive(Parser)]
enum Task {}

fn main() {
    Task::parse();
}
