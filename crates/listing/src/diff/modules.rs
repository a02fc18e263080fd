//! Which file or mod of one version is which of the other.

use rustc_hash::FxHashMap;

use super::{Part, Version};

/// Every part of the new version with its partner, and then those that are gone.
///
/// The versions lie in different folders, so files are paired by the ends of their paths, the
/// longest first. A dialect's only part is the same one, whatever its file is called.
pub(super) fn pair<'a>(versions: [&Version<'a>; 2]) -> Vec<[Option<Part<'a>>; 2]> {
    let [old, new] = versions.map(|it| &it.modules);
    let steps = |part: &Part<'a>| part.0.unwrap_or_default().rsplit(['/', '!']);
    let deepest = old.iter().chain(new).map(|part| steps(part).count()).max().unwrap_or(0);
    let mut partners = [vec![None; old.len()], vec![None; new.len()]];
    for depth in (0..=deepest).rev() {
        let mut alike = FxHashMap::<_, [Vec<usize>; 2]>::default();
        for (side, parts) in [old, new].into_iter().enumerate() {
            for (index, part) in parts.iter().enumerate() {
                if depth == 0 || partners[side][index].is_none() {
                    let end: Vec<_> = steps(part).take(depth).collect();
                    alike.entry((part.1.dialect, end)).or_default()[side].push(index);
                }
            }
        }
        let is_sure = |[old, new]: &[Vec<usize>; 2]| depth > 0 || (old.len(), new.len()) == (1, 1);
        for [old, new] in alike.into_values().filter(is_sure) {
            for (old, new) in old.into_iter().zip(new) {
                (partners[0][old], partners[1][new]) = (Some(new), Some(old));
            }
        }
    }
    let kept = new
        .iter()
        .zip(&partners[1])
        .map(|(part, old_one)| [old_one.map(|it| old[it]), Some(*part)]);
    let gone = old.iter().zip(&partners[0]).filter(|it| it.1.is_none());
    kept.chain(gone.map(|(part, _)| [Some(*part), None])).collect()
}
