//! The pairs of parts that a cache may keep in place of the midphase.

use super::candidate::{BODY, OBSTACLE, State};
use super::measure::measure;
use super::storage::with_candidates;
use crate::midphase::{PairId, Scene};

/// The core of a shape at rest sinks in by less than this share of its bounding radius.
const RESTING: f64 = 0.03;

/// Lists in order the pairs that are within the scene's prediction, and says whether they are all
/// that the rule needs. They are not in a deep overlap: a contact can then lie outside the body,
/// and have neighbors that are not near it.
pub(crate) fn near_pairs(scene: &Scene, radius: f64, ids: &mut Vec<PairId>) -> bool {
    let limit = scene.prediction as f64;
    ids.clear();
    scene.each_near(scene.prediction, |id| ids.push(id));
    ids.sort_unstable();
    with_candidates(ids.len(), &mut |candidates| {
        measure(scene, ids, limit, candidates);
        ids.clear();
        candidates.iter_mut().all(|candidate| {
            if candidate.state == State::Bounded {
                candidate.make_exact(scene, limit);
            }
            if candidate.state == State::Dropped {
                return true;
            }
            ids.push(candidate.id);
            candidate.contact.separation + candidate.radii[BODY] + candidate.radii[OBSTACLE]
                >= -RESTING * radius
        })
    })
}
