use trigc_diagnostics::{Diagnostic, FileId, Spanned, TriggerMap};
use trigc_report::{Baseline, Layout, Report, Update};

use crate::{UNKNOWN_NAME, one_file, spans};

/// One file, of which the run may have the last word.
struct OneFile(bool);

impl Layout for OneFile {
    fn path(&self, _: FileId) -> &str {
        "a.txt"
    }

    fn is_level(&self, _: FileId) -> bool {
        false
    }

    fn is_gone(&self, _: &str) -> bool {
        false
    }

    fn has_last_word(&self, _: Result<FileId, &str>) -> bool {
        self.0
    }
}

/// Reports each `bad` in `text`, in which a line `key: ...` is a trigger.
fn with_report<T>(text: &str, action: impl FnOnce(Report) -> T) -> T {
    let sources = one_file("given/as/a.txt", text);
    let finding = |span| Diagnostic::new(UNKNOWN_NAME, span, "wrong");
    let findings: Vec<_> = spans(&sources, "bad").into_iter().map(finding).collect();
    let trigger = |line: trigc_diagnostics::Line| {
        let (key, _) = text[line.span.range()].split_once(':')?;
        Some(Spanned::new(key.trim().to_owned(), line.span))
    };
    let trigger_map: TriggerMap = sources.lines(FileId(0)).filter_map(trigger).collect();
    action(Report { trigger_map: &trigger_map, ..Report::new(&sources, &findings) })
}

fn updated(baseline: &Baseline, text: &str, is_whole: bool, update: Update) -> String {
    with_report(text, |report| baseline.compare(report, &OneFile(is_whole)).updated(update))
        .to_string()
}

fn recorded(text: &str) -> String {
    updated(&Baseline::default(), text, true, Update::Record)
}

/// The lines of the new findings, and the number of stale entries.
fn compared(before: &str, after: &str) -> (Vec<u32>, usize) {
    let baseline = Baseline::parse(FileId(0), &recorded(before)).unwrap();
    with_report(after, |report| {
        let comparison = baseline.compare(report, &OneFile(true));
        let new = comparison.new_findings();
        let lines = new.iter().map(|found| report.sources.line_number(found.span));
        (lines.collect(), comparison.stale_entries().len())
    })
}

#[test]
fn moved_lines_new_line_ends_and_nearby_edits_are_not_new() {
    let after = "\r\nb:   bad\r\n  a: edited bad\r\n";
    assert_eq!(compared("a: bad\nb: bad\n", after), (vec![], 0));
}

#[test]
fn of_two_alike_the_added_one_is_new() {
    assert_eq!(compared("old bad\n", "added bad\nold bad\n"), (vec![1], 0));
    assert_eq!(compared("bad\n", "bad\nbad\n"), (vec![2], 0));
}

#[test]
fn the_same_mistake_in_another_trigger_is_new() {
    assert_eq!(compared("a: bad\nb: good\n", "a: good\nb: bad\n"), (vec![2], 1));
}

#[test]
fn a_renamed_trigger_keeps_its_entries() {
    let padded = |key: &str| format!("{key}:{}bad", " x".repeat(200));
    assert_eq!(compared(&padded("a"), &padded("b")), (vec![], 0));
}

#[test]
fn entries_of_files_outside_the_run_are_neither_stale_nor_dropped() {
    let text = recorded("bad");
    let baseline = Baseline::parse(FileId(0), &text).unwrap();
    for update in [Update::Prune, Update::Record] {
        assert_eq!(updated(&baseline, "good", false, update), text);
        assert_eq!(updated(&baseline, "good", true, update), recorded(""));
    }
}

#[test]
fn a_comment_stays_with_its_row() {
    let text =
        recorded("a: bad\nb: bad").replace("a.txt\tb", "// Ask Sam.\na.txt\tb") + "// End.\n";
    let baseline = Baseline::parse(FileId(0), &text).unwrap();
    assert_eq!(updated(&baseline, "b: bad\na: bad", true, Update::Record), text);
}

#[test]
fn damage_is_named() {
    let problem = |text: &str| Baseline::parse(FileId(0), text).unwrap_err().message;
    assert!(problem("").contains("this baseline is empty"));
    assert!(problem("TIP hello\n").contains("not a baseline"));
    assert!(problem(&recorded("bad").replace("baseline 2", "baseline 3")).contains("version"));
    assert!(problem(&(recorded("bad") + "<<<<<<< HEAD\n")).contains("merge conflict"));
}
