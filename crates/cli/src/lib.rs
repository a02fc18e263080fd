//! The `trigc` command. docs/command-line.md describes it.
//!
//! This library exists for the binary and the repository's own tools, and promises nothing.
//!
//! Invariant: only arguments, output and exit statuses in here. The work is in the other crates.

#![doc(hidden)]

mod arguments;
mod checked;
mod context;
mod diff;
mod fork;
mod log_guard;
mod options;
mod program;
mod progress;
mod verbs;
mod watch;
#[cfg(windows)]
mod windows;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
use trigc_diagnostics::Charset;

use arguments::Arguments;
use context::Context;

/// Checks, compiles and plays game trigger scripts.
#[derive(Parser)]
#[command(name = "trigc", version, after_help = STATUSES)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
    /// Turn errors that the game loads anyway into warnings, and do what the game would
    #[arg(long, global = true, help_heading = "Everywhere")]
    lenient: bool,
    /// The scripts' encoding, such as koi8-r, windows-1251, gbk or latin1; a byte-order mark or an
    /// XML declaration wins
    #[arg(long, global = true, help_heading = "Everywhere", value_name = "LABEL")]
    encoding: Option<Charset>,
    /// When to use colours; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, help_heading = "Everywhere", value_name = "WHEN", default_value_t)]
    color: ColorChoice,
}

const STATUSES: &str = "With a path in place of a command, trigc checks it.\n\n\
                        Exit status: 0 no errors; 1 errors, a failed expectation or a script fault; \
                        2 the job could not be done.";

#[derive(Subcommand)]
enum Verb {
    /// Report the mistakes in scripts
    Check(verbs::check::Check),
    /// Check scripts, and compile them to a .bin
    Build(verbs::build::Build),
    /// Play scripts or a .bin without the game, and print what happens
    Run(verbs::run::Run),
    /// Play scenario files, and check what they expect
    Test(verbs::test::Test),
    /// Find out by playing whether each level can be won, and where it can trap a player
    Explore(verbs::explore::Explore),
    /// Say in words what each trigger does
    Show(verbs::show::Show),
    /// Compare two versions by what their triggers do
    Diff(verbs::diff::Diff),
    /// Draw who enables, disables, calls and attaches whom
    Graph(verbs::graph::Graph),
    /// Print the IR, bytecode or imports of scripts or a .bin
    Dump(verbs::dump::Dump),
    /// Say what a rule means in the game, or list the rules
    Explain(verbs::explain::Explain),
    /// Write a trigc.toml for a folder
    Init(verbs::init::Init),
    /// Serve an editor as a language server, on standard input and output
    Lsp(verbs::lsp::Lsp),
    /// Print a script that completes trigc's arguments in a shell
    Completions(verbs::completions::Completions),
}

/// How a job that could be done came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Passed,
    Failed,
}

impl Verdict {
    fn failed_if(condition: bool) -> Self {
        if condition { Self::Failed } else { Self::Passed }
    }
}

/// The verbs and their options.
pub fn command() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    // Windows gives the first thread an eighth of this, and a script must not fail only there.
    const STACK_BYTES: usize = 8 << 20;
    if !cfg!(windows) {
        return run();
    }
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    thread.map_or_else(|_| run(), |it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)))
}

fn run() -> ExitCode {
    let Arguments { words, is_dropped } = Arguments::read();
    let cli = Cli::parse_from(words);
    let mut context = Context::new(cli.lenient, cli.encoding, cli.color);
    let outcome = match &cli.verb {
        Verb::Check(verb) if is_dropped => verb.run_in_window(&mut context),
        Verb::Check(verb) => verb.run(&context),
        Verb::Build(verb) => verb.run(&context),
        Verb::Run(verb) => verb.run(&context),
        Verb::Test(verb) => verb.run(&context),
        Verb::Explore(verb) => verb.run(&context),
        Verb::Show(verb) => verb.run(&context),
        Verb::Diff(verb) => verb.run(&context),
        Verb::Graph(verb) => verb.run(&context),
        Verb::Dump(verb) => verb.run(&context),
        Verb::Explain(verb) => verb.run(&context),
        Verb::Init(verb) => verb.run(&context),
        Verb::Lsp(verb) => verb.run(&context),
        Verb::Completions(verb) => verb.run(&context),
    };
    match outcome {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            match &cli.verb {
                Verb::Check(verb) => context.annotate(&error, verb.output.format),
                Verb::Build(verb) => context.annotate(&error, verb.format.format),
                _ => {}
            }
            context.print_error(&error);
            ExitCode::from(2)
        }
    }
}
