//! How long one call from the game lasts when its scripts waste all the default fuel.

use anyhow::Result;

use super::game::Lua;
use super::{Rig, heading, row, time};

/// What each kind of work is called, the lines that prepare it, and a line that does it.
fn wastes() -> [(&'static str, String, &'static str); 8] {
    let doubled = |text: &str, times| format!("set l {text}\n{}", "set l %l%%l%\n".repeat(times));
    let globals = (0..200).map(|number| format!("set g{number} 1\nglobal g{number}\n"));
    [
        ("Arithmetic", "set x 1\n".into(), "eval x (%x% / 7) + 1000"),
        ("Calling the game", String::new(), "%send% %actor% Hello, %actor.name%."),
        ("Joining long texts", doubled("a", 12), "%echo% %l%%l%"),
        ("Searching a long text", doubled("a", 12), "set x %l.contains(aaab)%\n%echo% %x%"),
        ("Evaluating a deep expression", doubled("!", 10), "eval x %l%1"),
        ("Evaluating names", "set a b\nset b 1\n".into(), "eval x %%%a%%% + %%%a%%%"),
        ("Running computed lines", "set verb set\n".into(), "%verb% x 1"),
        ("Finding the oldest of 200 globals", globals.collect(), "%echo% %g0%"),
    ]
}

pub(super) fn run(rig: &Rig) -> Result<()> {
    heading("What the scripts do for ever", &["One tick"]);
    for (name, preparation, line) in wastes() {
        let lines = format!("{line}\n").repeat(200);
        let text =
            format!("#100\n~\n2 g 100\n~\nwait 1\n{preparation}while 1\n{lines}done\n~\n$~\n");
        let bin = rig.build(&rig.write("waste.trg", &text)?, &[])?;
        let [tick] = rig.game(Lua::Standard)?.measure([("dg-wasteful", &bin)])?;
        row(name, [time(tick.seconds)]);
    }
    Ok(())
}
