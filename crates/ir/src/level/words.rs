//! The one renderer: a level's uses, values and subjects in English.

use trigc_diagnostics::{Charset, Sources, Spelling};

use super::{Argument, Cases, Filling, Level, Subject, Use, Value};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub level: &'a Level,
    pub sources: &'a Sources,
    pub quotes: Quotes,
    /// Mentions a trigger or an item in place of [`Self::mention`].
    pub mentions: Option<&'a dyn Fn(Subject) -> String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    /// Whole names and texts in double quotes, for listings.
    Double,
    /// Clipped ones in backquotes, for findings.
    Back,
}

impl<'a> Words<'a> {
    pub fn new(level: &'a Level, sources: &'a Sources, quotes: Quotes) -> Self {
        Self { level, sources, quotes, mentions: None }
    }

    /// `create team "Rescue" (3 E1, 1 APC) at waypoint 12`
    pub fn say(&self, says: &Use) -> String {
        match &says.term {
            Some(term) if !term.words.is_empty() => term.words.fill(&Arguments(self, says)),
            _ => self.sources.text(says.span).trim_ascii().to_owned(),
        }
    }

    pub fn argument(&self, argument: &Argument) -> String {
        match (&argument.value, argument.span) {
            (Value::Invalid, Some(span)) => self.quote(self.sources.slice(span)),
            (value, _) => self.value(value),
        }
    }

    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Absent | Value::Invalid => "nothing".to_owned(),
            Value::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Duration(time) => time.to_string(),
            Value::Area(area) => area.to_string(),
            Value::Text(bytes) => self.quote(bytes),
            Value::Name(bytes) => self.charset().decode(bytes).into_owned(),
            Value::Code(_, name) => name.to_string(),
            Value::Trigger(id) => self.mention((*id).into()),
            Value::Item(id) => self.mention((*id).into()),
            Value::Through(item, value) => match self.mentions {
                Some(mention) => mention((*item).into()),
                None => self.value(value),
            },
            Value::List(values) => {
                values.iter().map(|value| self.value(value)).collect::<Vec<_>>().join(", ")
            }
            Value::Compound(inner) => self.say(inner),
        }
    }

    /// `team "Rescue" (3 E1, 1 APC)`
    pub fn mention(&self, subject: Subject) -> String {
        match (self.mentions, subject) {
            (Some(mention), _) => mention(subject),
            (_, Subject::Item(id)) if !self.level.items[id].detail.is_empty() => {
                format!("{} ({})", self.name(subject), self.level.items[id].detail)
            }
            _ => self.name(subject),
        }
    }

    /// `team "Rescue"`, `waypoint 12`, `GDI`, or for a trigger `"Dam destroyed"`.
    pub fn name(&self, subject: Subject) -> String {
        let item = match subject {
            Subject::Trigger(id) => return self.quote(&self.level.triggers[id].name),
            Subject::Item(id) => &self.level.items[id],
        };
        match (item.is_proper_name, item.name.is_empty()) {
            (true, true) => item.key.clone(),
            (true, false) => item.name.clone(),
            (false, true) => format!("{} {}", item.noun, item.key),
            (false, false) => format!("{} {}", item.noun, self.quote(&item.name)),
        }
    }

    /// "easy and hard"; `None` for all of them.
    pub fn cases(&self, cases: Cases) -> Option<String> {
        (cases & self.level.all_cases() != self.level.all_cases()).then(|| self.each_case(cases))
    }

    /// "easy, normal and hard", or "skill 1, 2 and 3" where the names begin alike.
    pub fn each_case(&self, cases: Cases) -> String {
        let names = self.level.cases.iter().enumerate();
        let mut names: Vec<_> = names.filter(|it| cases.has(it.0)).map(|it| *it.1).collect();
        if let [first, rest @ ..] = &mut names[..] {
            let noun = &first[..first.rfind(' ').map_or(0, |space| space + 1)];
            rest.iter_mut().for_each(|name| *name = name.strip_prefix(noun).unwrap_or(name));
        }
        list(&names, "and")
    }

    pub fn quote<T: Spelling + ?Sized>(&self, word: &T) -> String {
        let text = if T::IS_TEXT { Charset::UTF8 } else { self.charset() }.decode(word.as_ref());
        match self.quotes {
            Quotes::Double => format!("\"{text}\""),
            Quotes::Back => trigc_diagnostics::quote(&*text),
        }
    }

    fn charset(&self) -> Charset {
        self.level.charset.unwrap_or_else(Charset::current)
    }
}

/// "a, b and c", or "none".
pub fn list(parts: &[impl AsRef<str>], conjunction: &str) -> String {
    match parts {
        [] => "none".to_owned(),
        [only] => only.as_ref().to_owned(),
        [most @ .., last] => {
            let most: Vec<_> = most.iter().map(AsRef::as_ref).collect();
            format!("{} {conjunction} {}", most.join(", "), last.as_ref())
        }
    }
}

struct Arguments<'a>(&'a Words<'a>, &'a Use);

impl Filling for Arguments<'_> {
    fn words(&self, parameter: usize) -> String {
        let argument = self.1.arguments.get(parameter);
        argument.map_or_else(|| self.0.value(&Value::Absent), |it| self.0.argument(it))
    }

    fn is_given(&self, parameter: usize) -> bool {
        let argument = self.1.arguments.get(parameter);
        argument.is_some_and(|it| it.span.is_some() && it.value != Value::Absent)
    }

    fn is_true(&self, parameter: usize) -> bool {
        !matches!(self.1.value(parameter), Value::Absent | Value::Bool(false) | Value::Int(0))
    }
}
