//! Sound inputs, made from the repository's own corpus.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use trigc_driver::{BuildOptions, FRONTENDS, Project};
use trigc_ir::Goal;
use zip::write::SimpleFileOptions;

use super::{SAMPLES, exercise};
use crate::{blank_linker, corpus};

fn paths(folder: PathBuf) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(folder).sort_by_file_path(Ord::cmp).build();
    entries.flatten().map(ignore::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

pub(super) fn files(ending: &str) -> Vec<Vec<u8>> {
    let paths = paths(corpus()).into_iter().filter(|path| path.to_string_lossy().ends_with(ending));
    paths.map(|path| fs::read(path).expect("the corpus is readable")).collect()
}

/// For each dialect, the build of its example with the most code.
pub(super) fn builds() -> Vec<Vec<u8>> {
    let build = |path| {
        let compilation = Project::new(corpus(), vec![path]).compile(Goal::Build).ok()?;
        let options = BuildOptions { strip: true, ..BuildOptions::default() };
        (compilation.triggers > 0 && !compilation.has_errors())
            .then(|| compilation.build(options).ok())?
    };
    let largest = |folder| paths(folder).into_iter().filter_map(build).max_by_key(Vec::len);
    FRONTENDS.iter().filter_map(|frontend| largest(corpus().join(frontend.name()))).collect()
}

pub(super) fn programs() -> Vec<Vec<u8>> {
    let payload =
        |file: &Vec<u8>| Some(trigc_bytecode::FORMAT.payload(file, usize::MAX).ok()?.to_vec());
    builds().iter().filter_map(payload).collect()
}

pub(super) fn saves() -> Vec<Vec<u8>> {
    let save = |program: &trigc_runtime::Program| {
        let unit = program.units().next()?;
        let mut game = blank_linker(&unit)?.start(&unit, &mut (), 0).ok()?;
        exercise(&mut game);
        Some(trigc_vm::SAVE_FORMAT.payload(&game.save(), usize::MAX).ok()?.to_vec())
    };
    SAMPLES.iter().filter_map(save).collect()
}

pub(super) fn wad(lumps: &[(&str, &[u8])]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes();
    let (mut contents, mut directory) = (Vec::<u8>::new(), Vec::new());
    for &(name, bytes) in lumps {
        directory.extend([number(12 + contents.len()), number(bytes.len())].concat());
        directory.extend(format!("{name:\0<8}").bytes());
        contents.extend(bytes);
    }
    [&b"PWAD"[..], &number(lumps.len()), &number(12 + contents.len()), &contents, &directory]
        .concat()
}

/// A room with three corners, in each format.
pub(super) fn doom_maps() -> Vec<Vec<u8>> {
    let text = "namespace=\"doom\"; vertex{x=0;y=0;} vertex{x=0;y=99.5;} vertex{x=99;y=0;} sidedef{sector=0;}
        linedef{v1=0;v2=1;sidefront=0;special=418;arg0=1;} linedef{v1=1;v2=2;sidefront=0;}
        linedef{v1=2;v2=0;sidefront=0;} sector{heightceiling=128;id=1;} thing{x=9;y=9;type=1;}";
    let lumps: [&[i16]; 5] = [
        &[9, 9, 0, 1, 7, 20, 20, 0, 3001, 7],
        &[0, 1, 1, 418, 1, 0, -1, 1, 2, 1, 0, 0, 0, -1, 2, 0, 1, 0, 0, 0, -1],
        &[0; 15],
        &[0, 0, 0, 99, 99, 0],
        &[0, 128, 0, 0, 0, 0, 0, 0, 0, 0, 160, 0, 1],
    ];
    let bytes = |words: &[i16]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    vec![text.into(), lumps.map(bytes).join(&b'|')]
}

pub(super) fn archives() -> Vec<Vec<u8>> {
    let script =
        b"START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nTIP \"Hello\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";
    let wad = wad(&[("RSCRIPT", script)]);
    let zip = |method| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in [("scripts/a.rts", &script[..]), ("b.wad", &wad)] {
            zip.start_file(name, SimpleFileOptions::default().compression_method(method)).ok()?;
            zip.write_all(bytes).ok()?;
        }
        zip.finish().ok().map(Cursor::into_inner)
    };
    let zips = [zip::CompressionMethod::Stored, zip::CompressionMethod::Deflated].map(zip);
    zips.into_iter().flatten().chain([wad]).collect()
}

pub(super) struct Fork {
    pub table_name: &'static str,
    table: &'static str,
    pub script_name: &'static str,
    pub script: &'static str,
}

pub(super) const FORKS: [Fork; 3] = [
    Fork {
        table_name: "rts-commands.tsv",
        table: "command\tkind\targs\tcontext\nSHAKE\tplayer\tforce:float [time:time=1]\tviewers\n",
        script_name: "fuzz.rts",
        script: "START_MAP A\nRADIUS_TRIGGER 0 0 -1\nSHAKE 2\nEND_RADIUS_TRIGGER\nEND_MAP\n",
    },
    Fork {
        table_name: "dg.tsv",
        table: "table\tname\tof\tletter\ttakes\teffect\ncommand\tscale\t\t\ttext\talias\n\
                field\tclan\tchar\ntype\tRally\tmob\tz\tchance\n",
        script_name: "fuzz.trg",
        script: "#1\nA~\n0 z 100\n~\n%scale% %self.clan%\n~\n$~\n",
    },
    Fork {
        table_name: "ini.tsv",
        table: "id\tname\tcode\tvalue\tparameters\tattach\ttest\n200\tquake\t0\thouse\n\
                200\tfamous\t0\t\tnumber\tgeneral\tfame(owner) >= p1\n",
        script_name: "fuzz.map",
        script: "[Basic]\nPlayer=GDI\n[Houses]\n0=GDI\n[Triggers]\nraid=GDI,<none>,Raid,0,1,1,1,0\n\
                 [Events]\nraid=1,200,0,0\n[Actions]\nraid=1,200,0,0,0,0,0,0,A\n\
                 [Tags]\nraidtag=0,Raid,raid\n",
    },
];

pub(super) fn vocabularies() -> Vec<Vec<u8>> {
    FORKS.map(|fork| fork.table.into()).into()
}
