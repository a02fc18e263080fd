//! Whether a level can be won, by which routes, and where it can trap a player.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use trigc_diagnostics::{Sources, Span, printable};
use trigc_explore::Walkthrough;
use trigc_ir::Goal;
use trigc_runner::{ASSUMPTIONS, Expedition, Explored};

use crate::Workspace;

#[derive(Deserialize)]
pub(crate) struct Request {
    view: usize,
    /// In place of the win: anything that a scenario can expect.
    goal: Option<String>,
}

impl Workspace {
    pub(crate) fn explore(&self, request: &Request) -> Result<Value> {
        let mut compilation = self.compile(&self.project()?, Goal::Build)?;
        let (module, unit) = self.unit_of(request.view, &compilation)?;
        // Another file may have a unit of the same name.
        compilation.modules = vec![compilation.modules.swap_remove(module)];
        let (unit, goal) = (Some(unit), request.goal.clone());
        let expedition = Expedition { unit, goal, looks_for_traps: true, ..Expedition::default() };
        let units = expedition.run(&compilation, &self.progress)?;
        let units = units.iter().map(|unit| describe(unit, &compilation.sources));
        Ok(json!({"units": Vec::from_iter(units), "assumptions": ASSUMPTIONS}))
    }
}

fn describe(unit: &Explored, sources: &Sources) -> Value {
    let place = |span: Span| json!({"file": span.file.0, "line": sources.line_number(span)});
    let route = |title: &str, walkthrough: &Walkthrough, span: Option<Span>| {
        let chapters = walkthrough.chapters.iter();
        let steps: Vec<_> =
            chapters.map(|it| [printable(&it.deed), printable(&it.result)]).collect();
        let (title, scenario) = (printable(title), &walkthrough.scenario);
        json!({"title": title, "steps": steps, "scenario": scenario, "place": span.map(place)})
    };
    let found = &unit.found;
    let routes = found.routes.iter();
    let routes = routes.map(|(cases, it)| route(&format!("A route{}", unit.on(*cases)), it, None));
    let traps = found.traps.iter().map(|it| route(&it.message, &it.walkthrough, Some(it.span)));
    let faults = found.faults.iter().map(|(it, span)| json!([printable(&it.text), place(*span)]));
    json!({
        "name": printable(&unit.unit),
        "verdict": found.verdict().name(),
        "summary": printable(&unit.summary()),
        "tally": unit.tally().as_deref().map(printable),
        "routes": Vec::from_iter(routes),
        "traps": Vec::from_iter(traps),
        "faults": Vec::from_iter(faults),
    })
}
