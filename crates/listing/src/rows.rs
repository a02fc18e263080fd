//! What one trigger or item says of itself, a sentence to a row.

use trigc_ir::level::{Behaviour, Clause, Start, Subject, Words};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    pub section: Section,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    Start,
    Fact,
    Carrier,
    Event,
    Guard,
    Step,
}

/// Nothing here depends on what other triggers do to it.
pub fn rows(words: &Words, subject: Subject) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |section, text| rows.push(Row { section, text });
    let behaviour = words.level.behaviour(subject);
    if behaviour.is_some_and(|it| it.start != Start::On) {
        add(Section::Start, "starts disabled".to_owned());
    }
    if let Subject::Item(id) = subject {
        words.level.items[id].facts.iter().for_each(|fact| add(Section::Fact, words.say(fact)));
    }
    let Some(Behaviour { cases, traits, carriers, when, guard, steps, .. }) = behaviour else {
        return rows;
    };
    match words.cases(*cases) {
        Some(_) if cases.is_empty() => add(Section::Fact, "is left out of every game".to_owned()),
        Some(cases) => add(Section::Fact, format!("only on {cases}")),
        None => {}
    }
    traits.iter().for_each(|it| add(Section::Fact, words.say(it)));
    let clauses = [(Section::Carrier, carriers), (Section::Event, when), (Section::Guard, guard)];
    for (section, clauses) in clauses {
        clauses.iter().for_each(|Clause { says, .. }| add(section, words.say(says)));
    }
    for step in steps.values() {
        let only = words.cases(step.cases).map(|cases| format!(" (only on {cases})"));
        let (indent, says) = ("  ".repeat(step.depth.into()), words.say(&step.says));
        add(Section::Step, indent + &says + &only.unwrap_or_default());
    }
    rows
}

/// Each row behind its label.
pub(crate) fn labelled(rows: &[Row]) -> impl Iterator<Item = String> {
    labels(rows).zip(rows).map(|(label, row)| match label {
        Some(label) => format!("{label:<7}{}", row.text),
        None => row.text.clone(),
    })
}

/// For each row, the word that ties it to the one before. A row that stands alone has none.
pub fn labels(rows: &[Row]) -> impl Iterator<Item = Option<&'static str>> {
    rows.iter().enumerate().map(|(index, row)| {
        let before = index.checked_sub(1).map(|index| rows[index].section);
        Some(match (row.section, before) {
            (Section::Start | Section::Fact, _) => return None,
            (Section::Carrier, Some(Section::Carrier)) | (Section::Step, Some(Section::Step)) => "",
            (Section::Carrier, _) => "on",
            (Section::Event, Some(Section::Event)) => "or",
            (Section::Guard, Some(Section::Event | Section::Guard)) => "and",
            (Section::Event | Section::Guard, _) => "when",
            (Section::Step, _) => "then",
        })
    })
}

/// What sets a behaviour off, in one line.
pub fn summary(words: &Words, behaviour: &Behaviour) -> String {
    let join = |clauses: &[Clause], conjunction| {
        clauses.iter().map(|it| words.say(&it.says)).collect::<Vec<_>>().join(conjunction)
    };
    let parts = [join(&behaviour.when, ", or "), join(&behaviour.guard, ", and ")];
    match parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>() {
        parts if parts.is_empty() => "at once".to_owned(),
        parts => parts.join(", and "),
    }
}
