//! What a scenario can expect of the stand-in game.

use trigc_diagnostics::quote;
use trigc_runtime::hosts::ini as ports;

use super::holes::Setting;
use super::{IniWorld, field};
use trigc_scenario::{Amount, Phrases, Ticks, Verdict};

type Name = String;

pub(super) fn all(table: &mut Phrases<IniWorld>) {
    table.check(
        "mission is <won|lost|undecided>",
        "For the player. A win that an Allow Win holds back is undecided.",
        |world, wanted: Name| {
            let field = &world.field;
            let found = match field.verdict.or(field.announced).filter(|_| field.has_ended) {
                Some(field::Verdict::Won) => "won",
                Some(field::Verdict::Lost) => "lost",
                None => "undecided",
            };
            Ok(Verdict::new(found == wanted, format!("the mission is {found}")))
        },
    );
    table.check(
        "<local|global> <variable> is <value>",
        "`set` is anything but 0.",
        |world, (scope, name, wanted): (Name, Name, Setting)| {
            let variable = world.variable(&scope, &name)?;
            let value = world.battle()?.call(variable);
            let holds =
                if let Setting::Number(number) = wanted { value == number } else { value != 0 };
            Ok(Verdict::new(holds, format!("{scope} {} is {value}", quote(name))))
        },
    );
    table.check(
        "input is <locked|free>",
        "Whether the player can give orders.",
        |world, wanted: Name| {
            let found = if world.field.is_input_locked { "locked" } else { "free" };
            Ok(Verdict::new(found == wanted, format!("the input is {found}")))
        },
    );
    table.check("timer is stopped", "The mission timer.", |world, ()| timer(world, None));
    table.check(
        "timer shows <time>",
        "It is running, and this much is left when the tick is over.",
        |world, Ticks(left)| timer(world, Some(left)),
    );
    table.check("light is <level>", "In hundredths.", |world, wanted: Amount| {
        let level = world.field.light.level;
        Ok(Verdict::new(wanted.accepts(level as f64), format!("the light is {level}")))
    });
    table.check(
        "team <team> has <n> member|members",
        "In all the teams of that type.",
        |world, (name, wanted): (Name, Amount)| {
            let team = world.team(&name)?;
            let count = world.field.members(team).len();
            Ok(Verdict::new(
                wanted.accepts(count as f64),
                format!("team {} has {count} members", quote(name)),
            ))
        },
    );
    table.check(
        "<house> has <n> <credits|units|buildings>",
        "Aircraft do not count as units, and insignificant types not at all.",
        |world, (name, wanted, what): (Name, Amount, Name)| {
            let house = &world.field.houses[world.house(&name)?];
            let count = match &*what {
                "credits" => house.credits,
                "units" => house.units(),
                _ => house.buildings(),
            };
            Ok(Verdict::new(
                wanted.accepts(count as f64),
                format!("{} has {count} {what}", quote(name)),
            ))
        },
    );
    table.check(
        "<object> stands",
        "It has not been destroyed, sold or used up.",
        |world, name: Name| {
            let stands = world.standing(&name)?.is_some();
            Ok(Verdict::new(
                stands,
                format!("{} {}", quote(name), if stands { "stands" } else { "is gone" }),
            ))
        },
    );
    table.check(
        "<object> belongs to <house>",
        "Who owns it now.",
        |world, (name, house): (Name, Name)| {
            let object = world.object(&name)?;
            let owner = world.field.objects[&object].owner;
            Ok(Verdict::new(
                owner == world.house(&house)?,
                format!("{} belongs to {}", quote(name), quote(&world.field.houses[owner].name)),
            ))
        },
    );
}

fn timer(world: &mut IniWorld, wanted: Option<u64>) -> trigc_scenario::Outcome<Verdict> {
    let left = u64::try_from(world.battle()?.call(ports::MissionTimer {}).0).ok();
    let found =
        left.map_or("the timer is stopped".into(), |left| format!("the timer shows {left} frames"));
    Ok(Verdict::new(left == wanted, found))
}
