//! A terminal game whose level logic comes only from a `.bin`.
//!
//! ```text
//! cargo run -p trigc -- build crates/runtime/examples/crypt/crypt.rts -o crypt.bin
//! cargo run -p trigc-runtime --example crypt -- crypt.bin
//! ```

mod level;

use std::error::Error;
use std::io::BufRead;

use level::Level;
use trigc_runtime::hosts::rts;
use trigc_runtime::{Context, Game, Linker, Players, Program};

const HELP: &str = "w a s d move, e uses, . waits, S saves, L loads; then Enter";
const TICS_IN_A_TURN: usize = 12;

type Cx<'a> = Context<'a, Level>;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: crypt FILE.bin")?;
    let program = Program::load(&std::fs::read(path)?)?;
    let (linker, mut level) = (linker(), Level::new());
    let mut game = linker.start(&program.unit("CRYPT").ok_or("no CRYPT map")?, &mut level, 0)?;
    let mut saved = (level.clone(), game.save());

    println!("{HELP}");
    turn(&mut game, &mut level, false);
    level.draw();
    for line in std::io::stdin().lock().lines() {
        for key in line?.chars() {
            match key {
                'w' => level.step(0, -1),
                'a' => level.step(-1, 0),
                's' => level.step(0, 1),
                'd' => level.step(1, 0),
                'e' | '.' => {}
                'S' => saved = (level.clone(), game.save()),
                'L' => {
                    level = saved.0.clone();
                    game = linker.restore(&program, &mut level, &saved.1)?.0;
                }
                _ => continue,
            }
            turn(&mut game, &mut level, key == 'e');
            if level.is_won || level.health <= 0.0 {
                println!("{}", if level.is_won { "You escape." } else { "You die." });
                return Ok(());
            }
        }
        level.draw();
    }
    Ok(())
}

/// What the scripts may ask of this game, and do to it.
fn linker() -> Linker<Level> {
    let mut linker = Linker::new(rts::INTERFACE);
    linker
        .define(|_: &mut Cx, _: rts::PlayersInGame| Players::only(1))
        .define(|cx: &mut Cx, it: rts::PlayerAmount| cx.host.items.contains(&it.item).into())
        .define(|_: &mut Cx, tip: rts::Tip| println!("{}", tip.text))
        .define(|cx: &mut Cx, it: rts::BlockLines| _ = cx.host.shut.insert(it.tag))
        .define(|cx: &mut Cx, it: rts::UnblockLines| _ = cx.host.shut.remove(&it.tag))
        .define(|cx: &mut Cx, it: rts::Damageplayer| cx.host.health -= it.amount)
        .define(|cx: &mut Cx, _: rts::Exitlevel| cx.host.is_won = true)
        .define(|cx: &mut Cx, it: rts::GiveBenefit| {
            cx.host.items.insert(it.item);
            // A host function may call back into the scripts.
            cx.call(rts::AmountsChanged {});
        });
    linker
}

fn turn(game: &mut Game<Level>, level: &mut Level, held: bool) {
    let (player, (x, y)) = (1, level.position());
    game.call(
        level,
        rts::PlayerMoved { player, x, y, radius: 16.0, height: 56.0, ..<_>::default() },
    );
    game.call(level, rts::UseKeyChanged { player, held });
    for _ in 0..TICS_IN_A_TURN {
        game.call(level, rts::Tick {});
    }
    game.faults().for_each(|fault| eprintln!("{fault}"));
}
