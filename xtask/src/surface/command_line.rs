//! What a user types: verbs and flags, and the words of configurations and scenarios.

use anyhow::Result;
use clap::Arg;
use trigc_driver::Config;

use super::Promises;

pub(super) fn flags() -> Result<Promises> {
    let mut command = trigc::command().disable_help_subcommand(true);
    command.build();
    let mut promises = Promises::new();
    for verb in command.get_subcommands().chain([&command]) {
        let prefix = verb.get_bin_name().unwrap_or("trigc");
        promises.extend(verb.get_arguments().flat_map(forms).map(|it| format!("{prefix} {it}")));
    }
    Ok(promises)
}

fn forms(argument: &Arg) -> Vec<String> {
    let name = match argument.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("<{}>", argument.get_id()),
    };
    let short = argument.get_short().map(|short| format!("{name} is -{short}"));
    if !argument.get_action().takes_values() {
        return short.into_iter().chain([name]).collect();
    }
    let mut forms = Vec::from_iter(short);
    let presence = if argument.is_required_set() { "" } else { " is optional" };
    forms.push(format!("{name} VALUE{presence}"));
    for value in argument.get_possible_values() {
        forms.extend(value.get_name_and_aliases().map(|value| format!("{name} {value}")));
    }
    let defaults = argument.get_default_values().iter();
    forms.extend(defaults.map(|value| format!("{name} defaults to {}", value.display())));
    forms
}

pub(super) fn words() -> Result<Promises> {
    let sets = trigc_driver::rule_sets().chain([trigc_runner::rule_set()]);
    let rules = sets.flat_map(|set| set.rules).map(|rule| format!("rule {}", rule.name));
    let settings = Config::SETTINGS.iter().map(|key| format!("setting {key}"));
    let mut promises: Promises = rules.chain(settings).collect();
    for game in trigc_games::GAMES {
        let reference = game.phrase_reference();
        let patterns = reference.lines().filter_map(|line| line.strip_prefix("- "));
        promises.extend(patterns.map(|pattern| format!("phrase {} {pattern}", game.dialect)));
    }
    Ok(promises)
}
