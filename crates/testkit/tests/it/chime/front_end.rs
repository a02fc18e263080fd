//! Chime, the whole of a tiny dialect. Each line is `NAME TICKS [NEXT]`: a bell that rings that long
//! after it is struck, and then strikes the next. The first is struck when the level starts.

use std::collections::HashMap;
use std::sync::LazyLock;

use trigc_diagnostics::{Diagnostic, Findings, Line, Rule, Source, Span, Spanned, text};
use trigc_ir::level::{Behaviour, Duration, Start, Step, Terms, Use, Value};
use trigc_ir::{
    Effect, Frontend, Grouping, Interface, Job, Level, Module, ModuleBuilder, Namespace, Openness,
    Output, Relation, Role, TermDoc, Trigger, TriggerId, Wording, values,
};
use trigc_prelude::{Lowering, Prelude};

pub(super) struct Chime;

trigc_diagnostics::rules! {
    BAD_BELL = Fatal "bad-bell" "A line is not a name and a time";
    UNDEFINED_BELL = Error "undefined-bell" "A bell strikes one that does not exist";
    SILENT_BELL = Warning "silent-bell" "Nothing strikes a bell";
}

static TERMS: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("terms.tsv"), |_| None));

static PRELUDE: LazyLock<Prelude> =
    LazyLock::new(|| Prelude::parse(&[("chime.prelude", include_str!("chime.prelude"))]));

static INTERFACE: LazyLock<Interface> = LazyLock::new(|| {
    Interface::built_in("kind\tname\tparams\naction\tring\tbell:text\nexport\ttick\tnow:ticks")
});

impl Frontend for Chime {
    fn name(&self) -> &'static str {
        "chime"
    }

    fn targets(&self) -> Vec<&'static str> {
        vec!["tower"]
    }

    fn grouping(&self) -> Grouping {
        Grouping::Together
    }

    fn claims(&self, file_name: &str) -> bool {
        file_name.ends_with(".chime")
    }

    fn recognise(&self, _: &Source) -> Option<Role> {
        Some(Role::Script)
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut findings = Findings::default();
        let lines = job.files(Role::Script).flat_map(|file| job.sources.lines(file));
        let bells: Vec<_> = lines.filter_map(|line| read(line, &mut findings)).collect();
        let module = Module {
            dialect: "chime",
            target: "tower",
            level: describe(&bells),
            ..Module::default()
        };
        let modules = vec![lower(module)];
        Output { modules, findings, triggers: bells.len(), ..Output::default() }
    }

    fn rules(&self) -> &'static [&'static Rule] {
        ALL
    }

    fn rule_pages(&self) -> &'static str {
        ""
    }

    fn interface(&self) -> &'static Interface {
        &INTERFACE
    }

    fn terms(&self) -> Vec<TermDoc> {
        ["wait", "ring", "strike"].map(|name| TERMS[name].documentation()).into()
    }
}

struct Bell<'a> {
    span: Span,
    name: Spanned<&'a [u8]>,
    delay: u32,
    next: Option<Spanned<&'a [u8]>>,
}

fn read<'a>(line: Line<'a>, findings: &mut Findings) -> Option<Bell<'a>> {
    let mut start = 0;
    let mut words = line.bytes.split(|&byte| byte == b' ').map(|word| {
        let span = line.span.slice(start..start + word.len());
        start += word.len() + 1;
        Spanned::new(word, span)
    });
    let name = words.next()?;
    let Some(delay) = words.next().and_then(|word| text(word.value).parse().ok()) else {
        findings.push(Diagnostic::new(BAD_BELL, line.span, "expected a name and a time"));
        return None;
    };
    Some(Bell { span: line.span, name, delay, next: words.next() })
}

/// Says what each bell does and whom it names. The shared passes do the rest.
fn describe(bells: &[Bell<'_>]) -> Level {
    let mut level = Level::default();
    let names = level.symbols.namespaces.push(Namespace::new("bell", Openness::Closed));
    let undefined = Wording::new(UNDEFINED_BELL, "no bell is named {name}");
    let strikes = Relation::new(names, "strikes", Effect::Enable).undefined(undefined);
    let strikes = level.symbols.relations.push(strikes);
    let ids: HashMap<_, _> =
        bells.iter().map(|it| it.name.value).zip((0..).map(TriggerId)).collect();
    for bell in bells {
        let delay = Value::Duration(Duration { ticks: bell.delay.into(), per_second: 1 });
        let mut steps = vec![
            Use::new(&TERMS["wait"], bell.span).with(delay),
            Use::new(&TERMS["ring"], bell.name.span).with(Value::Text(bell.name.value.into())),
        ];
        steps.extend(bell.next.map(|next| {
            let struck = ids.get(next.value).map_or(Value::Invalid, |&id| Value::Trigger(id));
            Use::new(&TERMS["strike"], next.span).with(struck)
        }));
        let behaviour = Behaviour {
            start: if level.triggers.is_empty() { Start::On } else { Start::Off },
            steps: steps.into_iter().map(Step::new).collect(),
            repeats: true,
            never_enabled: Some(Wording::new(SILENT_BELL, "nothing strikes {trigger}")),
            ..Behaviour::default()
        };
        let name = text(bell.name.value);
        let trigger = Trigger::new(name.clone(), name, bell.span, bell.name.span);
        let id = level.triggers.push(Trigger { behaviour, ..trigger });
        level.symbols.define(names, bell.name.value, bell.name.span).trigger = Some(id);
        if let Some(next) = bell.next {
            level.symbols.refer(strikes, next.value, next.span).from = Some(id);
        }
    }
    level
}

/// The prelude says what each term does, and shared code joins those as the Level has them.
fn lower(mut module: Module) -> Module {
    let level = std::mem::take(&mut module.level);
    let m = ModuleBuilder::extend(module, &INTERFACE);
    let prelude = &PRELUDE.compiler(&m);
    let (lowering, stroke) = (Lowering { prelude, level: &level }, [prelude.record("Stroke")]);
    let init = m.function("init", &[], None, |init| {
        for (id, bell) in level.triggers.iter() {
            let steps = lowering.function(id, "steps", (&stroke, None), |b| {
                bell.behaviour.steps.iter().for_each(|(_, step)| lowering.step(b, step, &[]));
                b.kill(b.param(0));
            });
            prelude.call(init, "hang", values![id, steps]);
        }
        if let Some(first) = level.triggers.ids().next() {
            prelude.call(init, "strike", values![first]);
        }
    });
    m.unit("tower", init);
    prelude.export_all();
    Module { level, ..m.finish() }
}
