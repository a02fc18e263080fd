//! Scripts of any size, in each dialect. One trigger in each acts often, and the rest wait.

pub(super) struct Level {
    pub file_name: &'static str,
    pub with_triggers: fn(u32) -> String,
}

pub(super) const RTS: Level = Level { file_name: "level.rts", with_triggers: rts };
pub(super) const DG: Level = Level { file_name: "level.trg", with_triggers: dg };
pub(super) const INI: Level = Level { file_name: "level.map", with_triggers: ini };
pub(super) const ALL: [Level; 5] = [
    RTS,
    DG,
    INI,
    Level { file_name: "level.lvl", with_triggers: airstrike },
    Level { file_name: "level.aamap.xml", with_triggers: armagetron },
];

/// Each trigger sets off the next. The second argument is the trigger that the last one sets off.
pub(super) struct Chain {
    pub file_name: &'static str,
    pub with_triggers: fn(u32, Option<u32>) -> String,
}

pub(super) const CHAINS: [Chain; 5] = [
    Chain { file_name: RTS.file_name, with_triggers: rts_chain },
    Chain { file_name: DG.file_name, with_triggers: dg_chain },
    Chain { file_name: INI.file_name, with_triggers: ini_chain },
    Chain { file_name: "level.lvl", with_triggers: airstrike_chain },
    Chain { file_name: "level.aamap.xml", with_triggers: armagetron_chain },
];

/// RTS triggers stand in a grid of this many columns, this far apart, as `bench/levels.c` expects.
const COLUMNS: u32 = 10;
const SPACING: u32 = 200;

fn each(count: u32, text: impl Fn(u32) -> String) -> String {
    (0..count).map(text).collect()
}

/// Most wait for a touch, and the rest for a death, a floor or an enable.
fn rts(count: u32) -> String {
    let idle = each(count, |index| {
        let (x, y) = (index % COLUMNS * SPACING, index / COLUMNS * SPACING);
        let rest = match index % 8 {
            0 => "-1\nONDEATH IMP",
            1 => "-1\nONHEIGHT 8 16",
            2 => "-1\nTAG 1\nTAGGED_DISABLED",
            _ => "32",
        };
        format!("RADIUS_TRIGGER {x} {y} {rest}\nEXITLEVEL\nEND_RADIUS_TRIGGER\n")
    });
    format!(
        "START_MAP MAP01\nRADIUS_TRIGGER 0 0 -1\nTAGGED_REPEATABLE 0 0\nTIP \"tic\"\n\
         END_RADIUS_TRIGGER\n{idle}END_MAP\n"
    )
}

/// Trigger 1 answers at once, and the others after a wait that outlasts any benchmark.
fn dg(count: u32) -> String {
    let idle = each(count, |index| {
        format!(
            "#{}\nidle {index}~\n2 g 100\n~\nwait 1000000 t\nif %actor.level% > {index}\n  \
             %send% %actor% Room {index} creaks, %actor.name%.\nend\n~\n",
            index + 2
        )
    });
    format!("#1\nbusy~\n2 g 100\n~\nwait 1\n%echo% tick\n~\n{idle}$~\n")
}

/// Half wait for a long countdown, and half for a variable.
fn ini(count: u32) -> String {
    let section = |name: &str, busy: &str, idle: &dyn Fn(u32) -> String| {
        format!("[{name}]\n{busy}\n{}", each(count, |index| idle(index) + "\n"))
    };
    let event = |index: u32| if index.is_multiple_of(2) { "13,0,99999999" } else { "27,0,1" };
    [
        section("Triggers", "BUSY=Neutral,<none>,Busy,0,1,1,1,0", &|index| {
            format!("T{index:07}=Neutral,<none>,Idle {index},0,1,1,1,0")
        }),
        section("Events", "BUSY=1,13,0,0", &|index| format!("T{index:07}=1,{}", event(index))),
        section("Actions", "BUSY=1,11,0,1,0,0,0,0,A", &|index| {
            format!("T{index:07}=1,11,0,2,0,0,0,0,A")
        }),
        section("Tags", "GBUSY=2,Busy,BUSY", &|index| format!("G{index:07}=0,Idle,T{index:07}")),
    ]
    .concat()
}

fn airstrike(count: u32) -> String {
    each(count, |index| {
        format!(
            "generator g{index} box {} 40 0 20\ntrigger t{index} g{index} random 100 300\nactivate t{index}\n",
            index % 800
        )
    }) + "trigger end level-done spritecreate box 40\nactivate end\n"
}

fn armagetron(count: u32) -> String {
    let zones = each(count, |index| {
        format!(
            "<Zone name=\"z{index}\"><ShapeCircle radius=\"2\"><Point x=\"{}\" y=\"9\"/></ShapeCircle>\n\
             <Enter><EffectGroup><User><Target><Effect effect=\"point\" score=\"1\"/></Target></User>\
             </EffectGroup></Enter></Zone>\n",
            index * 5
        )
    });
    format!("<Field>\n<Spawn x=\"0\" y=\"0\" angle=\"0\"/>\n{zones}</Field>\n")
}

/// Writes each link, given its number and the next one's. The links stand in the file from last to
/// first, which is the worst order for an analysis that makes passes.
fn links(count: u32, after_last: Option<u32>, link: impl Fn(u32, Option<u32>) -> String) -> String {
    let next = |index: u32| Some(index + 1).filter(|&next| next < count).or(after_last);
    (0..count).rev().map(|index| link(index, next(index))).collect()
}

fn rts_chain(count: u32, after_last: Option<u32>) -> String {
    let scripts = links(count, after_last, |index, next| {
        let start = if index == 0 { "" } else { "TAGGED_DISABLED\n" };
        let action = next.map_or("EXITLEVEL".into(), |next| format!("ENABLE_SCRIPT t{next}"));
        format!("RADIUS_TRIGGER 0 0 -1\nNAME t{index}\n{start}{action}\nEND_RADIUS_TRIGGER\n")
    });
    format!("START_MAP MAP01\n{scripts}END_MAP\n")
}

fn dg_chain(count: u32, after_last: Option<u32>) -> String {
    let link = |index: u32| {
        let next = Some(index + 1).filter(|&next| next < count).or(after_last);
        let action =
            next.map_or("%echo% done".into(), |next| format!("attach {} %self.id%", next + 1));
        format!("#{}\nlink {index}~\n2 g 100\n~\n{action}\n~\n", index + 1)
    };
    // The game wants its vnums in rising order.
    each(count, link) + "$~\n"
}

fn ini_chain(count: u32, after_last: Option<u32>) -> String {
    let section = |name: &str, row: &dyn Fn(u32, Option<u32>) -> String| {
        format!("[{name}]\n{}", links(count, after_last, |index, next| row(index, next) + "\n"))
    };
    [
        section("Triggers", &|index, _| {
            format!("T{index:07}=Neutral,<none>,Link {index},{},1,1,1,0", u8::from(index > 0))
        }),
        section("Events", &|index, _| format!("T{index:07}=1,13,0,1")),
        section("Actions", &|index, next| match next {
            Some(next) => format!("T{index:07}=1,53,2,T{next:07},0,0,0,0,A"),
            None => format!("T{index:07}=1,11,0,2,0,0,0,0,A"),
        }),
        section("Tags", &|index, _| format!("G{index:07}=0,Link,T{index:07}")),
    ]
    .concat()
}

fn airstrike_chain(count: u32, after_last: Option<u32>) -> String {
    links(count, after_last, |index, next| {
        let target = next.map_or("level-done".into(), |next| format!("t{next}"));
        format!("trigger t{index} {target} timer 1000\n")
    }) + "activate t0\n"
}

fn armagetron_chain(count: u32, after_last: Option<u32>) -> String {
    let monitors = links(count, after_last, |index, next| {
        format!(
            "<Monitor name=\"m{index}\"><OnOver value=\"1\"><MonitorInfluence name=\"m{}\" \
             influenceSlide=\"1\"/></OnOver></Monitor>\n",
            next.unwrap_or(index)
        )
    });
    format!("<Field>\n<Spawn x=\"0\" y=\"0\" angle=\"0\"/>\n{monitors}</Field>\n")
}

// As in `bench/bench.h` and `bench/world.c`.
const SLEEPERS: u32 = 10_000;
const TICS: u32 = 240;
const PERIODS: [u32; 7] = [2, 3, 4, 6, 8, 12, 24];

/// Each is a script of its own. A pass ends, and the next starts one tic after the delay.
pub(super) fn rts_sleepers() -> String {
    let scripts = each(SLEEPERS, |index| {
        let period = PERIODS[index as usize % PERIODS.len()];
        format!(
            "RADIUS_TRIGGER {index} 0 -1\nTAGGED_IMMEDIATE\nTAGGED_INDEPENDENT\n\
             TAGGED_REPEATABLE 0 {}T\nHEALPLAYER {period}\nEND_RADIUS_TRIGGER\n",
            period - 1
        )
    });
    format!("START_MAP MAP01\n{scripts}END_MAP\n")
}

/// Like the port, one script for each period serves all the mobs that have it.
pub(super) fn dg_sleepers() -> String {
    let trigger = |period: u32| {
        let steps = vec![format!("say {period}\n"); (TICS / period) as usize];
        let commands = steps.join(&format!("wait {period}\n"));
        format!("#{period}\nevery {period}~\n0 n 100\n~\n{commands}~\n")
    };
    PERIODS.map(trigger).concat() + "$~\n"
}
