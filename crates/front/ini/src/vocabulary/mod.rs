//! The events, actions and script steps of every engine, as a typed view of `tables/`.

mod action;
mod event;
mod opcode;
mod parameter;

use std::borrow::Cow;
use std::sync::LazyLock;

use trigc_diagnostics::table::{self, Mistake, Read, Row};
use trigc_diagnostics::{Findings, Rule, quote, spelt};
use trigc_ir::{Interface, Job, Port};

pub(crate) use action::{ActionTerm, Context, Effect, Operation, TimerChange};
pub(crate) use event::{Attach, Comparison, EventTerm, Subject, Test};
use opcode::Details;
pub(crate) use opcode::{ACTION_SLOTS, Implicit, Opcode, Opcodes, Quirk};
pub(crate) use parameter::{Kind, Parameter, Reading};

use crate::target::Target;
use crate::{interface, rules};

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub events: Opcodes<EventTerm>,
    pub actions: Opcodes<ActionTerm>,
    /// What a team's script can order.
    pub steps: Opcodes<ActionTerm>,
}

spelt! {
    /// Which kind of row something numbered stands in.
    Role {
        Event = "event",
        Action = "action",
        ScriptStep = "step",
    }
}

impl Role {
    /// The rule for a number that the engine lacks.
    pub(crate) fn unknown(self) -> &'static Rule {
        if self == Self::Event { rules::UNKNOWN_EVENT_ID } else { rules::UNKNOWN_ACTION_ID }
    }
}

pub(crate) static BUILT_IN: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::default();
    let tables = [
        include_str!("../../tables/events.tsv"),
        include_str!("../../tables/actions.tsv"),
        include_str!("../../tables/steps.tsv"),
    ];
    for row in tables.into_iter().flat_map(table::built_in) {
        vocabulary.add(&row, |_, _| Ok(())).expect("the built-in tables are well formed");
    }
    vocabulary
});

impl Vocabulary {
    /// The built-in one, with the job's vocabulary files.
    pub(crate) fn of(job: &Job, findings: &mut Findings) -> Cow<'static, Self> {
        let mut vocabulary = Cow::Borrowed(&*BUILT_IN);
        let mut ports = None;
        job.read_vocabulary(rules::BAD_VOCABULARY, findings, |row| {
            let ports = ports.get_or_insert_with(|| interface::BUILT_IN.clone());
            vocabulary.to_mut().add(row, |column, port| admit(ports, row, column, port))
        });
        vocabulary
    }

    /// What `target` calls this number, if it has it.
    pub(crate) fn name(&self, role: Role, target: &Target, id: i32) -> Option<&str> {
        match role {
            Role::Event => self.events.get(target, id).map(|it| &*it.name),
            Role::Action => self.actions.get(target, id).map(|it| &*it.name),
            Role::ScriptStep => self.steps.get(target, id).map(|it| &*it.name),
        }
    }

    /// The row takes the place of any with its id, if `admit` takes what it asks of the game.
    fn add(&mut self, row: &Row, mut admit: impl FnMut(&str, Port) -> Read<()>) -> Read<()> {
        let role = match (row.get("kind"), row.get("test")) {
            ("", "") => Role::Action,
            ("", _) => Role::Event,
            _ => row.word("kind")?,
        };
        match role {
            Role::Event => {
                let event = Opcode::read(row, role, &self.events)?;
                interface::query_ports(&event).try_for_each(|port| admit("test", port))?;
                self.events.push(event);
            }
            Role::Action => {
                let action = Opcode::read(row, role, &self.actions)?;
                if action.meaning.effect.reaches_host() {
                    admit("name", interface::action_port(&action))?;
                }
                self.actions.push(action);
            }
            Role::ScriptStep => self.steps.push(Opcode::read(row, role, &self.steps)?),
        }
        Ok(())
    }
}

fn admit(ports: &mut Interface, row: &Row, column: &str, port: Port) -> Read<()> {
    let name = quote(&port.name);
    interface::admit(ports, port).then_some(()).ok_or_else(|| {
        let message = format!("the program and the game already use {name} in another way");
        Mistake::new(row.cell(column).span, message).help("choose another name")
    })
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// The position of the parameter that a table calls `p1`, `p2` and so on.
fn parameter_index(word: &str, parameters: &[&Parameter]) -> Option<usize> {
    let index = word.strip_prefix('p')?.parse::<usize>().ok()?.checked_sub(1)?;
    (index < parameters.len()).then_some(index)
}

fn mistake(row: &Row, column: &str, expected: &str) -> Mistake {
    let cell = row.cell(column);
    let message =
        format!("the `{column}` column holds {}, which is not {expected}", quote(cell.value));
    Mistake::new(cell.span, message)
}
