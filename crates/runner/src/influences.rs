//! The end of a trigger's story: what could affect it, and whether that ran.

use std::collections::BTreeSet;
use std::io::{self, Write};

use trigc_check::{Influences, Site};
use trigc_diagnostics::{Sources, Span, printable};
use trigc_ir::level::{Behaviour, Control, Effect, Need, Next, Start, Subject, Words};
use trigc_ir::{ItemId, TriggerId};
use trigc_scenario::trace::Place;

use crate::run_report::shell_word;

/// In each list.
const MOST_ROWS: usize = 12;

/// `ran` has the keys of the triggers that did.
pub(crate) fn write(
    words: &Words,
    id: TriggerId,
    ran: &BTreeSet<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (level, influences) = (words.level, Influences::of(words.level));
    let behaviour = &level.triggers[id].behaviour;
    let row = |site: &Site| {
        let says = &site.step(level).says;
        let fate = match site.subject {
            Subject::Trigger(from) if !ran.contains(&level.triggers[from].key) => {
                format!("; it never ran (--why {})", shell_word(&level.triggers[from].key))
            }
            _ => String::new(),
        };
        format!(
            "{}: in {}, {}{fate}",
            place(words.sources, says.span),
            words.name(site.subject),
            words.say(says)
        )
    };
    let write_sites = |heading: &str, sites: BTreeSet<Site>, out: &mut dyn Write| {
        write_list(heading, sites.iter().map(row), out)
    };

    let carriers = behaviour.carriers.iter().map(|it| words.say(&it.says));
    write_list("It is carried by:", carriers, out)?;
    let starts_it = |it: &(Site, Effect)| {
        matches!(it.1, Effect::Switch(Control::Enable | Control::Force | Control::Attach, _))
    };
    let (starters, stoppers): (Vec<_>, Vec<_>) = influences.on(id.into()).partition(starts_it);
    let heading = match (behaviour.start == Start::On, starters.is_empty()) {
        (true, _) => "These could start it:",
        (false, false) => "It starts disabled. These could enable it:",
        (false, true) => {
            writeln!(out, "\nIt starts disabled, and nothing in these scripts enables it.")?;
            ""
        }
    };
    write_sites(heading, starters.iter().map(|it| it.0).collect(), out)?;
    write_sites("These could stop it:", stoppers.iter().map(|it| it.0).collect(), out)?;

    let changes = depends_on(behaviour).into_iter().flat_map(|item| influences.direct(item.into()));
    let changes = changes
        .filter(|(site, effect)| site.subject != id.into() && !matches!(effect, Effect::Read(_)));
    write_sites("These change what it depends on:", changes.map(|it| it.0).collect(), out)
}

/// The variables that it reads, and the items that it needs.
fn depends_on(behaviour: &Behaviour) -> BTreeSet<ItemId> {
    let read = |(_, effect)| if let Effect::Read(item) = effect { Some(item) } else { None };
    let mut items: BTreeSet<_> = behaviour.effects().filter_map(read).collect();
    let awaited = behaviour.steps.values().iter().filter_map(|step| match &step.next {
        Next::Await(need) => Some(&**need),
        _ => None,
    });
    let mut needs: Vec<_> = behaviour.clauses().map(|it| &it.needs).chain(awaited).collect();
    while let Some(need) = needs.pop() {
        match need {
            Need::Variable(item, ..) | Need::Exists(item) => _ = items.insert(*item),
            Need::All(parts) | Need::Any(parts) => needs.extend(parts),
            _ => {}
        }
    }
    items
}

fn write_list(
    heading: &str,
    mut rows: impl ExactSizeIterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if rows.len() > 0 {
        writeln!(out, "\n{heading}")?;
    }
    rows.by_ref().take(MOST_ROWS).try_for_each(|row| writeln!(out, "  {}", printable(&row)))?;
    match rows.len() {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more, which `trigc show` lists"),
    }
}

/// Named as the built program names it, like the rows of a story.
pub(crate) fn place(sources: &Sources, span: Span) -> Place {
    Place {
        file: sources[span.file].portable_name.as_str().into(),
        line: sources.line_number(span),
    }
}
