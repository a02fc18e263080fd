//! Values that are well formed, but wrong for their command.

use trigc_diagnostics::{Diagnostic, Rule, quote};

use super::Lint;
use crate::analysis::ddf::{Definitions, LineAction};
use crate::name;
use crate::rules::{
    AWAITED_NUMBER, BAD_ARGUMENT, BAD_SKILL, CRASHING_ARGUMENT, MAP_TAG_ZERO, NEGATIVE_REPEAT,
    QUITS, TAG_ZERO, UNTAGGED_WALLS,
};
use crate::syntax::{Script, ScriptTag, Statement, Value};
use crate::vocabulary::Op;

const MOST_HEALTH_OR_ARMOUR: f32 = 200.0;
const WHEN_RUN: &str = "the game quits when this runs";

pub(super) fn out_of_range(cx: &mut Lint, script: &Script) {
    let sources = cx.sources;
    // A lone `-` is read as 0, and is reported as that.
    for statement in script.statements().filter(|it| it.is_valid()) {
        cx.findings.extend(refused(statement).or_else(|| {
            misunderstood(statement, cx.setting.ddf)
                .filter(|it| it.rule != MAP_TAG_ZERO || sources.slice(it.span) != b"-")
        }));
        if statement.op() == Op::WaitUntilDead {
            awaited_numbers(cx, statement);
        }
    }
}

/// What the engine refuses to load.
fn refused(it: &Statement) -> Option<Diagnostic> {
    let (index, message, help) = match it.op() {
        Op::WhenPlayerNum if !(0..=it.int(1)?).contains(&it.int(0)?) => (
            0,
            format!("there is no player count from {} to {}", it.int(0)?, it.int(1)?),
            "write the least and then the most, from 0 to 16",
        ),
        Op::OnFloor | Op::OnCeiling if it.float(0)? > it.float(1)? => (
            0,
            format!("there is no height from {} up to {}", it.float(0)?, it.float(1)?),
            "write the lower one first",
        ),
        Op::Heal | Op::Armour => {
            let at = it.args.len() - 2;
            let (amount, limit) = (it.float(at)?, it.float(at + 1)?);
            let (index, most) = match (0.0..=MOST_HEALTH_OR_ARMOUR).contains(&limit) {
                true if (0.0..=limit).contains(&amount) => return None,
                true => (at, limit),
                false => (at + 1, MOST_HEALTH_OR_ARMOUR),
            };
            (
                index,
                format!("{} is not from 0 to {most}", it.float(index)?),
                "for more, use `GIVE_BENEFIT`, and for less, `LOSE_BENEFIT`",
            )
        }
        Op::Fog if *it.value(3) == Value::Bool(true) && !(0.0..=1.0).contains(&it.float(2)?) => (
            2,
            "an absolute density is from 0% to 100%".to_owned(),
            "to add to the density or take from it, remove `ABSOLUTE`",
        ),
        _ => return None,
    };
    let finding = Diagnostic::new(BAD_ARGUMENT, it.span_of(index), message);
    Some(finding.label(QUITS).help(help))
}

/// What the engine loads, and then gets wrong.
fn misunderstood(it: &Statement, ddf: &Definitions) -> Option<Diagnostic> {
    let finding = |rule: &'static Rule, index, message: &str, label: &str, help: &str| {
        Some(Diagnostic::new(rule, it.span_of(index), message).label(label).help(help))
    };
    if let Some(index) = it.crashing_argument() {
        let (message, help) = match it.op() {
            Op::ActivateLine => {
                ("line types count from 1", "write the type first, and then the tag")
            }
            Op::HubExit => {
                ("the tags of hub starts count from 1", "write the tag of the start to arrive at")
            }
            _ => ("sector indices count from 0", "write the number that the map editor shows"),
        };
        return finding(CRASHING_ARGUMENT, index, message, WHEN_RUN, help);
    }
    match it.op() {
        Op::EnableTagged | Op::DisableTagged if *it.tag()? == ScriptTag::Number(0) => finding(
            TAG_ZERO,
            0,
            "tag 0 means \"no tag\"",
            "so this reaches every script without a word for a tag, even this one",
            "give the script that is meant a `TAG` of its own",
        ),
        Op::ChangeTexture if it.name(0)?.contains(&b'_') && it.int(2)? == 0 && it.int(3)? == 0 => {
            finding(
                UNTAGGED_WALLS,
                2,
                "no line tag is given",
                "so this changes every wall that has none",
                "add the tag of the lines after the texture",
            )
        }
        Op::BlockLines | Op::UnblockLines if it.int(0)? == 0 => finding(
            MAP_TAG_ZERO,
            0,
            "tag 0 means \"no tag\"",
            "so this changes every line that has none",
            "give the lines that are meant a tag, and write that",
        ),
        Op::ChangeTexture if it.name(0)? != b"SKY" && it.int(2)? == 0 && it.int(3)? == 0 => {
            finding(
                MAP_TAG_ZERO,
                2,
                "no sector tag is given",
                "so this changes every sector that has none",
                "add the tag of the sectors after the texture",
            )
        }
        Op::ActivateLine if it.int(1)? == 0 && needs_a_tag(ddf.line_action(it.int(0)?)) => finding(
            MAP_TAG_ZERO,
            1,
            "tag 0 means \"no tag\", and this line type needs one",
            "so it does nothing, or acts on all that has no tag",
            "give what is meant a tag, and write that",
        ),
        Op::Skill if !(1..=5).contains(&it.int(0)?) => finding(
            BAD_SKILL,
            0,
            "there is no such skill",
            "the game takes it unchecked",
            "write 1 for the easiest, up to 5 for nightmare",
        ),
        Op::Repeatable if it.int(0)? < 0 => finding(
            NEGATIVE_REPEAT,
            0,
            "a negative count does not repeat",
            "so the script runs once",
            "to repeat for ever, write `0`",
        ),
        _ => None,
    }
}

fn needs_a_tag(action: LineAction) -> bool {
    !matches!(action, LineAction::Exits | LineAction::Other | LineAction::Unknown)
}

fn awaited_numbers(cx: &mut Lint, statement: &Statement) {
    let names = (0..statement.args.len()).filter_map(|index| Some((index, statement.name(index)?)));
    for (index, number) in names.filter(|(_, it)| name::is_number(it)) {
        let message =
            format!("{} is a number, and `WAIT_UNTIL_DEAD` takes only names", quote(number));
        cx.report(
            Diagnostic::new(AWAITED_NUMBER, statement.span_of(index), message)
                .label("it matches no thing, and with none to wait for the script waits for ever")
                .help("write the thing's DDF name, as in `BARON_OF_HELL`"),
        );
    }
}
