use std::io::{Cursor, Write};

use trigc_ir::Goal;
use zip::write::SimpleFileOptions;

use crate::{RTS, check, errors, names, project};

fn wad(lumps: &[(&str, &[u8])]) -> Vec<u8> {
    let number = |value: usize| (value as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::<u8>::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend([number(12 + data.len()), number(bytes.len())].as_flattened());
        directory.extend(format!("{name:\0<8}").bytes());
        data.extend(*bytes);
    }
    [&b"PWAD"[..], &number(lumps.len()), &number(12 + data.len()), &data, &directory].concat()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Makes the archive's list of members give another unpacked size for each.
fn with_sizes(mut archive: Vec<u8>, size: u32) -> Vec<u8> {
    for at in 0..archive.len() - 28 {
        if archive[at..].starts_with(b"PK\x01\x02") {
            archive[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    archive
}

#[test]
fn the_last_lump_of_a_name_is_read() {
    let wad = wad(&[("RSCRIPT", b"nonsense"), ("MAP01", b""), ("rscript", RTS.as_bytes())]);
    let compilation = check(&project(&[("MOD.WAD", &wad)]));
    assert_eq!(names(&compilation), ["MOD.WAD!RSCRIPT"]);
    assert_eq!((compilation.triggers, errors(&compilation)), (1, vec![]));
}

#[test]
fn a_pack_gives_its_scripts_and_those_of_its_wads() {
    let (script, inner) = (RTS.as_bytes(), wad(&[("RSCRIPT", RTS.as_bytes())]));
    let pack = zip(&[
        ("z/RSCRIPT.txt", script),
        ("maps/e1.wad", &inner),
        ("a.rts", script),
        ("a.rts.old", script),
        ("__MACOSX/a.rts", b"\0\x05"),
    ]);
    let expected = ["p.epk!a.rts", "p.epk!maps/e1.wad!RSCRIPT", "p.epk!z/RSCRIPT.txt"];
    assert_eq!(names(&check(&project(&[("p.epk", &pack)]))), expected);
}

#[test]
fn an_index_orders_its_folder_in_a_pack() {
    let [one, two, three] = [1, 2, 3].map(|vnum| crate::dg(&[vnum]));
    let pack = zip(&[
        ("trg/a.trg", three.as_bytes()),
        ("trg/b.trg", one.as_bytes()),
        ("trg/c.trg", two.as_bytes()),
        ("trg/index", b"b.trg\nc.trg\na.trg\ngone.trg\n$\n"),
    ]);
    let compilation = check(&project(&[("w.zip", &pack)]));
    assert_eq!(names(&compilation), ["w.zip!trg/b.trg", "w.zip!trg/c.trg", "w.zip!trg/a.trg"]);
    assert_eq!(errors(&compilation), ["missing-index-entry"]);
}

#[test]
fn a_member_is_never_offered_a_fix() {
    let script = RTS.replace("WAIT", "WAITT");
    let fixes = |name, bytes: &[u8]| {
        check(&project(&[(name, bytes)])).findings.iter().filter(|it| it.fix.is_some()).count()
    };
    assert_eq!(fixes("a.rts", script.as_bytes()), 1);
    assert_eq!(fixes("a.zip", &zip(&[("a.rts", script.as_bytes())])), 0);
}

#[test]
fn a_bad_member_is_named_and_the_rest_are_checked() {
    let (script, inner) = (RTS.as_bytes(), zip(&[("c.rts", RTS.as_bytes())]));
    let pack = zip(&[("a.wad", b"torn"), ("b.rts", script), ("inner.pk3", &inner)]);
    let compilation = check(&project(&[("p.zip", &pack)]));
    assert_eq!(names(&compilation), ["p.zip!b.rts"]);
    let found = compilation.findings.iter().filter(|it| it.stops_reading);
    let found: Vec<_> =
        found.map(|it| (compilation.sources[it.span.file].name.as_str(), it.rule.name)).collect();
    assert_eq!(found, [("p.zip!a.wad", "bad-archive"), ("p.zip!inner.pk3", "unread-file")]);
}

#[test]
fn every_truncation_is_a_bad_archive() {
    let script = RTS.as_bytes();
    for (name, whole) in
        [("a.wad", wad(&[("RSCRIPT", script)])), ("a.zip", zip(&[("a.rts", script)]))]
    {
        for length in 0..whole.len() {
            let found = errors(&check(&project(&[(name, &whole[..length])])));
            assert_eq!(found, ["bad-archive"], "{name} cut to {length}");
        }
    }
}

#[test]
fn no_changed_byte_makes_the_reader_panic() {
    let whole = zip(&[("a.wad", &wad(&[("RSCRIPT", RTS.as_bytes())]))]);
    for (name, whole) in [("a.zip", whole), ("a.wad", wad(&[("RSCRIPT", RTS.as_bytes())]))] {
        for at in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[at] ^= 0xFF;
            if let Err(error) = project(&[(name, &damaged)]).compile(Goal::Check) {
                assert!(error.to_string().starts_with("no script found"), "{error}");
            }
        }
    }
}

#[test]
fn an_archive_that_expands_enormously_is_not_unpacked() {
    let pack = zip(&[("a.rts", RTS.as_bytes()), ("b.rts", RTS.as_bytes())]);
    let found = |pack: &[u8]| errors(&check(&project(&[("a.zip", pack)])));
    assert_eq!(found(&with_sizes(pack.clone(), 200 << 20)), ["file-too-large"]);
    assert_eq!(found(&with_sizes(pack, 1)), ["bad-archive"; 2]);
}

#[test]
fn members_that_are_each_within_the_limit_on_lines_share_one() {
    let lines = vec![b'\n'; 1_700_000];
    let members = ["a.rts", "b.rts", "c.rts", "d.rts", "e.rts"].map(|name| (name, &lines[..]));
    assert_eq!(errors(&check(&project(&[("a.zip", &zip(&members))]))), ["file-too-large"]);
}
