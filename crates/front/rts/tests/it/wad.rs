//! One small level, in each of the forms in which maps are stored.
//!
//! Two rooms lie side by side, from 0,0 to 256,256 and on to 512,256. The second has a floor of 16
//! and the tag 7. The line between them has the tag 3, and the west wall is a switch that enables
//! the tag 4 once. A player starts at 64,64, an imp stands at 400,128 on skills 3 to 5, and the
//! second room has a lamp and a teleport's exit.

const VERTICES: [[i16; 2]; 6] = [[0, 0], [0, 256], [256, 256], [256, 0], [512, 256], [512, 0]];
/// The two ends, the type, the tag, and the sidedef on each side, which is also its sector.
const LINES: [[i16; 6]; 7] = [
    [0, 1, 418, 4, 0, -1],
    [1, 2, 0, 0, 0, -1],
    [2, 3, 0, 3, 0, 1],
    [3, 0, 0, 0, 0, -1],
    [2, 4, 0, 0, 1, -1],
    [4, 5, 0, 0, 1, -1],
    [5, 3, 0, 0, 1, -1],
];
/// The floor, the ceiling and the tag.
const SECTORS: [[i16; 3]; 2] = [[0, 128, 0], [16, 128, 7]];
/// The place, the type and the flags for skills.
const THINGS: [[i16; 4]; 4] =
    [[64, 64, 1, 7], [400, 128, 3001, 6], [480, 32, 2028, 7], [300, 200, 14, 7]];

pub(crate) type Lump = (&'static str, Vec<u8>);

pub(crate) fn binary() -> Vec<Lump> {
    fn words<const N: usize>(records: impl IntoIterator<Item = [i16; N]>) -> Vec<u8> {
        records.into_iter().flatten().flat_map(i16::to_le_bytes).collect()
    }
    let sector =
        |[floor, ceiling, tag]: [i16; 3]| [floor, ceiling, 0, 0, 0, 0, 0, 0, 0, 0, 160, 0, tag];
    vec![
        ("MAP01", Vec::new()),
        ("THINGS", words(THINGS.map(|[x, y, number, flags]| [x, y, 0, number, flags]))),
        (
            "LINEDEFS",
            words(
                LINES.map(|[from, to, kind, tag, front, back]| {
                    [from, to, 0, kind, tag, front, back]
                }),
            ),
        ),
        (
            "SIDEDEFS",
            words(
                [0, 1]
                    .map(|it| std::array::from_fn::<_, 15, _>(|at| if at == 14 { it } else { 0 })),
            ),
        ),
        ("VERTEXES", words(VERTICES)),
        ("NODES", Vec::new()),
        ("SECTORS", words(SECTORS.map(sector))),
    ]
}

pub(crate) fn udmf() -> Vec<Lump> {
    let line = |[from, to, kind, tag, front, back]: [i16; 6]| {
        format!(
            "linedef {{ v1={from}; v2={to}; special={kind}; id={tag}; arg0={tag}; sidefront={front}; sideback={back}; }}"
        )
    };
    let thing = |[x, y, number, flags]: [i16; 4]| {
        let easy = flags & 1 == 1;
        format!(
            "Thing {{ x={x}.0; y={y}; type={number}; skill2={easy}; skill3=true; skill4=true; single=true; coop=true; dm=true; }}"
        )
    };
    let blocks = [
        &["namespace = \"doom\"; /* two **rooms** */ sidedef { sector=0; } sidedef { sector=1; c=\"}\\\"\"; } // }".into()][..],
        &VERTICES.map(|[x, y]| format!("vertex {{ x={x}; y={y}; }}")),
        &LINES.map(line),
        &SECTORS.map(|[floor, top, tag]| format!("sector {{ heightfloor={floor}; heightceiling={top}; id={tag}; }}")),
        &THINGS.map(thing),
    ];
    vec![
        ("MAP01", Vec::new()),
        ("TEXTMAP", blocks.concat().join("\r\n").into()),
        ("ENDMAP", Vec::new()),
    ]
}

/// The part of a fixture that is a WAD. `kind` is `PWAD` or `IWAD`.
pub(crate) fn file(name: &str, kind: &str, lumps: &[Lump]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes();
    let (mut directory, mut contents) = (Vec::new(), Vec::<u8>::new());
    for (name, bytes) in lumps {
        directory
            .extend([number(12 + 16 * lumps.len() + contents.len()), number(bytes.len())].concat());
        directory.extend(format!("{name:\0<8}").bytes());
        contents.extend(bytes);
    }
    let head = format!("//- {name}\n{kind}");
    [head.as_bytes(), &number(lumps.len()), &number(12), &directory, &contents, b"\n"].concat()
}

/// A WAD of the map's lumps and a script.
pub(crate) fn with_script(mut lumps: Vec<Lump>, script: &str) -> Vec<u8> {
    lumps.push(("RSCRIPT", script.into()));
    file("mod.wad", "PWAD", &lumps)
}
