//! Maps, textures, graphics and sounds that no WAD or pack holds.

use rustc_hash::FxHashSet;
use trigc_diagnostics::suggest::{self, Budget, Typo};
use trigc_diagnostics::{Diagnostic, Severity, Span, quote};

use super::Lint;
use crate::analysis::Setting;
use crate::analysis::ddf::Kind;
use crate::analysis::ddf_uses::is_map_number;
use crate::analysis::terrain::lump_of;
use crate::name::unquoted;
use crate::rules::{MISSING_LUMP, UNCHECKED_NAME};
use crate::syntax::{Mod, Script, Statement, Value};
use crate::vocabulary::engine::Set;
use crate::vocabulary::{Named, Op, Type};

pub(super) fn missing_lump(cx: &mut Lint, tree: &Mod) {
    let (setting, budget) = (cx.setting, Budget::default());
    // Each name is reported once in a file.
    let (mut seen, mut lacking) = (FxHashSet::default(), Vec::new());
    let statements = tree.scripts.iter().filter(|it| !tree.maps[it.map.0].is_discarded);
    for statement in statements.flat_map(Script::statements) {
        for (param, arg) in statement.params() {
            let Value::Name(name) = &arg.value else { continue };
            let (name, span) = (unquoted(name), arg.span);
            let finding = match param.ty {
                Type::Texture => image(setting, "texture", name, span, &budget),
                Type::Name(Named::Image) => image(setting, "graphic", name, span, &budget),
                Type::Name(Named::Sound) => sound(setting, name, span),
                Type::Name(Named::Map) => map(setting, statement, name),
                _ => None,
            };
            let is_new =
                |it: &Diagnostic| seen.insert((span.file, it.rule.name, name.to_ascii_uppercase()));
            lacking.extend(finding.filter(is_new));
        }
    }
    // So many are no slips, but a file of resources that was not given.
    const TOO_MANY_SLIPS: usize = 10;
    let (sure, doubted): (Vec<_>, Vec<_>) =
        lacking.into_iter().partition(|it| it.rule == MISSING_LUMP);
    for mut findings in [sure, doubted] {
        if findings.len() >= TOO_MANY_SLIPS {
            let first = findings.remove(0).help("give trigc the WAD or pack that holds them");
            let count = format!("and {} other names", findings.len());
            findings = vec![
                Diagnostic { fix: None, ..first }
                    .with_others(&count, findings.iter().map(|it| it.span)),
            ];
        }
        cx.findings.extend(findings);
    }
    // One file often has scripts for the maps of several games, of which one is played.
    let blocks = tree.blocks.iter().filter(|block| !tree.maps[block.map.0].is_discarded);
    let blocks = blocks.map(|block| (block, &tree.maps[block.map.0].name[..]));
    let is_episodic = |name: &[u8]| matches!(name, [b'E', _, b'M', _]);
    let played = blocks.clone().filter(|(_, name)| setting.assets.has_map(name));
    let played: FxHashSet<_> =
        played.map(|(block, name)| (block.span.file, is_episodic(name))).collect();
    for (block, name) in blocks {
        let has = |is_episodic| played.contains(&(block.span.file, is_episodic));
        if name != b"ALL" && (has(is_episodic(name)) || !has(!is_episodic(name))) {
            cx.findings.extend(map(setting, &block.opener, name));
        }
    }
}

fn missing(noun: &str, name: &[u8], span: Span) -> Diagnostic {
    Diagnostic::new(MISSING_LUMP, span, format!("no WAD or pack holds the {noun} {}", quote(name)))
        .help("add it to the mod, or give trigc the file that holds it")
}

fn map(
    Setting { ddf, assets, .. }: &Setting,
    statement: &Statement,
    name: &[u8],
) -> Option<Diagnostic> {
    let is_there = match is_map_number(name) {
        true => {
            let digits = [if name.len() == 1 { b'0' } else { name[0] }, *name.last()?];
            let episodic = [b'E', digits[0].max(b'1'), b'M', digits[1]];
            assets.has_map(&episodic) || assets.map_names().any(|it| it.ends_with(&digits))
        }
        // One that DDF lacks too is reported as that.
        false if ddf.find(Kind::Map, name).is_none() && !ddf.is_extended(Kind::Map) => true,
        false => assets.has_map(lump_of(name, ddf)),
    };
    let label = match statement.op() {
        Op::StartMap => "so its scripts never run",
        Op::HubExit => "the game quits when this runs",
        _ => "so the game cannot go there",
    };
    (assets.has_game && !is_there).then(|| missing("map", name, statement.span_of(0)).label(label))
}

fn sound(Setting { ddf, assets, .. }: &Setting, name: &[u8], span: Span) -> Option<Diagnostic> {
    let sound = ddf.find(Kind::Sound, name).filter(|_| assets.has_game)?.name;
    let lump = match ddf.details(Kind::Sound, sound) {
        _ if Set::OwnSounds.has(Kind::Sound.key(sound)) => return None,
        Some(given) => given.lump.clone()?,
        None if assets.has(sound) => return None,
        None => [b"DS", sound].concat(),
    };
    (!assets.has(&lump)).then(|| missing("sound lump", &lump, span).label("so nothing is heard"))
}

fn image(
    setting: &Setting,
    noun: &str,
    name: &[u8],
    span: Span,
    budget: &Budget,
) -> Option<Diagnostic> {
    let Setting { ddf, assets, .. } = setting;
    const DOOMS: [Set; 2] = [Set::DoomTextures, Set::DoomGraphics];
    let is_known = assets.has(name)
        || name.starts_with(b"-")
        || Set::OwnImages.has(name)
        || ddf.find(Kind::Image, name).is_some()
        || (!assets.has_game && DOOMS.iter().any(|set| set.has(name)));
    if is_known {
        return None;
    }
    let near = budget.nearest(name, &assets.own_names);
    let finding = missing(noun, name, span).label("so a placeholder is shown");
    if assets.has_game {
        return Some(finding.did_you_mean(near));
    }
    // Without the game's WAD, only a slip of the mod's own name or of Doom's is more than a doubt.
    let is_slip = |near: &&Vec<u8>| {
        let letters = |it: &[u8]| it.iter().filter(|it| !it.is_ascii_digit()).count();
        suggest::typo(name, near).is_some() && letters(name) + letters(near) > 10
    };
    // Texture packs vary Doom's names by a last letter, as in `BRICK1A`.
    let of_doom = || {
        let near = budget.nearest(name, DOOMS.iter().flat_map(|set| set.names()))?;
        let has_own_ending = name.last().map(u8::to_ascii_uppercase).as_ref() != near.last()
            && suggest::typo(name, near) != Some(Typo::Swapped)
            && name.len() >= near.len();
        (Kind::Image.is_slip(name, near) && !has_own_ending).then_some(near)
    };
    Some(match near.filter(is_slip).or_else(of_doom) {
        Some(near) => finding.did_you_mean(Some(near)),
        None => Diagnostic { rule: UNCHECKED_NAME, ..finding }
            .severity(Severity::Note)
            .label("so it works only if the game or another mod has it")
            .help("to check it, give the game's WAD with `--reference`"),
    })
}
