//! What the level says that each trigger does.

use std::collections::BTreeSet;

use trigc_ir::level::{Control, Effect, Quotes, Use, Words};
use trigc_ir::{StepId, TriggerId};

use crate::{KIT, trigger};

const WORLD: &str = "#100
Guard~
0 ag 30
~
* Asks for the toll.
if %actor.varexists(paid)%
    rdelete paid %actor.id%
  else
set paid 1
  remote paid %actor.id%
  attach 101 %self.id%
end
~
#101
Farewell~
0 d 1
bye \"good night\"~
detach 101 %self.id%
~
$~
//- 1.mob
#120
guard~
the guard~
A guard is here.
~
~
0 0 0 S
T 100
$~
";

fn events(header: &str) -> Vec<String> {
    let compilation = KIT.compile(trigger(header, "wait 1"));
    let level = &compilation.modules[0].level;
    let words = Words::new(level, &compilation.sources, Quotes::Double);
    level.triggers.values()[0].behaviour.when.iter().map(|it| words.say(&it.says)).collect()
}

#[test]
fn events_are_worded_with_their_number_and_list() {
    assert_eq!(events("2 bg 100"), ["13 seconds have passed", "someone is about to come in"]);
    assert_eq!(
        events("1 c 3\nrub"),
        ["someone types a command that starts with \"rub\", while the object is worn or carried"]
    );
    assert_eq!(events("2 c 100\n*"), ["someone in the room types a command"]);
    assert_eq!(
        events("0 d 0\nopen up"),
        ["someone in the room says something with \"open up\" in it"]
    );
    assert_eq!(events("0 m 10"), ["the mob is given coins, at least 10"]);
    assert_eq!(events("0 z 10"), ["0 z 10"]);
}

#[test]
fn a_trigger_has_its_carriers_lines_and_effects() {
    let compilation = KIT.compile(WORLD);
    let level = &compilation.modules[0].level;
    let words = Words::new(level, &compilation.sources, Quotes::Double);
    let say = |says: &Use| words.say(says);
    let [guard, farewell] = [0, 1].map(|id| &level.triggers[TriggerId(id)].behaviour);
    assert_eq!(say(&guard.carriers[0].says), "mob \"the guard\" (120)");
    assert_eq!(say(&guard.when[0].says), "the mob sees someone come in, 30% of the time");
    assert_eq!(say(&farewell.carriers[0].says), "nothing, unless a script attaches it");

    let effect = |effect: &Effect| match *effect {
        Effect::Read(id) => format!(" | reads {}", level.items[id].key),
        Effect::Write(id, _) => format!(" | stores {}", level.items[id].key),
        Effect::Delete(id) => format!(" | deletes {}", level.items[id].key),
        Effect::Switch(Control::Attach, target) => format!(" | attaches {}", words.name(target)),
        other => format!(" | {other:?}"),
    };
    let lines = guard.steps.values().iter().map(|step| {
        let effects: String = step.effects.iter().map(effect).collect();
        format!("{}{}{effects}", "  ".repeat(step.depth.into()), say(&step.says))
    });
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "if %actor.varexists(paid)% | reads paid",
            "  rdelete paid %actor.id% | deletes paid",
            "else",
            "  set paid 1",
            "  remote paid %actor.id% | stores paid",
            "  attach 101 %self.id% | attaches \"Farewell\"",
            "end",
        ]
    );
}

/// The level and the code come from one parse, but follow the flow each for itself.
#[test]
fn every_traced_action_is_a_step_that_its_behaviour_can_reach() {
    let folder = std::fs::read_dir(trigc_testkit::corpus().join("conformance/dg")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let scripts = paths.filter(|path| path.extension().is_some_and(|it| it == "trg"));
    let mut actions = 0;
    for path in scripts {
        let script = std::fs::read(&path).unwrap();
        let compilation = KIT.compile(&script);
        let behaviour = &compilation.modules[0].level.triggers.values()[0].behaviour;
        let line = |step: StepId| {
            let span = behaviour.steps[step].says.span;
            compilation.sources[span.file].line_number(span.start)
        };
        let reached = behaviour.reachable();
        let lines: BTreeSet<_> =
            behaviour.steps.ids().filter(|&id| reached[id]).map(line).collect();
        for action in KIT.run(&script, "lenient\nticks 2000\nstart 100").trace {
            let place = action.place.unwrap();
            assert!(lines.contains(&place.line), "{}: line {}", path.display(), place.line);
            actions += 1;
        }
    }
    assert!(actions > 100, "{actions}");
}
