//! Who defines and who uses each name. The shared checks, the graph and the editor read this.
//!
//! The front-end supplies the nouns and the consequences as [`Wording`]s. A check runs only
//! where it has a wording to report with.

use std::borrow::Cow;

use trigc_diagnostics::{Cause, Rule, Severity, Sources, Span};

use crate::{DefinitionId, IdVec, Interner, Name, NamespaceId, RelationId, TriggerId};

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub names: Interner<Name>,
    pub namespaces: IdVec<NamespaceId, Namespace>,
    pub relations: IdVec<RelationId, Relation>,
    pub definitions: IdVec<DefinitionId, Definition>,
    pub references: Vec<Reference>,
    pub links: Vec<Link>,
}

impl Symbols {
    pub fn name(&mut self, bytes: impl AsRef<[u8]>) -> Name {
        self.names.intern(bytes.as_ref())
    }

    /// Defines `key` everywhere and always; adjust the result where that is not so.
    pub fn define(
        &mut self,
        namespace: NamespaceId,
        key: impl AsRef<[u8]>,
        span: impl Into<Option<Span>>,
    ) -> &mut Definition {
        let key = self.name(key);
        let id = self.definitions.push(Definition {
            namespace,
            key,
            spelling: None,
            title: None,
            span: span.into(),
            scope: Scope::Everywhere,
            presence: Presence::Always,
            trigger: None,
            used_outside: false,
        });
        &mut self.definitions[id]
    }

    /// Refers to `key` from everywhere and from no trigger; adjust the result where that is not so.
    pub fn refer(
        &mut self,
        relation: RelationId,
        key: impl AsRef<[u8]>,
        span: Span,
    ) -> &mut Reference {
        let key = self.name(key);
        let scope = Scope::Everywhere;
        self.references.push_mut(Reference {
            relation,
            key,
            span,
            scope,
            from: None,
            context: None,
        })
    }
}

/// One kind of name.
#[derive(Clone, Debug)]
pub struct Namespace {
    /// In the dialect's words, singular.
    pub noun: &'static str,
    pub openness: Openness,
    /// Whether a near name is worth offering. It is not among numbers.
    pub suggest: bool,
    /// For a second definition whose scope and presence overlap the first's.
    pub duplicate: Option<Wording>,
    /// For a definition that nothing refers to.
    pub unused: Option<Wording>,
    /// For a name that is [linked](Link) to two different ends.
    pub link_conflict: Option<Wording>,
}

impl Namespace {
    pub fn new(noun: &'static str, openness: Openness) -> Self {
        Self { noun, openness, suggest: true, duplicate: None, unused: None, link_conflict: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openness {
    /// Every file that could define a name was given.
    Closed,
    /// One may be missing, so an undefined name is at most a note.
    Open,
}

/// One way of using a name.
#[derive(Clone, Debug)]
pub struct Relation {
    pub namespace: NamespaceId,
    /// In the dialect's words, for the graph: "enables", "forces".
    pub verb: &'static str,
    pub effect: Effect,
    /// For a reference that sees no definition, or only ones that are [`Presence::Never`].
    pub undefined: Option<Wording>,
    /// For a reference whose best definition is [`Presence::Contingent`].
    pub contingent: Option<Wording>,
    /// For a ring of triggers that references of this relation lead round; reported once a ring.
    pub cycle: Option<Wording>,
}

impl Relation {
    pub fn new(namespace: NamespaceId, verb: &'static str, effect: Effect) -> Self {
        Self { namespace, verb, effect, undefined: None, contingent: None, cycle: None }
    }

    #[must_use]
    pub fn undefined(self, wording: Wording) -> Self {
        Self { undefined: Some(wording), ..self }
    }
}

/// What a reference does to the thing that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Use,
    /// Lets a trigger that is [off](crate::level::Start::Off) run.
    Enable,
    Disable,
    Call,
    Attach,
    Read,
    Write,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub namespace: NamespaceId,
    /// The name as the engine compares it, with case or underscores removed if they do not count.
    pub key: Name,
    /// What to type to refer to it, where that is neither the text at `span` nor, with no span, the key.
    pub spelling: Option<Name>,
    /// A readable name for something known by a number.
    pub title: Option<Name>,
    /// `None` for a name that the engine itself defines.
    pub span: Option<Span>,
    pub scope: Scope,
    pub presence: Presence,
    /// The trigger that this names. A group is one key defined once for each member.
    pub trigger: Option<TriggerId>,
    /// Something that we cannot see may use it, so it is never reported as unused.
    pub used_outside: bool,
}

impl Definition {
    /// What to type to refer to it.
    pub fn spelling<'a>(&self, symbols: &'a Symbols, sources: &'a Sources) -> &'a [u8] {
        match (self.spelling, self.span) {
            (None, Some(span)) => sources.slice(span),
            (spelling, _) => &symbols.names[spelling.unwrap_or(self.key)],
        }
    }
}

/// Two scopes meet when they are equal or either is `Everywhere`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Everywhere,
    /// The front-end numbers the scopes of each namespace as it likes.
    Within(u32),
}

/// When a definition exists during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Always,
    /// A set of cases for each of several independent facets, such as skill and player count.
    /// Two definitions overlap when they share a case in every facet.
    Sometimes([u32; 3]),
    /// It depends on a choice made outside the files, such as the lobby.
    Contingent,
    /// It is written down but never live.
    Never,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub relation: RelationId,
    pub key: Name,
    pub span: Span,
    pub scope: Scope,
    /// The trigger that makes the reference; `None` if the level itself does.
    pub from: Option<TriggerId>,
    /// Fills `{context}` in a wording.
    pub context: Option<Name>,
}

/// Ties `key` to `end`. A key may have only one end.
#[derive(Clone, Debug)]
pub struct Link {
    pub namespace: NamespaceId,
    pub key: Name,
    pub end: Name,
    pub span: Span,
}

/// The wording of a shared check's finding.
///
/// The texts may hold `{name}` (the name as written, quoted), `{trigger}` (the display name of the
/// trigger concerned, quoted), `{context}`, `{title}` (the definition's title, or else `{name}`),
/// `{defined}` (the names that do exist), `{ring}` (the triggers of a cycle, in order) and `{ends}`
/// (the two ends of a link conflict).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wording {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub message: Cow<'static, str>,
    pub label: Option<Cow<'static, str>>,
    /// A near name, where there is one, is offered ahead of this.
    pub help: Option<Cow<'static, str>>,
    pub cause: Option<Cause>,
}

impl Wording {
    pub fn new(rule: &'static Rule, message: impl Into<Cow<'static, str>>) -> Self {
        Self {
            rule,
            severity: rule.severity,
            message: message.into(),
            label: None,
            help: None,
            cause: None,
        }
    }

    #[must_use]
    pub fn caused_by(self, cause: Cause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    #[must_use]
    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    #[must_use]
    pub fn label(self, label: impl Into<Cow<'static, str>>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    #[must_use]
    pub fn help(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
