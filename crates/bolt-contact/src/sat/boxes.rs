//! The fifteen axes of two boxes, all at once and with no early exit.
//!
//! Follows Gottschalk, Lin and Manocha, "OBBTree" (1996). Boxes are the most common pair by far, and
//! their symmetry makes every projection a few entries of one rotation matrix.

use bolt_core::internal::dispatch;
use bolt_core::internal::{DVec, Frame, Pair, Vertex, Witness, larger, smaller};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::LEAST_SINE;

/// Two boxes in B's frame.
pub(crate) struct Boxes {
    a: Frame,
    half_a: DVec,
    half_b: DVec,
}

/// The gaps along five rows of three axes: B's faces, A's faces, then each edge of A with B's three.
/// The fourth lanes are padding.
type Gaps<S> = [f64x4<S>; 5];

impl Boxes {
    #[inline(always)]
    fn new(pair: &Pair, [half_a, half_b]: [[f32; 3]; 2]) -> Self {
        Self {
            a: pair.b.frame.localize_frame(&pair.a.frame),
            half_a: half_a.into(),
            half_b: half_b.into(),
        }
    }

    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S) -> Gaps<S> {
        let Self { a: Frame { axes: [u, v, w], origin }, half_a, half_b } = *self;
        let reach_a = Frame { axes: [u.abs(), v.abs(), w.abs()], origin }.rotate(half_a);
        let reach_b = DVec::new(u.abs().dot(half_b), v.abs().dot(half_b), w.abs().dot(half_b));
        [
            lanes(simd, origin.abs() - half_b - reach_a, 0),
            lanes(simd, self.a.unrotate(origin).abs() - half_a - reach_b, 0),
            self.edge_gaps(simd, 0),
            self.edge_gaps(simd, 1),
            self.edge_gaps(simd, 2),
        ]
    }

    #[inline(always)]
    fn edge_gaps<S: Simd>(&self, simd: S, edge: usize) -> f64x4<S> {
        let (axes, half_a) = (&self.a.axes, self.half_a.to_array());
        let (after, before) = ((edge + 1) % 3, (edge + 2) % 3);
        let (next, last) = (lanes(simd, axes[edge], 1), lanes(simd, axes[edge], 2));
        let apart = lanes(simd, self.a.origin, 1) * last - lanes(simd, self.a.origin, 2) * next;
        let reach_a = lanes(simd, axes[before], 0).abs() * half_a[after]
            + lanes(simd, axes[after], 0).abs() * half_a[before];
        let reach_b =
            last.abs() * lanes(simd, self.half_b, 1) + next.abs() * lanes(simd, self.half_b, 2);
        let gap = apart.abs() - reach_a - reach_b;
        let sine = (next * next + last * last).sqrt();
        sine.simd_gt(LEAST_SINE).select(gap / sine, f64x4::splat(simd, f64::NEG_INFINITY))
    }

    /// The unit normal of one of the axes, from B toward A.
    #[inline(always)]
    fn normal(&self, row: usize, lane: usize) -> DVec {
        // Indexing, not branching: which row wins is hard to predict.
        let edge = self.a.axes[row.saturating_sub(2)];
        let axis = [DVec::AXES[lane], self.a.axes[lane], edge.cross(DVec::AXES[lane])][row.min(2)];
        axis * (1.0 / axis.length()).copysign(axis.dot(self.a.origin))
    }

    /// Points of the two boxes that lie `gap` apart along a separating axis, if they are found.
    ///
    /// It starts from the corners that reach furthest toward each other, and slides each along its
    /// edge or face. That fails only where faces or edges are parallel and turned against each other.
    #[inline(always)]
    fn witness(&self, row: usize, lane: usize, normal: DVec, gap: f64) -> (DVec, DVec) {
        let corner_a = self.a.place(self.half_a.copysign(self.a.unrotate(-normal)));
        let corner_b = self.half_b.copysign(normal);
        let (beside_a, edge_b) =
            (self.a.axes[row.saturating_sub(2)].cross(normal), DVec::AXES[lane]);
        let crossing =
            corner_b + edge_b * ((corner_a - corner_b).dot(beside_a) / edge_b.dot(beside_a));
        let on_b = [corner_a - normal * gap, corner_b, crossing][row.min(2)];
        let into_a = |point: DVec| self.a.place(clamped(self.a.localize(point), self.half_a));
        let on_a = into_a(clamped(on_b, self.half_b) + normal * gap);
        (on_a, clamped(on_a - normal * gap, self.half_b))
    }
}

/// The vector's components, starting from `first` and wrapping around.
#[inline(always)]
fn lanes<S: Simd>(simd: S, vector: DVec, first: usize) -> f64x4<S> {
    let all = vector.to_array();
    f64x4::load_array(simd, [all[first], all[(first + 1) % 3], all[(first + 2) % 3], all[first]])
}

#[inline(always)]
fn clamped(point: DVec, half: DVec) -> DVec {
    let clamp = |value: f64, limit: f64| smaller(larger(value, -limit), limit);
    DVec::new(clamp(point.x, half.x), clamp(point.y, half.y), clamp(point.z, half.z))
}

#[inline(always)]
fn widest<S: Simd>([a, b, c, d, e]: Gaps<S>) -> f64 {
    a.max(b).max(c.max(d)).max(e).reduce_max()
}

/// What the axes can tell of two boxes' signed gap.
pub(crate) enum Finding {
    Beyond,
    Exact(Witness),
    /// The nearest features are not those of any axis, or their points were not found.
    Near(DVec),
}

pub(crate) fn signed_gap(pair: &Pair, halves: [[f32; 3]; 2], limit: f64) -> Finding {
    dispatch!(simd => signed_gap_with(simd, pair, halves, limit))
}

#[inline(always)]
fn signed_gap_with<S: Simd>(simd: S, pair: &Pair, halves: [[f32; 3]; 2], limit: f64) -> Finding {
    let boxes = Boxes::new(pair, halves);
    let gaps = boxes.gaps(simd);
    let gap = widest(gaps);
    if gap > pair.contact_radius() + limit {
        return Finding::Beyond;
    }
    // Of axes that tie within rounding, the first wins: a face before an edge.
    let mut winners = 0;
    for (row, gaps) in gaps.iter().enumerate() {
        winners |= (gaps.simd_ge(gap - pair.thresholds.resolution).to_bitmask() & 7) << (4 * row);
    }
    let first = winners.trailing_zeros() as usize;
    let (row, lane) = (smaller(first / 4, 4), smaller(first % 4, 2));
    let normal = boxes.normal(row, lane);
    let (on_a, on_b) = boxes.witness(row, lane, normal, gap);
    let frame = &pair.b.frame;
    if (on_a - on_b - normal * gap).length_squared()
        <= pair.thresholds.accuracy * pair.thresholds.accuracy
    {
        let normal = frame.rotate(normal);
        Finding::Exact(
            pair.witness(Vertex { point: normal * gap, on_b: frame.rotate(on_b) }, normal),
        )
    } else {
        Finding::Near(frame.rotate(normal))
    }
}
