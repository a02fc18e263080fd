//! The README and the manual say what the binary does.
//!
//! A page is played in a folder that holds our examples. A block with `title="NAME"` is written to
//! that file. In a `console` block each `$ trigc` line is run, and must print the lines below it,
//! where `…` stands for any number of lines.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

const PROMPTS: [&str; 2] = ["trigc ", "cargo run -p trigc -- "];
const EXAMPLES: [&str; 2] = ["corpus/rts", "corpus/ini/valley.map"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each file at or under a path of the repository, by its name from the top.
fn files(name: &str) -> Vec<String> {
    let Ok(entries) = fs::read_dir(root().join(name)) else { return vec![name.to_owned()] };
    let inside = entries.map(|entry| format!("{name}/{}", entry.unwrap().file_name().display()));
    inside.flat_map(|name| files(&name)).collect()
}

fn pages() -> impl Iterator<Item = (String, String)> {
    let names = files("docs").into_iter().chain(["README.md".into()]);
    let read = |name: String| (name.clone(), fs::read_to_string(root().join(name)).unwrap());
    names.filter(|name| name.ends_with(".md")).map(read)
}

/// What follows each opening fence, and the lines of its block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn with_examples(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for name in folders.iter().flat_map(|folder| files(folder)) {
        sandbox.write(&name, fs::read(root().join(&name)).unwrap());
    }
    sandbox
}

/// Both streams, as a terminal shows them.
fn shown_by(sandbox: &Sandbox, arguments: &str) -> String {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut command = sandbox.command(arguments);
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let mut shown = String::new();
    reader.read_to_string(&mut shown).unwrap();
    assert_ne!(child.wait().unwrap().code(), Some(2), "trigc {arguments}\n{shown}");
    shown
}

fn fits(expected: &[&str], shown: &[&str]) -> bool {
    match (expected, shown) {
        ([], _) => shown.is_empty(),
        (["…", rest @ ..], _) => (0..=shown.len()).any(|skip| fits(rest, &shown[skip..])),
        ([line, rest @ ..], [first, later @ ..]) => *line == first.trim_end() && fits(rest, later),
        (_, []) => false,
    }
}

/// Gives the number of commands that were run.
fn play(name: &str, page: &str) -> usize {
    let sandbox = with_examples(if page.contains("corpus/") { &EXAMPLES } else { &[] });
    let mut played = 0;
    for (kind, text) in blocks(page) {
        if let Some((_, file)) = kind.split_once(" title=") {
            sandbox.write(file.trim_matches('"'), format!("{text}\n"));
        }
        for exchange in format!("\n{text}").split("\n$ ").skip(1).filter(|_| kind == "console") {
            let lines: Vec<_> = exchange.lines().collect();
            let typed = PROMPTS.iter().find_map(|prompt| lines[0].strip_prefix(prompt));
            let Some(arguments) = typed else { continue };
            let shown = shown_by(&sandbox, arguments);
            let is_right = fits(&lines[1..], &Vec::from_iter(shown.lines()));
            assert!(is_right || lines.len() == 1, "{name}: trigc {arguments} prints\n{shown}");
            played += 1;
        }
    }
    played
}

#[test]
fn the_commands_print_what_the_pages_show() {
    // The dialects' pages speak of the games' own files.
    let guides = pages().filter(|(name, _)| name.matches('/').count() < 2);
    assert!(guides.map(|(name, page)| play(&name, &page)).sum::<usize>() >= 12);
}

#[test]
fn the_readme_shows_a_real_finding() {
    let [readme, vault] = ["README.md", "corpus/rts/vault.rts"]
        .map(|it| fs::read_to_string(root().join(it)).unwrap());
    let sandbox = Sandbox::with(&[("vault.rts", &vault.replace("SCRIPT prize", "SCRIPT prise"))]);
    let (_, finding) = blocks(&readme).find(|&(kind, _)| kind == "text").unwrap();
    let shown = sandbox.expect(0, "check").out;
    let expected: Vec<_> = finding.lines().chain(["…"]).collect();
    assert!(fits(&expected, &Vec::from_iter(shown.lines())), "{shown}");
}

#[test]
fn the_example_of_a_configuration_has_no_mistake() {
    let page = fs::read_to_string(root().join("docs/configuration.md")).unwrap();
    let (_, config) = blocks(&page).find(|&(kind, _)| kind == "toml").unwrap();
    let named = ["maps/a.txt", "scripts/a.rts", "base/ddf/things.ddf", "tools/our-commands.tsv"];
    let sandbox = Sandbox::with(&named.map(|name| (name, "")));
    sandbox.write("trigc.toml", config);
    sandbox.expect(0, "check scripts");
}

#[test]
fn every_command_that_is_mentioned_has_its_verb_and_flags() {
    let mut trigc = trigc::command();
    trigc.build();
    for (name, page) in pages() {
        for mention in page.split("trigc ").skip(1) {
            let line = mention.split(['`', '\n', '|', '>']).next().unwrap_or_default();
            let words: Vec<_> = line.split_whitespace().collect();
            let Some(verb) = words.first().and_then(|word| trigc.find_subcommand(word)) else {
                continue;
            };
            for (at, word) in words.iter().enumerate() {
                let Some(long) = word.strip_prefix("--").filter(|it| !it.is_empty()) else {
                    continue;
                };
                let long = long.split(['=', ')', ',', ';', '\'']).next();
                let flag = verb.get_arguments().find(|flag| flag.get_long() == long);
                let flag = flag.unwrap_or_else(|| panic!("{name}: trigc {line}"));
                let choices = flag.get_possible_values();
                let value = words.get(at + 1).filter(|it| it.starts_with(char::is_lowercase));
                if let Some(value) = value.filter(|_| !choices.is_empty()) {
                    assert!(
                        choices.iter().any(|it| it.matches(value, true)),
                        "{name}: trigc {line}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (name, page) in pages() {
        let prose: String =
            page.split("```").step_by(2).flat_map(|it| it.split('`').step_by(2)).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let path = root().join(&name).with_file_name(link);
            assert!(link.is_empty() || link.contains("://") || path.exists(), "{name}: {link}");
        }
    }
}
