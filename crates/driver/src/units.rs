//! The order and the names of a program's units, which no single front-end can settle.

use std::collections::HashMap;

use trigc_diagnostics::{FileId, Sources};
use trigc_ir::{Grouping, Module, Role};

use crate::compile::Task;

/// Puts modules in the order of their first scripts, and tells apart units that share a name.
pub(crate) fn arrange(mut modules: Vec<(&Task, Module)>, sources: &Sources) -> Vec<Module> {
    modules.sort_by_key(|(task, module)| own_file(task, module).or_else(|| first_script(task)));
    let mut counts: HashMap<String, usize> = HashMap::new();
    for unit in modules.iter().flat_map(|(_, module)| module.code.units.values()) {
        *counts.entry(unit.name.to_ascii_lowercase()).or_default() += 1;
    }
    // A name that does not come from a file is the one that the game asks for, so it stays.
    for (task, module) in &mut modules {
        let Some(file) = own_file(task, module) else { continue };
        for unit in module.code.units.values_mut() {
            if counts.get(&unit.name.to_ascii_lowercase()) > Some(&1) {
                unit.name.clone_from(&sources[file].portable_name);
            }
        }
    }
    modules.into_iter().map(|(_, module)| module).collect()
}

/// The first scripts of two jobs that would each be the whole of one game.
pub(crate) fn rivals(tasks: &[Task]) -> Option<[FileId; 2]> {
    let mut firsts = HashMap::new();
    tasks.iter().filter(|task| task.frontend.grouping() != Grouping::PerFile).find_map(|task| {
        let script = first_script(task)?;
        firsts.insert(task.frontend.name(), script).map(|earlier| [earlier, script])
    })
}

/// The script of a module that has only one.
fn own_file(task: &Task, module: &Module) -> Option<FileId> {
    let place = module.level.places.values().first();
    place.filter(|_| task.frontend.grouping() == Grouping::PerFile).map(|it| it.span.file)
}

fn first_script(task: &Task) -> Option<FileId> {
    task.inputs.iter().find(|input| input.role == Role::Script).map(|input| input.file)
}
