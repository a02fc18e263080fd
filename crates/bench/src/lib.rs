//! Measures trigc beside Lua. Never shipped; run it with `cargo xtask bench`.
//!
//! Each pair does the same work, and is checked to give the same output before it is timed.

pub mod idle;
pub mod levels;
pub mod process;
pub mod scripts;
pub mod sleepers;
pub mod timing;

use std::path::Path;

use anyhow::{Result, ensure};
use trigc_driver::{BuildOptions, Project};
use trigc_ir::Goal;
use trigc_runtime::{Program, Unit};

/// The first unit of a script that is held in memory.
fn build(file_name: &str, script: &str) -> Result<Unit> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("in-memory");
    let mut project = Project::new(&folder, vec![file_name.into()]);
    project.disk.overlay(folder.join(file_name), script.as_bytes());
    let compilation = project.compile(Goal::Build)?;
    ensure!(
        !compilation.has_errors(),
        "{file_name} has errors: {:?}",
        compilation.findings.first()
    );
    let program = Program::load(&compilation.build(BuildOptions::default())?)?;
    program.units().next().ok_or_else(|| anyhow::anyhow!("{file_name} has no unit"))
}

/// How Lua runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Interpreter,
    /// Only with the feature `luajit`.
    Jit,
}

impl Mode {
    fn lua(self) -> Result<mlua::Lua> {
        let lua = mlua::Lua::new();
        if self == Mode::Interpreter {
            lua.load("if jit then jit.off() end").exec()?;
        }
        Ok(lua)
    }
}
