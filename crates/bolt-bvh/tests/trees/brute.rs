//! The answers of trying every box, in double precision.

use bolt_bvh::{Probe, Tree};
use bolt_core::{Aabb, Vector};
use fastrand::Rng;

use crate::scenes::grazing;

/// The range of moves along an axis after which `moving` touches `fixed`.
fn touching_moves(moving: &Aabb, fixed: &Aabb, axis: usize) -> (f64, f64) {
    let low = f64::from(fixed.min()[axis]) - f64::from(moving.max()[axis]);
    (low, f64::from(fixed.max()[axis]) - f64::from(moving.min()[axis]))
}

pub fn entry(moving: &Aabb, motion: Vector, fixed: &Aabb) -> Option<f32> {
    let (mut start, mut end) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let ((low, high), speed) = (touching_moves(moving, fixed, axis), f64::from(motion[axis]));
        if speed != 0.0 {
            start = start.max((low / speed).min(high / speed));
            end = end.min((low / speed).max(high / speed));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (start <= end).then_some(start as f32)
}

pub fn distance(a: &Aabb, b: &Aabb) -> f32 {
    let gaps =
        (0..3).map(|axis| touching_moves(a, b, axis)).map(|(low, high)| low.max(-high).max(0.0));
    gaps.map(|gap| gap * gap).sum::<f64>().sqrt() as f32
}

/// The lowest value up to `cap`, and of those that tie, the lowest id.
pub fn lowest<Id: Copy + PartialOrd>(
    ids: impl IntoIterator<Item = Id>,
    cap: f32,
    value: impl Fn(Id) -> Option<f32>,
) -> Option<(f32, Id)> {
    let values =
        ids.into_iter().filter_map(|id| Some((value(id).filter(|&value| value <= cap)?, id)));
    values.min_by(|a, b| a.partial_cmp(b).unwrap())
}

/// Checks each form of query, with `rounds` probes.
pub fn check_queries(rng: &mut Rng, tree: &Tree, proxies: &[(u32, Aabb)], rounds: usize) {
    assert_eq!(tree.len(), proxies.len());
    assert!(proxies.iter().all(|proxy| tree.bounds().contains(&proxy.1)));
    let boxes: std::collections::BTreeMap<u32, Aabb> = proxies.iter().copied().collect();
    let ids = || boxes.keys().copied();
    let mut found = Vec::new();
    for _ in 0..rounds {
        let (bounds, motion) = grazing(rng, proxies);
        let probe = Probe::from(&bounds).swept(motion);
        let cast = |id| entry(&bounds, motion, &boxes[&id]);

        tree.list(probe, &mut found);
        found.retain(|&id| cast(id).is_some());
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(ids().filter(|&id| cast(id).is_some())), "{probe:?}");
        assert_eq!(tree.any(probe, |id| cast(id).is_some()), !found.is_empty());

        let cap = if rng.bool() { f32::INFINITY } else { rng.f32() };
        let closest = tree.closest(probe, cap, |id, _| cast(id));
        assert_eq!(
            closest.map(|hit| (hit.fraction, hit.id)),
            lowest(ids(), cap, cast),
            "{probe:?}"
        );

        let measure = |id| (id % 3 != 0).then(|| distance(&bounds, &boxes[&id]));
        let nearest = tree.nearest(&bounds, cap, |id, _| measure(id));
        assert_eq!(nearest.map(|near| (near.distance, near.id)), lowest(ids(), cap, measure));
    }
}
