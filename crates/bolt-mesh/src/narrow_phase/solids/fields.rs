//! The manifolds of two distance fields: the corners and edges of each, where the other is near them.

use std::cell::LazyCell;

use bolt_contact::internal::{overlap, points_mut, single_point, swapped};
use bolt_contact::{FeatureId, Manifold, ManifoldPoint};
use bolt_core::internal::{DVec, Witness, larger, smaller};

use super::feature::{Touch, each_touch};
use super::sunk::thresholds;
use crate::internal_edges::Found;
use crate::midphase::{Obstacles, PairId, Scene, Traversal, pair_of};
use crate::scratch::scratch;
use crate::shapes::Solid;

/// Points on one pair of triangles share a manifold from this cosine between their normals.
const SAME_NORMAL: f64 = 0.999;

struct Entry {
    id: PairId,
    witness: Witness,
    point: ManifoldPoint,
}

/// Offers the manifolds in order, and says whether that is the answer. It is not unless the shapes are
/// two fields, nor where their deepest points face away from the nearest surface, as with flush sides.
pub(super) fn each_manifold(scene: &Scene, visit: &mut dyn FnMut(Manifold, Found)) -> bool {
    let Obstacles::One(obstacle) = scene.obstacles else { return false };
    let (Some(a), Some(b)) = (scene.body.solid(), obstacle.solid()) else { return false };
    if !(a.frame.is_finite() && b.frame.is_finite()) {
        return true;
    }
    let thresholds = &thresholds(scene);
    let touching = a.margin() + b.margin() + thresholds.contact;
    // Where two surfaces do not meet, each shell is wholly inside the other solid or wholly outside.
    let are_apart = LazyCell::new(|| {
        let gap = thresholds.contact as f32 + scene.prediction;
        let [body, obstacle] = [scene.body.hollow(), obstacle.hollow()];
        !Traversal::touching(gap).run(&body, &obstacle, &mut |a, b, _| overlap(&pair_of(a, b, gap)))
            && !holds_a_shell(a, b)
            && !holds_a_shell(b, a)
    });
    let mut entries = scratch!(Entry, 16);
    let (mut least, mut least_kept) = (f64::INFINITY, f64::INFINITY);
    for (side, solids) in [[a, b], [b, a]].into_iter().enumerate() {
        let limit = touching + f64::from(scene.prediction);
        let met = each_touch(solids, limit, &|| *are_apart, &mut |touch| {
            least_kept = smaller(touch.nearest.distance, least_kept);
            entries.push(Entry::new(touch, solids.map(|solid| solid.margin()), side));
        });
        least = smaller(met, least);
    }
    if least <= touching && least_kept > smaller(touching, least + larger(a.cell(), b.cell())) {
        return false;
    }

    entries.sort_unstable_by(|a, b| {
        let by_depth = a.witness.separation.total_cmp(&b.witness.separation);
        a.id.cmp(&b.id).then(by_depth).then(a.point.id.cmp(&b.point.id))
    });
    for pair in entries.chunk_by(|a, b| a.id == b.id) {
        let (Entry { id, witness, .. }, mut spares) = (&pair[0], scratch!(ManifoldPoint, 16));
        let mut manifold = single_point(witness);
        let points = points_mut(&mut manifold);
        points.clear();
        for entry in pair.iter().filter(|it| it.witness.normal.dot(witness.normal) >= SAME_NORMAL) {
            if points.try_push(entry.point).is_err() {
                spares.push(entry.point);
            }
        }
        visit(manifold, Found { id: *id, thresholds, own: Some(witness), spares: &spares });
    }
    true
}

fn holds_a_shell(outer: Solid, inner: Solid) -> bool {
    inner.interior.features.seeds.iter().any(|&seed| outer.contains(inner.vertex(seed)))
}

impl Entry {
    /// The touch is the body's for side 0, and else the obstacle's. Its own margin comes first.
    fn new(touch: &Touch, margins: [f64; 2], side: usize) -> Self {
        let normal: DVec = touch.nearest.normal;
        let point_a = touch.point - normal * margins[0];
        let separation = touch.nearest.distance - margins[0] - margins[1];
        let witness =
            Witness { point_a, point_b: point_a - normal * separation, normal, separation };
        let mut point = single_point(&witness).points()[0];
        point.id = FeatureId::from_bits(point.id.to_bits() | u64::from(touch.number) << 32);
        let mut children = [touch.triangle, touch.nearest.triangle];
        children.rotate_left(side);
        let id = PairId { obstacle: 0, children };
        match side {
            0 => Self { id, witness, point },
            _ => Self { id, witness: witness.swapped(), point: swapped(point) },
        }
    }
}
