//! A manifold from a normal: find the feature of each shape that faces the other, and overlap them.

use bolt_core::internal::dispatch;
use bolt_core::internal::lanes::Two;
use bolt_core::internal::{DVec, Frame, Pair, Witness, smaller};
use fearless_simd::Simd;

use super::cache::Rest;
use super::clip::{Candidate, Candidates, Clipper, INSIDE};
use super::outline::Outline;
use super::reduce::reduce;
use super::{FeatureId, Manifold};

/// A's face must beat B's cosine by this much to be the one that cuts, so that flush faces never trade places.
const FACE_BIAS: f64 = 1e-6;

/// Where faces lie this nearly flat on each other, a point takes the id of a corner that is near:
/// within `SNAP` times an edge's length. Edges that line up cross anew at every tremor.
const FLUSH: f64 = 0.99;
const SNAP: f64 = 0.03;

/// The id of a point that lies on no corner or edge.
const DEEPEST: FeatureId = FeatureId([INSIDE; 2]);

/// A manifold to be found.
pub(super) struct Request<'r> {
    pub pair: &'r Pair<'r>,
    /// A unit vector.
    pub normal: &'r DVec,
    /// It is added if the features miss it, as they can where a rim or a corner touches.
    pub deepest: Option<&'r Witness>,
    pub prediction: f64,
}

impl Request<'_> {
    /// The points within the prediction. `rest` gets what lets a cache reuse them.
    #[inline(never)]
    pub fn build(&self, rest: Option<&mut Option<Rest>>) -> Option<Manifold> {
        dispatch!(simd => self.overlap(simd, rest))
    }

    #[inline(always)]
    fn overlap<S: Simd>(&self, simd: S, rest: Option<&mut Option<Rest>>) -> Option<Manifold> {
        let &Self { pair, normal: &normal, .. } = self;
        let [x, y] = normal.basis();
        let frame = Frame { axes: [x, y, normal], origin: pair.b.frame.origin };
        let turned = Two::zip_axes(simd, pair.a.frame, pair.b.frame);
        let [u, v, w] = Two::axes_along(simd, turned, frame.axes);
        let seen =
            |lane, origin| Frame { axes: [u.lane(lane), v.lane(lane), w.lane(lane)], origin };
        let (mut a, mut b) = (Outline::blank(true), Outline::blank(false));
        a.trace(simd, pair, &seen(0, frame.unrotate(pair.offset)));
        b.trace(simd, pair, &seen(1, DVec::ZERO));

        let mut candidates = Candidates::new();
        let mut clipper = Clipper {
            candidates: &mut candidates,
            widest: pair.contact_radius() + self.prediction,
        };
        let is_a_cut = a.squareness <= b.squareness + FACE_BIAS;
        let (cut, face) = std::hint::select_unpredictable(is_a_cut, (&a, &b), (&b, &a));
        if face.squareness > 0.0 {
            clipper.cut_edges(simd, cut, face);
            if cut.squareness > 0.0 {
                clipper.keep_corners(simd, face, cut);
            }
            if let Some(rest) = rest {
                *rest = Rest::new(pair, &frame, cut, face);
            }
        } else if a.len() == 2 && b.len() == 2 {
            clipper.pair_edges(pair, &frame, &a, &b);
        }
        self.finish(&frame, [&a, &b], &mut candidates)
    }

    #[inline(always)]
    fn finish(
        &self,
        frame: &Frame,
        [a, b]: [&Outline; 2],
        candidates: &mut Candidates,
    ) -> Option<Manifold> {
        let &Self { pair, normal: &normal, deepest, .. } = self;
        let close = pair.thresholds.accuracy;
        let mut least =
            candidates.iter().fold(f64::INFINITY, |least, candidate| smaller(candidate.gap, least));
        if let Some(deepest) = deepest
            && deepest.gap + pair.radius + close < least
        {
            least = deepest.gap + pair.radius;
            let on_b = frame.localize(deepest.point_b) - DVec::Z * pair.b.view.radius as f64;
            candidates.push(Candidate { on_b, gap: least, id: DEEPEST });
        }
        if candidates.is_empty() {
            return None;
        }
        reduce(candidates, least, close);
        if smaller(a.squareness, b.squareness) >= FLUSH {
            snap_ids(candidates, a, b);
        }
        let mut manifold = Manifold::new(normal);
        for candidate in candidates.iter() {
            manifold.push(pair, frame.place(candidate.on_b), normal, candidate.gap, candidate.id);
            if let (DEEPEST, Some(deepest), Some(point)) =
                (candidate.id, deepest, manifold.points.last_mut())
            {
                // On curved shapes the two points are not exactly opposite.
                point.point_a = deepest.point_a.to_point();
            }
        }
        Some(manifold)
    }
}

fn snap_ids(chosen: &mut [Candidate], a: &Outline, b: &Outline) {
    let corner_near = |outline: &Outline, point: DVec| {
        let close = SNAP * SNAP * (outline.corner(1) - outline.corner(0)).length_squared();
        let index = (0..outline.len())
            .find(|&index| (outline.corner(index) - point).flat().length_squared() <= close)?;
        Some(outline.corner_id(index))
    };
    for index in 0..chosen.len() {
        let Candidate { on_b, id, .. } = chosen[index];
        let near_a = corner_near(a, on_b).map(|corner| FeatureId([corner, INSIDE]));
        let near =
            near_a.or_else(|| corner_near(b, on_b).map(|corner| FeatureId([INSIDE, corner])));
        chosen[index].id = near
            .filter(|&near| id != DEEPEST && chosen.iter().all(|other| other.id != near))
            .unwrap_or(id);
    }
}
