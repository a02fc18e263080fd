//! What an editor is given.

use trigc_dg_text::{Owner, ScriptCommand, TextField, Verb};
use trigc_diagnostics::{Source, Sources};
use trigc_front_dg::Dg;
use trigc_ir::{Frontend, Goal, Input, Job, Listing, Role, Scheduling};

use crate::trigger;

#[test]
fn hovers_hints_and_folds() {
    let file =
        trigger("1 c 3\nrub", "if %actor.level% > 3\n  eval x 1 + 2 * 3\n  %echo% It glows.\nend");
    let mut sources = Sources::default();
    let file = sources.add(Source::new("a.trg", file.as_bytes()));
    let inputs = &[Input { file, role: Role::Script, argument: 0, listing: Listing::Loose }];
    let job = Job {
        editing: None,
        has_probes: false,
        sources: &sources,
        inputs,
        target: None,
        goal: Goal::Edit,
        scheduling: Scheduling::default(),
    };
    let outline = Dg.compile(&job).outline;

    let hover = |text: &str| {
        outline
            .terms
            .iter()
            .find(|term| sources.slice(term.span) == text.as_bytes())
            .map(|term| &term.value)
    };
    assert_eq!(hover("actor").unwrap().doc, "Here it holds a character.");
    assert_eq!(hover("level").unwrap().signature, "%char.level([number])%");
    assert_eq!(hover("%echo%").unwrap().signature, "%echo% [text]");
    let hints: Vec<_> = outline.hints.iter().map(|hint| hint.value.as_str()).collect();
    assert_eq!(hints, ["object Command, worn or carried", "read as 1 + (2 * 3)"]);
    assert!(sources.slice(outline.folds[0]).ends_with(b"It glows."));
}

/// The runtime knows these words without the tables, so the two must not drift apart.
#[test]
fn the_tables_have_every_word_that_runs() {
    let terms = Dg.terms();
    let has = |name: &str| terms.iter().any(|term| term.name == name);
    for (_, prefix) in Verb::PREFIXES {
        assert!(has(prefix.trim_end()), "{prefix}");
    }
    for field in TextField::ALL {
        assert!(has(field.name()), "{field:?}");
    }
    for owner in Owner::ALL {
        for name in owner.commands().iter().map(|command| command.name()) {
            let is_alias = ScriptCommand::from_alias(name.as_bytes()).is_some();
            assert!(
                has(&if is_alias {
                    format!("%{name}%")
                } else {
                    format!("{}{name}", char::from(owner.letter()))
                }),
                "{name}"
            );
        }
    }
}
