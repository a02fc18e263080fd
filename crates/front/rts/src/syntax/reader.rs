//! Builds the tree from the blocks of each file, and reports lines that stand in the wrong one.

use std::ops::Range;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Fix, Safety, Span};

use super::blocks::{self, Block, Item, Role};
use super::command_lines::CommandLine;
use super::script::{self, ScriptBuilder};
use super::{Area, Given, Map, MapBlock, MapId, Mod, Statement};
use crate::rules::{MISPLACED_COMMAND, QUITS, UNCLOSED_BLOCK};
use crate::target::Target;
use crate::vocabulary::Op;

pub(super) struct Reader<'a, 'r> {
    given: Given<'a, 'r>,
    pub findings: &'r mut Findings,
    pub tree: Mod<'a>,
    /// The maps that have not been discarded.
    current: FxHashMap<Vec<u8>, MapId>,
    era: usize,
    /// The lines of the file in hand.
    entries: Vec<CommandLine<'a>>,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub(super) fn new(given: Given<'a, 'r>, findings: &'r mut Findings) -> Self {
        let (tree, current, entries) = Default::default();
        Self { given, findings, tree, current, era: 0, entries }
    }

    pub(super) fn add_file(&mut self, entries: Vec<CommandLine<'a>>) {
        let roles: Vec<_> = entries.iter().map(|entry| entry.role).collect();
        self.entries = entries;
        blocks::parse(&roles).iter().for_each(|item| self.item(item, None));
    }

    fn statement(&mut self, index: usize) -> Option<Statement<'a>> {
        self.entries[index].statement.take()
    }

    fn item(&mut self, item: &Item, map: Option<MapId>) {
        match (item, map) {
            (Item::Map(block), _) => self.map(block),
            (Item::Trigger(block), Some(map)) => self.trigger(block, map),
            (Item::Trigger(_), None) => {}
            (&Item::Line(index), _) => match self.entries[index].role {
                Role::Outer if map.is_none() => self.directive(index),
                Role::Outer => {
                    self.misplaced(index, "inside a map", "move it above the `START_MAP`")
                }
                Role::Closer => {
                    self.misplaced(index, "where no trigger is open", "remove the line")
                }
                Role::EndMap => self.misplaced(index, "where no map is open", "remove the line"),
                _ => {}
            },
        }
    }

    fn directive(&mut self, index: usize) {
        let Some(statement) = self.statement(index) else { return };
        let cleared: Vec<MapId> = match (statement.op(), statement.name(0)) {
            (Op::ClearAll, _) => {
                self.era += 1;
                std::mem::take(&mut self.current).into_values().collect()
            }
            (Op::ClearMap, Some(map)) if !map.eq_ignore_ascii_case(b"ALL") => {
                self.current.remove(&map.to_ascii_uppercase()).into_iter().collect()
            }
            _ => Vec::new(),
        };
        cleared.iter().for_each(|map| self.tree.maps[map.0].is_discarded = true);
        self.tree.directives.push(statement);
    }

    fn map(&mut self, block: &Block<Vec<Item>>) {
        let opener = block.opener.and_then(|index| self.statement(index));
        let name = opener
            .as_ref()
            .and_then(|opener| opener.name(0))
            .unwrap_or_default()
            .to_ascii_uppercase();
        let head = self.entries[block.lines.start].line.span();
        let maps = &mut self.tree.maps;
        let map = *self.current.entry(name).or_insert_with_key(|name| {
            maps.push(Map { name: name.clone(), span: head, era: self.era, is_discarded: false });
            MapId(maps.len() - 1)
        });
        let span = self.span(&block.lines);
        self.tree.blocks.extend(opener.map(|opener| MapBlock { map, opener, span }));
        // A trigger that lacks its opener is reported in its own right.
        if block.opener.is_none() && self.entries[block.lines.start].role == Role::Opener {
            self.misplaced(
                block.lines.start,
                "outside every map",
                "put it between `START_MAP name` and `END_MAP`",
            );
        }
        block.body.iter().for_each(|item| self.item(item, Some(map)));
        self.close(block, "map", "END_MAP");
    }

    fn trigger(&mut self, block: &Block<Range<usize>>, map: MapId) {
        let opener = block.opener.and_then(|index| self.statement(index));
        let area =
            opener.as_ref().map_or(Area::EVERYWHERE, |it| script::area(it, self.given.sources));
        if opener.is_none() {
            let help = "put it between `RADIUS_TRIGGER x y radius` and `END_RADIUS_TRIGGER`";
            self.misplaced(block.lines.start, "outside every trigger", help);
        }
        let head = self.entries[block.lines.start].line.span();
        let mut builder = ScriptBuilder::new(map, self.span(&block.lines), head, opener, area);
        for index in block.body.clone() {
            match (self.entries[index].role, self.statement(index)) {
                (Role::Inner, Some(statement)) => builder.add(statement, self.findings),
                (Role::Outer, _) => {
                    self.misplaced(index, "inside a trigger", "move it above the `START_MAP`")
                }
                (_, guess) => {
                    builder.script.is_damaged = true;
                    builder.script.guesses.extend(guess);
                }
            }
        }
        // An opener that is written twice only seems to start a script with no actions.
        builder.script.is_damaged |= block.closer.is_none() && builder.script.steps.is_empty();
        // The rules make a radius of -1 the same as `TAGGED_IMMEDIATE`, so heights do not count.
        builder.script.properties.is_immediate |=
            self.given.target == Target::Rules && area.is_whole_map() && !area.is_everywhere();
        self.tree.scripts.push(builder.finish(self.findings));
        self.close(block, "trigger", "END_RADIUS_TRIGGER");
    }

    fn close<T>(&mut self, block: &Block<T>, noun: &str, closer: &str) {
        let (Some(opener), None) = (block.opener, block.closer) else {
            block.closer.and_then(|index| self.statement(index));
            return;
        };
        let mut finding = Diagnostic::new(
            UNCLOSED_BLOCK,
            self.entries[opener].line.span(),
            format!("this {noun} is never ended"),
        )
        .label(QUITS)
        .help(format!("add `{closer}` after its last line"));
        if let Some(next) = self.entries.get(block.lines.end) {
            let at = next.line.word.span.before();
            let source = &self.given.sources[at.file];
            let (start, line) = source.line(source.line_number(at.start)).unwrap_or_default();
            let indent = &line[..line.len() - line.trim_ascii_start().len()];
            let is_crlf = source.bytes()[..start as usize].ends_with(b"\r\n");
            let insertion = [closer.as_bytes(), if is_crlf { b"\r\n" } else { b"\n" }, indent];
            // Of two openers in a row, one is more likely a leftover than a block to be closed.
            let safety = if block.lines.len() > 1 { Safety::Safe } else { Safety::Unsafe };
            finding = finding
                .related(next.line.word.span, "it has to end before this")
                .fix(Fix::replace(safety, at, insertion.concat()));
        }
        self.findings.push(finding);
    }

    fn misplaced(&mut self, index: usize, place: &str, help: &str) {
        let entry = &self.entries[index];
        let Some(command) = entry.command.filter(|_| entry.is_known) else { return };
        let message = format!("`{}` stands {place}", command.name);
        let finding = Diagnostic::new(MISPLACED_COMMAND, entry.line.word.span, message);
        self.findings.push(finding.label(QUITS).help(help));
    }

    fn span(&self, lines: &Range<usize>) -> Span {
        self.entries[lines.start].line.span().to(self.entries[lines.end - 1].line.span())
    }
}
